package org.gatebeat.circuit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up weighted bits with as few gates as plain adders allow. */
public final class Adders {
    private final NetlistBuilder logic;
    private final int width;

    /** How often each wire is added, less how often its inverse is. */
    private final Map<Integer, Long> weights = new TreeMap<>();

    private long constant;

    /** Starts a sum of {@code width} bits, at most 63, that wraps round. */
    public Adders(NetlistBuilder logic, int width) {
        this.logic = logic;
        this.width = width;
    }

    /** Adds {@code weight}, which may be negative, whenever {@code literal} is high. */
    public Adders add(int literal, long weight) {
        if (Literal.isInverted(literal)) {
            constant += weight;
        }
        if (Literal.wire(literal) != 0) {
            weights.merge(Literal.wire(literal), Literal.isInverted(literal) ? -weight : weight, Long::sum);
        }
        return this;
    }

    /** Builds the sum and returns its bits, least significant first. */
    public int[] sum() {
        List<Deque<Integer>> columns = new ArrayList<>();
        for (int bit = 0; bit <= width; bit++) {
            columns.add(new ArrayDeque<>());
        }
        long offset = constant;
        for (Map.Entry<Integer, Long> term : weights.entrySet()) {
            long weight = term.getValue();
            long minus = subtractedDigits(weight);
            offset -= minus;
            place(columns, Literal.of(term.getKey()), weight + minus);
            place(columns, Literal.not(Literal.of(term.getKey())), minus);
        }
        place(columns, Literal.TRUE, offset);
        int[] bits = new int[width];
        for (int bit = 0; bit < width; bit++) {
            bits[bit] = reduce(columns.get(bit), columns.get(bit + 1));
        }
        return bits;
    }

    /** Whether at least two of three are high. It shares {@code a ^ b} with a full adder's sum. */
    static int carry(NetlistBuilder logic, int a, int b, int c) {
        if (Literal.wire(c) == 0) {
            return c == Literal.TRUE ? logic.or(a, b) : logic.and(a, b);
        }
        if (Literal.wire(a) == 0 || Literal.wire(b) == 0) {
            return Literal.wire(a) == 0 ? carry(logic, b, c, a) : carry(logic, a, c, b);
        }
        return logic.or(logic.and(a, b), logic.and(logic.xor(a, b), c));
    }

    /**
     * A weight is the difference of two binary numbers, and this is the second. The non-adjacent form, as in 15 = 16 - 1,
     * is used where it saves digits.
     */
    private static long subtractedDigits(long weight) {
        long changes = (3 * weight ^ weight) >> 1;
        return Long.bitCount(changes) < Long.bitCount(Math.abs(weight))
                ? changes & (weight >> 1)
                : Math.max(0, -weight);
    }

    private void place(List<Deque<Integer>> columns, int literal, long weight) {
        for (int bit = 0; bit < width; bit++) {
            if ((weight >> bit & 1) != 0) {
                columns.get(bit).add(literal);
            }
        }
    }

    private int reduce(Deque<Integer> column, Deque<Integer> carries) {
        while (column.size() > 1) {
            int a = column.remove();
            int b = column.remove();
            int c = column.isEmpty() ? Literal.FALSE : column.remove();
            column.add(logic.xor(logic.xor(a, b), c));
            carries.add(carry(logic, a, b, c));
        }
        return column.isEmpty() ? Literal.FALSE : column.remove();
    }
}
