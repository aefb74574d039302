package org.gatebeat.circuit;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.gatebeat.circuit.SliceKernel.WORDS;

import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/** Turns eight slices into a byte for each sample. Sample {@code 64k + j} is bit {@code k} of a slice's byte {@code j}. */
final class SampleKernel {
    private static final VectorSpecies<Long> LONGS = VectorWidthKernel.SHAPE.withLanes(long.class);
    private static final int LANES = LONGS.length();

    private SampleKernel() {}

    /**
     * Fills {@code bytes} from {@code at} by transposing 8 by 8 squares of bits.
     *
     * @param digits the slices from the least significant, each as its offset plus one to invert it
     * @param work room for eight slices
     */
    static void toBytes(long[] memory, int[] digits, long[] work, byte[] bytes, int at) {
        for (int digit = 0; digit < Byte.SIZE; digit++) {
            for (int word = 0; word < WORDS; word += LANES) {
                fromArray(LONGS, memory, (digits[digit] & ~1) + word)
                        .lanewise(XOR, Literal.flip(digits[digit]))
                        .intoArray(work, digit * WORDS + word);
            }
        }
        swap(work, 4, 0x0F0F0F0F0F0F0F0FL);
        swap(work, 2, 0x3333333333333333L);
        swap(work, 1, 0x5555555555555555L);
        for (int word = 0; word < Byte.SIZE * WORDS; word += LANES) {
            fromArray(LONGS, work, word).reinterpretAsBytes().intoArray(bytes, at + word * Long.BYTES);
        }
    }

    private static void swap(long[] work, int span, long mask) {
        for (int digit = 0; digit < Byte.SIZE; digit = (digit + span + 1) & ~span) {
            for (int word = digit * WORDS; word < (digit + 1) * WORDS; word += LANES) {
                LongVector low = fromArray(LONGS, work, word);
                LongVector high = fromArray(LONGS, work, word + span * WORDS);
                LongVector moved = low.lanewise(LSHR, span).lanewise(XOR, high).and(mask);
                low.lanewise(XOR, moved.lanewise(LSHL, span)).intoArray(work, word);
                high.lanewise(XOR, moved).intoArray(work, word + span * WORDS);
            }
        }
    }
}
