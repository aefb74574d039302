package org.gatebeat.circuit;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/** Slices of whole vectors, and the transpose that makes slices of any width. */
final class SliceKernel implements Slicing {
    /** Two vectors share the cost of fetching a step. More would gain little, and crowd the cache. */
    static final int WORDS = 2 * VectorWidthKernel.MAX_BITS / Long.SIZE;

    private static final VectorSpecies<Long> LONGS = VectorWidthKernel.SHAPE.withLanes(long.class);
    private static final int LANES = LONGS.length();

    @Override
    public int words() {
        return WORDS;
    }

    @Override
    public void and(long[] memory, int[] code, int from, int to, long flipA, long flipB) {
        for (int step = from; step < to; step += GATE_CODE) {
            for (int word = 0; word < WORDS; word += LANES) {
                fromArray(LONGS, memory, code[step] + word)
                        .lanewise(XOR, flipA)
                        .and(fromArray(LONGS, memory, code[step + 1] + word).lanewise(XOR, flipB))
                        .intoArray(memory, code[step + 2] + word);
            }
        }
    }

    @Override
    public void xor(long[] memory, int[] code, int from, int to) {
        for (int step = from; step < to; step += GATE_CODE) {
            for (int word = 0; word < WORDS; word += LANES) {
                fromArray(LONGS, memory, code[step] + word)
                        .lanewise(XOR, fromArray(LONGS, memory, code[step + 1] + word))
                        .intoArray(memory, code[step + 2] + word);
            }
        }
    }

    @Override
    public void add(long[] memory, int[] code, int from, int to) {
        for (int step = from; step < to; step += ADDER_CODE) {
            for (int word = 0; word < WORDS; word += LANES) {
                LongVector a = fromArray(LONGS, memory, code[step] + word);
                LongVector b = fromArray(LONGS, memory, code[step + 1] + word);
                LongVector c = fromArray(LONGS, memory, code[step + 2] + word).lanewise(XOR, code[step + 3]);
                LongVector differ = a.lanewise(XOR, b);
                a.and(b).or(differ.and(c)).intoArray(memory, code[step + 4] + word);
                differ.lanewise(XOR, c).intoArray(memory, code[step + 5] + word);
            }
        }
    }

    /**
     * Transposes {@link #WORDS} interleaved squares of 64 by 64 bits in place: bit {@code j} of word
     * {@code i * WORDS + square} changes places with bit {@code i} of word {@code j * WORDS + square}.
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
