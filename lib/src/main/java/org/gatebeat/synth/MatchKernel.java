package org.gatebeat.synth;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/** Correlates one block with many patterns. They are stored in bundles, sample by sample, a pattern to a lane. */
final class MatchKernel {
    static final int BUNDLE = VectorWidthKernel.MAX_BITS / Float.SIZE;

    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);

    private MatchKernel() {}

    /** Where sample {@code index} of a pattern of {@code length} samples is stored. */
    static int place(int pattern, int index, int length) {
        return (pattern / BUNDLE * length + index) * BUNDLE + pattern % BUNDLE;
    }

    /**
     * Takes each pattern's dot product with the {@code length} first floats of {@code block}, an even number.
     *
     * @return the pattern whose product is largest in size, the first of equals. Its product is in {@code products}.
     */
    static int best(float[] patterns, int count, int length, float[] block, float[] products) {
        int best = 0;
        float largest = -1;
        for (int first = 0; first < count; first += FLOATS.length()) {
            FloatVector even = FloatVector.zero(FLOATS);
            FloatVector odd = even;
            for (int index = 0, place = place(first, 0, length); index < length; index += 2, place += 2 * BUNDLE) {
                even = even.add(FloatVector.fromArray(FLOATS, patterns, place).mul(block[index]));
                odd = odd.add(
                        FloatVector.fromArray(FLOATS, patterns, place + BUNDLE).mul(block[index + 1]));
            }
            FloatVector sum = even.add(odd);
            if (sum.abs().compare(VectorOperators.GT, largest).anyTrue()) {
                sum.intoArray(products, first);
                for (int pattern = first; pattern < Math.min(count, first + FLOATS.length()); pattern++) {
                    if (Math.abs(products[pattern]) > largest) {
                        largest = Math.abs(products[pattern]);
                        best = pattern;
                    }
                }
            }
        }
        return best;
    }
}
