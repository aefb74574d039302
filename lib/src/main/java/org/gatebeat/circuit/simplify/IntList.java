package org.gatebeat.circuit.simplify;

import java.util.Arrays;

/** A growable list of unboxed node numbers. */
final class IntList {
    private int[] items = new int[4];
    private int size;

    int size() {
        return size;
    }

    int get(int index) {
        return items[index];
    }

    void add(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, 2 * size);
        }
        items[size++] = item;
    }

    int pop() {
        return items[--size];
    }

    /** Removes the item at {@code index} by moving the last one there. */
    int removeAt(int index) {
        int item = items[index];
        items[index] = items[--size];
        return item;
    }

    /** The last place of {@code item}, or -1. */
    int indexOf(int item) {
        int index = size - 1;
        while (index >= 0 && items[index] != item) {
            index--;
        }
        return index;
    }

    void remove(int item) {
        removeAt(indexOf(item));
    }

    void clear() {
        size = 0;
    }
}
