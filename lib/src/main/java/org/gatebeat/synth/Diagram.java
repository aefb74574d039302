package org.gatebeat.synth;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gatebeat.circuit.Literal;

/**
 * A binary decision diagram over the clock, slowest bit on top. A node of level {@code n} is a pattern of 2^n samples:
 * its low half, then its high half. Nodes are referred to by {@link Literal}s, and node 0 is the constant.
 */
final class Diagram {
    /**
     * The low literal is never inverted, so that a pattern and its inverse are one node.
     *
     * @param word a pattern of up to 64 samples, a bit each, repeated to fill it
     */
    record Node(int level, int low, int high, long word) {
        @Override
        public int hashCode() {
            return (low * 0x9E3779B1 + high) * 0x85EBCA6B + level;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Node that && level == that.level && low == that.low && high == that.high;
        }
    }

    private final List<Node> nodes = new ArrayList<>(List.of(new Node(0, 0, 0, 0)));
    private final Map<Node, Integer> numbers = new HashMap<>();

    /** The number of nodes, the constant included. Children come before their parents. */
    int size() {
        return nodes.size();
    }

    Node node(int literal) {
        return nodes.get(Literal.wire(literal));
    }

    /** The pattern of this level with the given halves, made if it is new. */
    int join(int level, int low, int high) {
        if (low == high) {
            return low;
        }
        boolean invert = Literal.isInverted(low);
        Node node = newNode(level, Literal.notIf(low, invert), Literal.notIf(high, invert));
        int number = numbers.computeIfAbsent(node, _ -> nodes.size());
        if (number == nodes.size()) {
            nodes.add(node);
        }
        return Literal.notIf(Literal.of(number), invert);
    }

    private Node newNode(int level, int low, int high) {
        long lowRows = level <= TruthTable.WORD_VARIABLES ? TruthTable.lowRows(level - 1) : 0;
        return new Node(level, low, high, (word(low) & lowRows) | (word(high) & ~lowRows));
    }

    private long word(int literal) {
        return node(literal).word() ^ Literal.flip(literal);
    }

    /** Forgets the newest node. */
    void removeLast() {
        numbers.remove(nodes.removeLast());
    }

    /** A half of a pattern that is 2^level samples long. A shorter pattern repeats, so both halves are itself. */
    int half(int literal, int level, boolean high) {
        Node node = node(literal);
        return node.level() < level
                ? literal
                : Literal.notIf(high ? node.high() : node.low(), Literal.isInverted(literal));
    }

    /** Writes the pattern's first {@code length} samples to {@code bits}, as 0 and 1. */
    void expand(int literal, byte[] bits, int length) {
        expand(literal, bits, 0, length);
    }

    private void expand(int literal, byte[] bits, int at, int length) {
        if (Literal.wire(literal) == 0) {
            Arrays.fill(bits, at, at + length, (byte) (literal == Literal.TRUE ? 1 : 0));
            return;
        }
        int level = Math.max(node(literal).level(), TruthTable.WORD_VARIABLES);
        int half = 1 << (level - 1);
        if (level == TruthTable.WORD_VARIABLES) {
            long word = word(literal);
            for (int index = 0; index < Math.min(Long.SIZE, length); index++) {
                bits[at + index] = (byte) (word >>> index & 1);
            }
        } else {
            expand(half(literal, level, false), bits, at, Math.min(half, length));
            if (length > half) {
                expand(half(literal, level, true), bits, at + half, Math.min(half, length - half));
            }
        }
        for (int done = 2 * half; done < length; done *= 2) {
            System.arraycopy(bits, at, bits, at + done, Math.min(done, length - done));
        }
    }

    /**
     * For each node that is used more than once under {@code root}, the sum of {@code values} over the places where it
     * is, negated where it is inverted. Other nodes get null.
     */
    float[][] sumsOverSharedPatterns(int root, float[] values) {
        int[] references = references(root);
        float[][] sums = new float[size()][];
        Arrays.setAll(sums, number -> number > 0 && references[number] > 1 ? new float[length(number)] : null);
        scatter(root, values, 0, values.length, sums);
        for (int number = size() - 1; number > 0; number--) {
            if (sums[number] != null) {
                scatterHalves(Literal.of(number), sums[number], 0, sums);
            }
        }
        return sums;
    }

    /** Adds a stretch that a pattern fills to the sums of the first shared nodes at or below that pattern. */
    private void scatter(int literal, float[] values, int from, int to, float[][] sums) {
        int number = Literal.wire(literal);
        float[] sum = sums[number];
        float sign = Literal.isInverted(literal) ? -1 : 1;
        for (int at = from; number > 0 && at < to; at += length(number)) {
            if (sum == null) {
                scatterHalves(literal, values, at, sums);
            } else {
                for (int index = 0; index < sum.length; index++) {
                    sum[index] += sign * values[at + index];
                }
            }
        }
    }

    private void scatterHalves(int literal, float[] values, int at, float[][] sums) {
        int level = node(literal).level();
        int middle = at + (1 << (level - 1));
        scatter(half(literal, level, false), values, at, middle, sums);
        scatter(half(literal, level, true), values, middle, at + (1 << level), sums);
    }

    private int length(int number) {
        return 1 << nodes.get(number).level();
    }

    /** For each node, how many of {@code roots} and of the nodes under them refer to it. */
    int[] references(int... roots) {
        int[] references = new int[size()];
        Arrays.stream(roots).forEach(root -> references[Literal.wire(root)]++);
        for (int number = size() - 1; number > 0; number--) {
            if (references[number] > 0) {
                references[Literal.wire(nodes.get(number).low())]++;
                references[Literal.wire(nodes.get(number).high())]++;
            }
        }
        return references;
    }

    /** A diagram of just the nodes under {@code roots}, which are changed to refer to it. */
    Diagram keeping(int[] roots) {
        Diagram kept = new Diagram();
        int[] references = references(roots);
        int[] literals = new int[size()];
        for (int number = 1; number < size(); number++) {
            if (references[number] > 0) {
                Node node = nodes.get(number);
                literals[number] = kept.join(
                        node.level(),
                        Literal.translate(node.low(), literals),
                        Literal.translate(node.high(), literals));
            }
        }
        Arrays.setAll(roots, index -> Literal.translate(roots[index], literals));
        return kept;
    }
}
