package org.gatebeat.gradient;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/**
 * The forward and backward pass of relaxed gates on one tile of rows.
 *
 * <p>A gate's four parameters are its chances to be high on the inputs 00, 01, 10 and 11. They stand for a mixture of
 * all 16 functions, whose mean output is the polynomial c0 + c1 a + c2 b + c3 ab. With learned wiring, each input is
 * itself a blend of two wires. Activations are feature-major: a wire's rows lie side by side in its slot.
 */
final class LogicKernel {
    /** Slots hold a multiple of this many rows. */
    static final int ROW_BUNDLE = VectorWidthKernel.MAX_BITS / Float.SIZE;

    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);
    private static final VectorSpecies<Integer> INTS = VectorWidthKernel.SHAPE.withLanes(int.class);
    private static final VectorSpecies<Float> QUAD = FloatVector.SPECIES_128;
    private static final int LANES = FLOATS.length();
    private static final VectorShuffle<Float> SWAP_1 = swap(1);
    private static final VectorShuffle<Float> SWAP_2 = swap(2);
    private static final VectorShuffle<Float> SWAP_4 = swap(4);
    private static final VectorShuffle<Float> SWAP_8 = swap(8);
    private static final VectorMask<Float> ODD_1 = VectorMask.fromLong(FLOATS, 0xAAAA);
    private static final VectorMask<Float> ODD_2 = VectorMask.fromLong(FLOATS, 0xCCCC);

    final float[] values;

    /** The loss's slope for each value. */
    final float[] slopes;

    final float[] gradient;

    private final Wiring wiring;
    private final float[] weights;
    private final int rows;

    /** Reads {@code weights} as they stand at each pass, and adds to {@code gradient}. */
    LogicKernel(Wiring wiring, float[] weights, float[] gradient, int rows) {
        this.wiring = wiring;
        this.weights = weights;
        this.gradient = gradient;
        this.rows = rows;
        values = new float[wiring.slots() * rows];
        slopes = new float[values.length];
    }

    /** Fills the slots of up to 32 inputs from {@code first} with the bits of an int for each row. */
    void spread(int[] rowBits, int at, int first, int inputs) {
        for (int bit = 0; bit < inputs; bit++) {
            for (int row = 0, slot = (first + bit) * rows; row < rows; row += LANES) {
                IntVector bits = IntVector.fromArray(INTS, rowBits, at + row).lanewise(VectorOperators.LSHR, bit).and(1);
                ((FloatVector) bits.convert(VectorOperators.I2F, 0)).intoArray(values, slot + row);
            }
        }
    }

    /** Runs gates {@code from} to {@code to}. Output gates add to their group's slot. */
    void forward(int from, int to, boolean outputs) {
        float[] values = this.values;
        int rows = this.rows;
        boolean learned = wiring.learned;
        for (int gate = from; gate < to; gate++) {
            int a = wiring.sources[2 * gate] * rows;
            int b = wiring.sources[2 * gate + 1] * rows;
            int rivalA = learned ? wiring.rivals[2 * gate] * rows : 0;
            int rivalB = learned ? wiring.rivals[2 * gate + 1] * rows : 0;
            int target = wiring.targets[gate] * rows;
            FloatVector blendA = weight(learned ? wiring.blendAt(2 * gate) : 0);
            FloatVector blendB = weight(learned ? wiring.blendAt(2 * gate + 1) : 0);
            FloatVector c0 = weight(4 * gate);
            FloatVector c1 = weight(4 * gate + 2).sub(c0);
            FloatVector c2 = weight(4 * gate + 1).sub(c0);
            FloatVector c3 = weight(4 * gate + 3).sub(c0).sub(c1).sub(c2);
            for (int row = 0; row < rows; row += LANES) {
                FloatVector x = load(values, a + row);
                FloatVector y = load(values, b + row);
                if (learned) {
                    x = load(values, rivalA + row).sub(x).fma(blendA, x);
                    y = load(values, rivalB + row).sub(y).fma(blendB, y);
                }
                FloatVector result = x.fma(c3, c2).fma(y, x.fma(c1, c0));
                if (outputs) {
                    result = result.add(load(values, target + row));
                }
                result.intoArray(values, target + row);
            }
        }
    }

    /** Adds the gradient of gates {@code from} to {@code to}, and with {@code onward} passes slopes to their sources. */
    void backward(int from, int to, boolean onward) {
        float[] values = this.values;
        float[] slopes = this.slopes;
        int rows = this.rows;
        for (int gate = from; gate < to; gate++) {
            int a = wiring.sources[2 * gate] * rows;
            int b = wiring.sources[2 * gate + 1] * rows;
            int target = wiring.targets[gate] * rows;
            FloatVector c0 = weight(4 * gate);
            FloatVector c1 = weight(4 * gate + 2).sub(c0);
            FloatVector c2 = weight(4 * gate + 1).sub(c0);
            FloatVector c3 = weight(4 * gate + 3).sub(c0).sub(c1).sub(c2);
            FloatVector zero = FloatVector.zero(FLOATS);
            FloatVector sum = zero;
            FloatVector sumX = zero;
            FloatVector sumY = zero;
            FloatVector sumXy = zero;
            for (int row = 0; row < rows; row += LANES) {
                FloatVector x = load(values, a + row);
                FloatVector y = load(values, b + row);
                FloatVector slope = load(slopes, target + row);
                FloatVector slopeX = slope.mul(x);
                sum = sum.add(slope);
                sumX = sumX.add(slopeX);
                sumY = slope.fma(y, sumY);
                sumXy = slopeX.fma(y, sumXy);
                if (onward) {
                    y.fma(c3, c1).fma(slope, load(slopes, a + row)).intoArray(slopes, a + row);
                    x.fma(c3, c2).fma(slope, load(slopes, b + row)).intoArray(slopes, b + row);
                }
            }
            FloatVector at01 = sumY.sub(sumXy);
            addTotals(sum.sub(sumX).sub(at01), at01, sumX.sub(sumXy), sumXy, 4 * gate);
        }
    }

    /** As {@link #backward}, for gates whose inputs are blends. */
    void backwardBlended(int from, int to, boolean onward) {
        float[] values = this.values;
        float[] slopes = this.slopes;
        int rows = this.rows;
        for (int gate = from; gate < to; gate++) {
            int a = wiring.sources[2 * gate] * rows;
            int b = wiring.sources[2 * gate + 1] * rows;
            int rivalA = wiring.rivals[2 * gate] * rows;
            int rivalB = wiring.rivals[2 * gate + 1] * rows;
            int target = wiring.targets[gate] * rows;
            FloatVector blendA = weight(wiring.blendAt(2 * gate));
            FloatVector blendB = weight(wiring.blendAt(2 * gate + 1));
            FloatVector c0 = weight(4 * gate);
            FloatVector c1 = weight(4 * gate + 2).sub(c0);
            FloatVector c2 = weight(4 * gate + 1).sub(c0);
            FloatVector c3 = weight(4 * gate + 3).sub(c0).sub(c1).sub(c2);
            FloatVector zero = FloatVector.zero(FLOATS);
            FloatVector sum = zero;
            FloatVector sumX = zero;
            FloatVector sumY = zero;
            FloatVector sumXy = zero;
            FloatVector pullA = zero;
            FloatVector pullB = zero;
            for (int row = 0; row < rows; row += LANES) {
                FloatVector x = load(values, a + row);
                FloatVector y = load(values, b + row);
                FloatVector gapX = load(values, rivalA + row).sub(x);
                FloatVector gapY = load(values, rivalB + row).sub(y);
                x = gapX.fma(blendA, x);
                y = gapY.fma(blendB, y);
                FloatVector slope = load(slopes, target + row);
                FloatVector slopeX = slope.mul(x);
                sum = sum.add(slope);
                sumX = sumX.add(slopeX);
                sumY = slope.fma(y, sumY);
                sumXy = slopeX.fma(y, sumXy);
                FloatVector toX = y.fma(c3, c1).mul(slope);
                FloatVector toY = x.fma(c3, c2).mul(slope);
                pullA = toX.fma(gapX, pullA);
                pullB = toY.fma(gapY, pullB);
                if (onward) {
                    share(slopes, toX, blendA, a + row, rivalA + row);
                    share(slopes, toY, blendB, b + row, rivalB + row);
                }
            }
            FloatVector at01 = sumY.sub(sumXy);
            addTotals(sum.sub(sumX).sub(at01), at01, sumX.sub(sumXy), sumXy, 4 * gate);
            addTotals(pullA, pullB, zero, zero, wiring.blendAt(2 * gate));
        }
    }

    private static void share(float[] slopes, FloatVector slope, FloatVector blend, int source, int rival) {
        FloatVector rivals = slope.mul(blend);
        load(slopes, source).add(slope.sub(rivals)).intoArray(slopes, source);
        load(slopes, rival).add(rivals).intoArray(slopes, rival);
    }

    /** Adds four vectors' lane totals to the gradient. Unlike {@code reduceLanes}, it adds in one fixed order. */
    private void addTotals(FloatVector first, FloatVector second, FloatVector third, FloatVector fourth, int at) {
        FloatVector totals = pair(pair(first, second, ODD_1, SWAP_1), pair(third, fourth, ODD_1, SWAP_1), ODD_2, SWAP_2);
        if (LANES > 4) {
            totals = totals.add(totals.rearrange(SWAP_4));
        }
        if (LANES > 8) {
            totals = totals.add(totals.rearrange(SWAP_8));
        }
        FloatVector.fromArray(QUAD, gradient, at).add(totals.reinterpretShape(QUAD, 0)).intoArray(gradient, at);
    }

    /** Lanes outside {@code odd} get sums of two of {@code a}'s lanes, and the others of two of {@code b}'s. */
    private static FloatVector pair(FloatVector a, FloatVector b, VectorMask<Float> odd, VectorShuffle<Float> swap) {
        return a.blend(b, odd).add(b.blend(a, odd).rearrange(swap));
    }

    private FloatVector weight(int index) {
        return FloatVector.broadcast(FLOATS, weights[index]);
    }

    private static FloatVector load(float[] array, int at) {
        return FloatVector.fromArray(FLOATS, array, at);
    }

    private static VectorShuffle<Float> swap(int distance) {
        return VectorShuffle.fromOp(FLOATS, lane -> (lane ^ distance) % LANES);
    }
}
