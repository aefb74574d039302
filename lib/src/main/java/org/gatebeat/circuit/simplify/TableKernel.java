package org.gatebeat.circuit.simplify;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.circuit.Literal;
import org.gatebeat.job.VectorWidthKernel;

/** Works on truth tables in one array. A table is named by its offset, plus one to read its inverse. */
final class TableKernel {
    /** Tables are a multiple of this many words long. */
    static final int WORDS = VectorWidthKernel.MAX_BITS / Long.SIZE;

    private static final VectorSpecies<Long> LONGS = VectorWidthKernel.SHAPE.withLanes(long.class);

    private TableKernel() {}

    static void gate(long[] memory, int words, boolean xor, int a, int b, int target) {
        if (xor) {
            for (int word = 0; word < words; word += LONGS.length()) {
                fromArray(LONGS, memory, (a & ~1) + word)
                        .lanewise(XOR, Literal.flip(a))
                        .lanewise(XOR, fromArray(LONGS, memory, (b & ~1) + word).lanewise(XOR, Literal.flip(b)))
                        .intoArray(memory, target + word);
            }
        } else {
            for (int word = 0; word < words; word += LONGS.length()) {
                fromArray(LONGS, memory, (a & ~1) + word)
                        .lanewise(XOR, Literal.flip(a))
                        .and(fromArray(LONGS, memory, (b & ~1) + word).lanewise(XOR, Literal.flip(b)))
                        .intoArray(memory, target + word);
            }
        }
    }

    /** Sets in {@code target} the rows where {@code a} and {@code b} differ. */
    static void addDifference(long[] memory, int words, int a, int b, int target) {
        for (int word = 0; word < words; word += LONGS.length()) {
            fromArray(LONGS, memory, (a & ~1) + word)
                    .lanewise(XOR, Literal.flip(a))
                    .lanewise(XOR, fromArray(LONGS, memory, (b & ~1) + word).lanewise(XOR, Literal.flip(b)))
                    .or(fromArray(LONGS, memory, target + word))
                    .intoArray(memory, target + word);
        }
    }

    /** The first row of {@code care} where {@code a} and {@code b} differ, or -1. */
    static int firstDifference(long[] memory, int words, int a, int b, int care) {
        int word = 0;
        while (word < words
                && !fromArray(LONGS, memory, (a & ~1) + word)
                        .lanewise(XOR, Literal.flip(a))
                        .lanewise(XOR, fromArray(LONGS, memory, (b & ~1) + word).lanewise(XOR, Literal.flip(b)))
                        .and(fromArray(LONGS, memory, (care & ~1) + word).lanewise(XOR, Literal.flip(care)))
                        .compare(VectorOperators.NE, 0L)
                        .anyTrue()) {
            word += LONGS.length();
        }
        for (; word < words; word++) {
            long differing = (word(memory, a, word) ^ word(memory, b, word)) & word(memory, care, word);
            if (differing != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(differing);
            }
        }
        return -1;
    }

    static long word(long[] memory, int table, int word) {
        return memory[(table & ~1) + word] ^ Literal.flip(table);
    }
}
