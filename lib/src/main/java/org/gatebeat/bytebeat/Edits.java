package org.gatebeat.bytebeat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to a text, by offsets into the original. They are made from the outside of a syntax tree inwards. */
final class Edits {
    private record Edit(int at, int order, int removed, String added) {}

    private final String original;
    private final List<Edit> edits = new ArrayList<>();

    Edits(String original) {
        this.original = original;
    }

    String original() {
        return original;
    }

    /** Opens something, inside whatever was opened there before. */
    void open(int at, String text) {
        edits.add(new Edit(at, edits.size(), 0, text));
    }

    /** Closes something, inside whatever was closed there before. */
    void close(int at, String text) {
        edits.add(new Edit(at, -1 - edits.size(), 0, text));
    }

    /** The tree's offsets are not always right, so this checks that {@code old} is there. */
    void replace(int at, String old, String text) {
        if (!original.startsWith(old, at)) {
            throw new Syntax.Fault("the JavaScript engine cannot run this. Write it more simply", at);
        }
        edits.add(new Edit(at, Integer.MAX_VALUE, old.length(), text));
    }

    String applied() {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        edits.sort(Comparator.comparingInt(Edit::at).thenComparingInt(Edit::order));
        for (Edit edit : edits) {
            text.append(original, copied, edit.at()).append(edit.added());
            copied = edit.at() + edit.removed();
        }
        return text.append(original, copied, original.length()).toString();
    }
}
