package org.gatebeat.bird;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/**
 * Draws straight lines of samples and sums against them: the loops that the compiler does not put on vectors itself.
 */
final class RampKernel {
    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);
    private static final int LANES = FLOATS.length();

    /** The room that an array needs past the last sample. */
    static final int SLACK = LANES;

    private final float[] counting = new float[LANES];
    private final float[] lanes = new float[2 * LANES];

    /** Of the last {@link #moments}: the sum of the samples. */
    double sum;

    /** And the sum of each sample times its distance from the first. */
    double moment;

    RampKernel() {
        for (int lane = 0; lane < LANES; lane++) {
            counting[lane] = lane;
        }
    }

    /** Fills from {@code from} up to {@code to}, and spoils up to {@link #SLACK} samples more. */
    void line(float[] samples, int from, int to, float first, float step) {
        FloatVector distance = FloatVector.fromArray(FLOATS, counting, 0);
        for (int at = from; at < to; at += LANES) {
            distance.mul(step).add(first).intoArray(samples, at);
            distance = distance.add(LANES);
        }
    }

    void moments(float[] samples, int from, int to) {
        FloatVector distance = FloatVector.fromArray(FLOATS, counting, 0);
        FloatVector sums = FloatVector.zero(FLOATS);
        FloatVector moments = sums;
        int at = from;
        for (; at + LANES <= to; at += LANES) {
            FloatVector some = FloatVector.fromArray(FLOATS, samples, at);
            sums = sums.add(some);
            moments = moments.add(some.mul(distance));
            distance = distance.add(LANES);
        }
        sums.intoArray(lanes, 0);
        moments.intoArray(lanes, LANES);
        gather(samples, from, at, to);
    }

    private void gather(float[] samples, int from, int rest, int to) {
        double total = 0;
        double weighted = 0;
        for (int lane = 0; lane < LANES; lane++) {
            total += lanes[lane];
            weighted += lanes[LANES + lane];
        }
        for (int at = rest; at < to; at++) {
            total += samples[at];
            weighted += samples[at] * (at - from);
        }
        sum = total;
        moment = weighted;
    }
}
