package org.gatebeat.circuit;

import static jdk.incubator.vector.LongVector.fromArray;
import static jdk.incubator.vector.VectorOperators.B2F;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;
import static org.gatebeat.circuit.SliceKernel.WORDS;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/** Turns eight slices into a byte for each sample. Bit {@code k} of a slice's bytes holds the {@code k}th eighth of the samples. */
final class SampleKernel {
    private static final VectorSpecies<Long> LONGS = VectorWidthKernel.SHAPE.withLanes(long.class);
    private static final int LANES = LONGS.length();
    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);

    /** As many bytes as there are floats, where a vector can be that short. */
    private static final VectorSpecies<Byte> BYTES =
            FLOATS.length() > Long.BYTES ? ByteVector.SPECIES_128 : ByteVector.SPECIES_64;

    private static final float STEP = 1f / (1 << (Byte.SIZE - 1));

    private SampleKernel() {}

    /**
     * Fills {@code bytes} from {@code at} by transposing 8 by 8 squares of bits.
     *
     * @param digits where the eight slices start, from the least significant
     * @param work where memory has room for eight more
     * @param offset whether they count from the lowest sample, and not in two's complement
     */
    static void toBytes(long[] memory, int digits, int work, boolean offset, byte[] bytes, int at) {
        swap(memory, digits, work, 4, 0x0F0F0F0F0F0F0F0FL);
        swap(memory, work, work, 2, 0x3333333333333333L);
        swap(memory, work, work, 1, 0x5555555555555555L);
        long signs = offset ? 0x8080808080808080L : 0;
        for (int word = 0; word < Byte.SIZE * WORDS; word += LANES) {
            fromArray(LONGS, memory, work + word)
                    .lanewise(XOR, signs)
                    .reinterpretAsBytes()
                    .intoArray(bytes, at + word * Long.BYTES);
        }
    }

    /** Scales {@code count} signed bytes from {@code first} into {@code block} from {@code at}. */
    static void toFloats(byte[] bytes, int first, int count, float[] block, int at) {
        int done = 0;
        for (; done <= count - BYTES.length(); done += BYTES.length()) {
            ByteVector some = ByteVector.fromArray(BYTES, bytes, first + done);
            for (int part = 0; part < BYTES.length() / FLOATS.length(); part++) {
                ((FloatVector) some.convertShape(B2F, FLOATS, part))
                        .mul(STEP)
                        .intoArray(block, at + done + part * FLOATS.length());
            }
        }
        for (; done < count; done++) {
            block[at + done] = bytes[first + done] * STEP;
        }
    }

    private static void swap(long[] memory, int from, int to, int span, long mask) {
        for (int digit = 0; digit < Byte.SIZE; digit = (digit + span + 1) & ~span) {
            for (int lane = 0; lane < WORDS; lane += LANES) {
                int word = digit * WORDS + lane;
                LongVector low = fromArray(LONGS, memory, from + word);
                LongVector high = fromArray(LONGS, memory, from + word + span * WORDS);
                LongVector moved = low.lanewise(LSHR, span).lanewise(XOR, high).and(mask);
                low.lanewise(XOR, moved.lanewise(LSHL, span)).intoArray(memory, to + word);
                high.lanewise(XOR, moved).intoArray(memory, to + word + span * WORDS);
            }
        }
    }
}
