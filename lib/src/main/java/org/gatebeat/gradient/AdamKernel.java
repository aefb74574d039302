package org.gatebeat.gradient;

import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/** The Adam optimiser (Kingma and Ba, 2015), with parameters kept within bounds. */
final class AdamKernel {
    /** Arrays and ranges are a multiple of this long. */
    static final int BUNDLE = VectorWidthKernel.MAX_BITS / Float.SIZE;

    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);
    private static final float MEAN_DECAY = 0.9f;
    private static final float SQUARE_DECAY = 0.999f;
    private static final float EPSILON = 1e-8f;

    /** Added to every gradient, so that the moments of an idle parameter never become slow subnormal numbers. */
    private static final float FLOOR = 1e-16f;

    final float[] parameters;
    final float[] means;
    final float[] squares;

    private final float least;
    private final float most;

    AdamKernel(int count, float least, float most) {
        parameters = new float[Math.ceilDiv(count, BUNDLE) * BUNDLE];
        means = new float[parameters.length];
        squares = new float[parameters.length];
        this.least = least;
        this.most = most;
    }

    /** The learning rate of step {@code step}, from 0, corrected for moments that start at zero. */
    static float corrected(double rate, long step) {
        return (float) (rate
                * Math.sqrt(1 - StrictMath.pow(SQUARE_DECAY, step + 1.0))
                / (1 - StrictMath.pow(MEAN_DECAY, step + 1.0)));
    }

    /**
     * Moves parameters {@code from} to {@code to} against {@code gradient}, and clears it.
     *
     * @param push the share by which their distance from the middle of the bounds grows as well
     */
    void step(float[] gradient, int from, int to, float correctedRate, float push) {
        for (int at = from; at < to; at += FLOATS.length()) {
            FloatVector slope = fromArray(FLOATS, gradient, at).add(FLOOR);
            FloatVector mean =
                    fromArray(FLOATS, means, at).sub(slope).mul(MEAN_DECAY).add(slope);
            FloatVector square = fromArray(FLOATS, squares, at)
                    .mul(SQUARE_DECAY)
                    .add(slope.mul(slope).mul(1 - SQUARE_DECAY));
            FloatVector old = fromArray(FLOATS, parameters, at);
            FloatVector moved = old.sub((least + most) / 2)
                    .mul(push)
                    .add(old)
                    .sub(mean.mul(correctedRate).div(square.sqrt().add(EPSILON)));
            moved.blend(least, moved.compare(VectorOperators.LT, least))
                    .blend(most, moved.compare(VectorOperators.GT, most))
                    .intoArray(parameters, at);
            mean.intoArray(means, at);
            square.intoArray(squares, at);
            FloatVector.zero(FLOATS).intoArray(gradient, at);
        }
    }
}
