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
            offset += Math.min(0, weight);
            place(columns, Literal.notIf(Literal.of(term.getKey()), weight < 0), Math.abs(weight));
        }
        place(columns, Literal.TRUE, offset);
        int[] bits = new int[width];
        for (int bit = 0; bit < width; bit++) {
            bits[bit] = reduce(columns.get(bit), columns.get(bit + 1));
        }
        return bits;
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
            int differ = logic.xor(a, b);
            column.add(logic.xor(differ, c));
            carries.add(c == Literal.TRUE ? logic.or(a, b) : logic.or(logic.and(a, b), logic.and(differ, c)));
        }
        return column.isEmpty() ? Literal.FALSE : column.remove();
    }
}
