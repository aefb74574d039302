package org.gatebeat.circuit;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.AND_NOT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/** Works on slices: runs of {@link #WORDS} longs that hold one wire's bit for each row of a tile. */
final class SliceKernel {
    static final int WORDS = VectorWidthKernel.MAX_BITS / Long.SIZE;

    private static final VectorSpecies<Long> LONGS = VectorWidthKernel.SHAPE.withLanes(long.class);
    private static final int LANES = LONGS.length();

    private SliceKernel() {}

    /** Runs the steps from {@code from} to {@code to} of {@code code}: two source slices and a target each. */
    static void and(long[] memory, int[] code, int from, int to) {
        for (int step = from; step < to; step += 3) {
            for (int word = 0; word < WORDS; word += LANES) {
                fromArray(LONGS, memory, code[step] + word)
                        .and(fromArray(LONGS, memory, code[step + 1] + word))
                        .intoArray(memory, code[step + 2] + word);
            }
        }
    }

    static void andNot(long[] memory, int[] code, int from, int to) {
        for (int step = from; step < to; step += 3) {
            for (int word = 0; word < WORDS; word += LANES) {
                fromArray(LONGS, memory, code[step] + word)
                        .lanewise(AND_NOT, fromArray(LONGS, memory, code[step + 1] + word))
                        .intoArray(memory, code[step + 2] + word);
            }
        }
    }

    static void or(long[] memory, int[] code, int from, int to) {
        for (int step = from; step < to; step += 3) {
            for (int word = 0; word < WORDS; word += LANES) {
                fromArray(LONGS, memory, code[step] + word)
                        .or(fromArray(LONGS, memory, code[step + 1] + word))
                        .intoArray(memory, code[step + 2] + word);
            }
        }
    }

    static void xor(long[] memory, int[] code, int from, int to) {
        for (int step = from; step < to; step += 3) {
            for (int word = 0; word < WORDS; word += LANES) {
                fromArray(LONGS, memory, code[step] + word)
                        .lanewise(XOR, fromArray(LONGS, memory, code[step + 1] + word))
                        .intoArray(memory, code[step + 2] + word);
            }
        }
    }

    /**
     * Adds an odd number of slices with a chain of full adders. The sum's lowest digit goes to {@code digit}, and the
     * carries to consecutive slices from {@code carries}. Each term is a slice's offset, plus one to invert it.
     */
    static void add(long[] memory, int[] terms, int digit, int carries) {
        for (int word = 0; word < WORDS; word += LANES) {
            LongVector sum = fromArray(LONGS, memory, (terms[0] & ~1) + word).lanewise(XOR, Literal.flip(terms[0]));
            for (int next = 1, carry = carries + word; next < terms.length; next += 2, carry += WORDS) {
                LongVector a =
                        fromArray(LONGS, memory, (terms[next] & ~1) + word).lanewise(XOR, Literal.flip(terms[next]));
                LongVector b = fromArray(LONGS, memory, (terms[next + 1] & ~1) + word)
                        .lanewise(XOR, Literal.flip(terms[next + 1]));
                LongVector differ = a.lanewise(XOR, b);
                a.and(b).or(differ.and(sum)).intoArray(memory, carry);
                sum = sum.lanewise(XOR, differ);
            }
            sum.intoArray(memory, digit + word);
        }
    }

    /**
     * Turns a word for each row of a tile into 64 slices, or back, in place. Each of a slice's words takes part in its
     * own 64 by 64 transpose, so row {@code r} lands in bit {@code r / WORDS} of word {@code r % WORDS}.
     */
    static void transpose(long[] memory, int at) {
        swapQuarters(memory, at, 16, 0x00000000FFFFFFFFL, 0x0000FFFF0000FFFFL);
        swapQuarters(memory, at, 4, 0x00FF00FF00FF00FFL, 0x0F0F0F0F0F0F0F0FL);
        swapQuarters(memory, at, 1, 0x3333333333333333L, 0x5555555555555555L);
    }

    /** Two rounds of the transpose at once, at twice {@code span} and at {@code span}, to halve the memory traffic. */
    private static void swapQuarters(long[] memory, int at, int span, long wideMask, long narrowMask) {
        int stride = span * WORDS;
        for (int block = at; block < at + Long.SIZE * WORDS; block += 4 * stride) {
            for (int first = block; first < block + stride; first += LANES) {
                LongVector a = fromArray(LONGS, memory, first);
                LongVector b = fromArray(LONGS, memory, first + stride);
                LongVector c = fromArray(LONGS, memory, first + 2 * stride);
                LongVector d = fromArray(LONGS, memory, first + 3 * stride);
                LongVector ac = a.lanewise(LSHR, 2L * span).lanewise(XOR, c).and(wideMask);
                LongVector bd = b.lanewise(LSHR, 2L * span).lanewise(XOR, d).and(wideMask);
                a = a.lanewise(XOR, ac.lanewise(LSHL, 2L * span));
                b = b.lanewise(XOR, bd.lanewise(LSHL, 2L * span));
                c = c.lanewise(XOR, ac);
                d = d.lanewise(XOR, bd);
                LongVector ab = a.lanewise(LSHR, span).lanewise(XOR, b).and(narrowMask);
                LongVector cd = c.lanewise(LSHR, span).lanewise(XOR, d).and(narrowMask);
                a.lanewise(XOR, ab.lanewise(LSHL, span)).intoArray(memory, first);
                b.lanewise(XOR, ab).intoArray(memory, first + stride);
                c.lanewise(XOR, cd.lanewise(LSHL, span)).intoArray(memory, first + 2 * stride);
                d.lanewise(XOR, cd).intoArray(memory, first + 3 * stride);
            }
        }
    }
}
