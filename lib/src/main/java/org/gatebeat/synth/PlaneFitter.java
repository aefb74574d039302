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

    private final double gatePrice;
    private final int maxNodes;
    private final Shelf[] shelves = new Shelf[MATCHED_LEVELS + 1];
    private final float[] folded = new float[1 << MATCHED_LEVELS];
    private final byte[] bits = new byte[1 << MATCHED_LEVELS];
    private Diagram diagram = new Diagram();
    private boolean capped;

    /**
     * A fitter for one plane after another.
     *
     * @param gatePrice the squared error that a gate must remove to be worth having
     * @param maxNodes the size of diagram at which no more blocks are split
     */
    PlaneFitter(double gatePrice, int maxNodes) {
        this.gatePrice = gatePrice;
        this.maxNodes = maxNodes;
        Arrays.setAll(shelves, _ -> new Shelf());
    }

    /** Makes later fits use the patterns of {@code start}, and add theirs to it. */
    void startFrom(Diagram start) {
        diagram = start;
        for (Shelf shelf : shelves) {
            shelf.count = 0;
        }
        for (int number = 1; number < diagram.size(); number++) {
            shelve(Literal.of(number));
        }
    }

    /**
     * Adds the best pattern to the diagram and returns it.
     *
     * @param gains for each of a power of two of samples, what a high bit gains and a low bit loses
     */
    int fit(float[] gains) {
        return fit(new BlockSums(gains), 0, Integer.numberOfTrailingZeros(gains.length))
                .literal();
    }

    /** Whether any block went unsplit for lack of nodes. */
    boolean wasCapped() {
        return capped;
    }

    private Fit fit(BlockSums gains, int at, int level) {
        double sum = gains.sum(at, level);
        Fit constant = new Fit(sum > 0 ? Literal.TRUE : Literal.FALSE, Math.abs(sum));
        // Whatever is not constant makes the choice above it dearer.
        double toBeat = constant.gain() + (CHOICE_GATES - 1) * gatePrice;
        double ideal = gains.size(at, level);
        if (level == 0 || ideal <= toBeat) {
            return constant;
        }
        Fit match = level <= MATCHED_LEVELS ? match(gains.numbers(), at, level) : constant;
        Fit best = match.gain() > toBeat ? match : constant;
        if (best.gain() > toBeat && ideal - gatePrice <= best.gain()) {
            return best;
        }
        if (diagram.size() >= maxNodes) {
            capped = true;
            return best;
        }
        int before = diagram.size();
        Fit split = split(gains, at, level);
        if (split.gain() > Math.max(toBeat, best.gain())) {
            return split;
        }
        forgetFrom(before);
        return best;
    }

    /** The weightier half goes first, as it can afford new patterns that the other then uses for nothing. */
    private Fit split(BlockSums gains, int at, int level) {
        int middle = at + (1 << (level - 1));
        Fit early = gains.size(at, level - 1) < gains.size(middle, level - 1) ? fit(gains, middle, level - 1) : null;
        Fit low = fit(gains, at, level - 1);
        Fit high = early != null ? early : fit(gains, middle, level - 1);
        int before = diagram.size();
        int literal = diagram.join(level, low.literal(), high.literal());
        double gates = 0;
        if (diagram.size() > before) {
            shelve(Literal.of(before));
            gates = gatesToChoose(Literal.wire(low.literal()), Literal.wire(high.literal()));
        }
        return new Fit(literal, low.gain() + high.gain() - gates * gatePrice);
    }

    /** Node 0 is the constant. */
    private static double gatesToChoose(int node, int other) {
        if (node == 0 && other == 0) {
            return 0;
        }
        return node == 0 || other == 0 || node == other ? 1 : CHOICE_GATES;
    }

    private void forgetFrom(int number) {
        while (diagram.size() > number) {
            int level = diagram.node(Literal.of(diagram.size() - 1)).level();
            if (level <= MATCHED_LEVELS) {
                shelves[level].count--;
            }
            diagram.removeLast();
        }
    }

    /** The best existing pattern. Shorter ones repeat, so they are matched against the block folded onto itself. */
    private Fit match(float[] gains, int at, int top) {
        Fit best = new Fit(Literal.FALSE, 0);
        System.arraycopy(gains, at, folded, 0, 1 << top);
        for (int level = top; level > 0 && BlockSums.sizeOf(folded, 0, 1 << level) > best.gain(); level--) {
            Shelf shelf = shelves[level];
            if (shelf.count > 0) {
                int index = MatchKernel.best(shelf.patterns, shelf.count, 1 << level, folded, shelf.products);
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
        diagram.expand(literal, bits, length);
        for (int index = 0; index < length; index++) {
            shelf.patterns[MatchKernel.place(shelf.count, index, length)] = 2 * bits[index] - 1;
        }
        shelf.literals[shelf.count++] = literal;
    }
}
