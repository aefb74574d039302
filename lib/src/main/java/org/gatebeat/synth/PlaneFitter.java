package org.gatebeat.synth;

import java.util.Arrays;
import org.gatebeat.circuit.Literal;

/**
 * Chooses the pattern for one plane that gains most after paying for its gates. Each block of time becomes a constant,
 * a pattern that the diagram already has, or two halves chosen the same way.
 */
final class PlaneFitter {
    /** Longer patterns are shared only when their halves come out equal. */
    private static final int MATCHED_LEVELS = 8;

    /** The gates that choosing between two unrelated patterns takes, once neighbouring choices share their decoding. */
    private static final double CHOICE_GATES = 2.4;

    private record Fit(int literal, double gain) {}

    /** The diagram's patterns of one level, as -1 and 1. */
    private static final class Shelf {
        float[] patterns = new float[0];
        int[] literals = new int[0];
        float[] products = new float[0];
        int count;
    }

    private final Diagram diagram;
    private final double gatePrice;
    private final int maxNodes;
    private final Shelf[] shelves = new Shelf[MATCHED_LEVELS + 1];
    private final float[] folded = new float[1 << MATCHED_LEVELS];
    private final boolean[] bits = new boolean[1 << MATCHED_LEVELS];

    /**
     * Starts from the patterns that {@code diagram} has.
     *
     * @param gatePrice the squared error that a gate must remove to be worth having
     * @param maxNodes the size of diagram at which no more blocks are split
     */
    PlaneFitter(Diagram diagram, double gatePrice, int maxNodes) {
        this.maxNodes = maxNodes;
        this.diagram = diagram;
        this.gatePrice = gatePrice;
        Arrays.setAll(shelves, _ -> new Shelf());
        for (int number = 1; number < diagram.size(); number++) {
            shelve(Literal.of(number));
        }
    }

    /**
     * Adds the best pattern to the diagram and returns it.
     *
     * @param gains for each of 2^level samples, what a high bit gains and a low bit loses
     */
    int fit(float[] gains, int level) {
        return fit(gains, 0, level, sizeOf(gains, 0, 1 << level)).literal();
    }

    /** {@code ideal} is the gain if every sample had its way. */
    private Fit fit(float[] gains, int at, int level, double ideal) {
        double sum = 0;
        for (int index = at; index < at + (1 << level); index++) {
            sum += gains[index];
        }
        Fit constant = new Fit(sum > 0 ? Literal.TRUE : Literal.FALSE, Math.abs(sum));
        // Whatever is not constant makes the choice above it dearer.
        double toBeat = constant.gain() + (CHOICE_GATES - 1) * gatePrice;
        if (level == 0 || ideal <= toBeat) {
            return constant;
        }
        Fit match = level <= MATCHED_LEVELS ? match(gains, at, level) : constant;
        Fit best = match.gain() > toBeat ? match : constant;
        if (diagram.size() >= maxNodes || (best.gain() > toBeat && ideal - gatePrice <= best.gain())) {
            return best;
        }
        int before = diagram.size();
        Fit split = split(gains, at, level, ideal);
        if (split.gain() > Math.max(toBeat, best.gain())) {
            return split;
        }
        while (diagram.size() > before) {
            int newest = diagram.node(Literal.of(diagram.size() - 1)).level();
            if (newest <= MATCHED_LEVELS) {
                shelves[newest].count--;
            }
            diagram.removeLast();
        }
        return best;
    }

    /** The weightier half goes first, as it can afford new patterns that the other then uses for nothing. */
    private Fit split(float[] gains, int at, int level, double ideal) {
        int half = 1 << (level - 1);
        double lowIdeal = sizeOf(gains, at, half);
        Fit early = 2 * lowIdeal < ideal ? fit(gains, at + half, level - 1, ideal - lowIdeal) : null;
        Fit low = fit(gains, at, level - 1, lowIdeal);
        Fit high = early != null ? early : fit(gains, at + half, level - 1, ideal - lowIdeal);
        int before = diagram.size();
        int literal = diagram.join(level, low.literal(), high.literal());
        double gates = 0;
        if (diagram.size() > before) {
            shelve(literal & ~1);
            int a = Literal.wire(low.literal());
            int b = Literal.wire(high.literal());
            gates = a == 0 && b == 0 ? 0 : a == 0 || b == 0 || a == b ? 1 : CHOICE_GATES;
        }
        return new Fit(literal, low.gain() + high.gain() - gates * gatePrice);
    }

    /** The best existing pattern. Shorter ones repeat, so they are matched against the block folded onto itself. */
    private Fit match(float[] gains, int at, int top) {
        Fit best = new Fit(Literal.FALSE, 0);
        System.arraycopy(gains, at, folded, 0, 1 << top);
        for (int level = top; level > 0 && sizeOf(folded, 0, 1 << level) > best.gain(); level--) {
            Shelf shelf = shelves[level];
            if (shelf.count > 0) {
                int index = MatchKernel.best(shelf.patterns, shelf.count, 1 << level, folded, 0, shelf.products);
                float product = shelf.products[index];
                if (Math.abs(product) > best.gain()) {
                    best = new Fit(Literal.notIf(shelf.literals[index], product < 0), Math.abs(product));
                }
            }
            for (int index = 0, half = 1 << (level - 1); index < half; index++) {
                folded[index] += folded[index + half];
            }
        }
        return best;
    }

    private void shelve(int literal) {
        int level = diagram.node(literal).level();
        if (level > MATCHED_LEVELS) {
            return;
        }
        Shelf shelf = shelves[level];
        int length = 1 << level;
        if (shelf.count == shelf.literals.length) {
            int capacity = Math.max(MatchKernel.BUNDLE, 2 * shelf.count);
            shelf.literals = Arrays.copyOf(shelf.literals, capacity);
            shelf.patterns = Arrays.copyOf(shelf.patterns, capacity * length);
            shelf.products = new float[capacity];
        }
        diagram.expand(literal, level, bits, 0, length);
        for (int index = 0; index < length; index++) {
            shelf.patterns[MatchKernel.place(shelf.count, index, length)] = bits[index] ? 1 : -1;
        }
        shelf.literals[shelf.count++] = literal;
    }

    private static double sizeOf(float[] gains, int at, int length) {
        double size = 0;
        for (int index = at; index < at + length; index++) {
            size += Math.abs(gains[index]);
        }
        return size;
    }
}
