package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;

/** Copies of lists with one item changed. */
final class Lists {
    private Lists() {}

    static <T> List<T> without(List<T> items, int index) {
        List<T> rest = new ArrayList<>(items);
        rest.remove(index);
        return rest;
    }

    /** With the item at {@code index} replaced, or just past the end added. */
    static <T> List<T> with(List<T> items, int index, T item) {
        List<T> changed = new ArrayList<>(items.subList(0, index));
        changed.add(item);
        changed.addAll(items.subList(Math.min(index + 1, items.size()), items.size()));
        return changed;
    }
}
