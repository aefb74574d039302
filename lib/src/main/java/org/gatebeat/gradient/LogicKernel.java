package org.gatebeat.gradient;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.Aligned;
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
    private static final int LEAD = Aligned.LEAD_BYTES / Float.BYTES;
    private static final int LANES = FLOATS.length();

    /** Gates whose lanes are added up together. */
    private static final int RUN = 32;

    private static final int PULLS = LEAD + 4 * LANES * RUN;
    private static final VectorShuffle<Float> SWAP_1 = swap(1);
    private static final VectorShuffle<Float> SWAP_2 = swap(2);
    private static final VectorShuffle<Float> SWAP_4 = swap(4);
    private static final VectorShuffle<Float> SWAP_8 = swap(8);
    private static final VectorMask<Float> ODD_1 = VectorMask.fromLong(FLOATS, 0xAAAA);
    private static final VectorMask<Float> ODD_2 = VectorMask.fromLong(FLOATS, 0xCCCC);

    final float[] values;

    /** The loss's slope for each value. A hidden gate's is cleared as it is read, ready for the next tower. */
    final float[] slopes;

    final float[] gradient;

    private final Wiring wiring;
    private final float[] weights;
    final int rows;
    private int active;

    /** Lane-by-lane sums for a run of gates: four for each one's table, then from {@link #PULLS} two for its blends. */
    private final float[] lanes = Aligned.floats(PULLS + 2 * LANES * RUN);

    /** Reads {@code weights} as they stand at each pass, and adds to {@code gradient}. */
    LogicKernel(Wiring wiring, float[] weights, float[] gradient, int rows) {
        this.wiring = wiring;
        this.weights = weights;
        this.gradient = gradient;
        this.rows = rows;
        values = Aligned.floats(at(wiring.slots()));
        slopes = Aligned.floats(values.length);
    }

    /** Where a slot starts in {@link #values} and {@link #slopes}. */
    int at(int slot) {
        return LEAD + slot * rows;
    }

    /** Limits the passes to the vectors that hold the first {@code count} rows. */
    void use(int count) {
        active = count;
    }

    /** Fills the slots of up to 32 inputs from {@code first} with the bits of an int for each row. */
    void spread(int[] rowBits, int from, int first, int inputs) {
        for (int bit = 0; bit < inputs; bit++) {
            for (int row = 0, slot = at(first + bit); row < active; row += LANES) {
                IntVector bits = IntVector.fromArray(INTS, rowBits, from + row)
                        .lanewise(VectorOperators.LSHR, bit)
                        .and(1);
                ((FloatVector) bits.convert(VectorOperators.I2F, 0)).intoArray(values, slot + row);
            }
        }
    }

    /** Runs gates {@code from} to {@code to}. Output gates add to their group's slot. */
    void forward(int from, int to, boolean outputs) {
        float[] values = this.values;
        int active = this.active;
        float[] weights = this.weights;
        int[] sources = wiring.sources;
        int[] targets = wiring.targets;
        boolean learned = wiring.learned;
        for (int gate = from; gate < to; gate++) {
            int a = at(sources[2 * gate]);
            int b = at(sources[2 * gate + 1]);
            int rivalA = learned ? at(wiring.rivals[2 * gate]) : 0;
            int rivalB = learned ? at(wiring.rivals[2 * gate + 1]) : 0;
            int target = at(targets[gate]);
            FloatVector blendA = broadcast(FLOATS, weights[learned ? wiring.blendAt(2 * gate) : 0]);
            FloatVector blendB = broadcast(FLOATS, weights[learned ? wiring.blendAt(2 * gate + 1) : 0]);
            float c0 = weights[4 * gate];
            FloatVector c1 = broadcast(FLOATS, weights[4 * gate + 2] - c0);
            FloatVector c2 = broadcast(FLOATS, weights[4 * gate + 1] - c0);
            FloatVector c3 = broadcast(FLOATS, weights[4 * gate + 3] - weights[4 * gate + 2])
                    .sub(c2);
            for (int row = 0; row < active; row += LANES) {
                FloatVector x = fromArray(FLOATS, values, a + row);
                FloatVector y = fromArray(FLOATS, values, b + row);
                if (learned) {
                    x = fromArray(FLOATS, values, rivalA + row).sub(x).fma(blendA, x);
                    y = fromArray(FLOATS, values, rivalB + row).sub(y).fma(blendB, y);
                }
                FloatVector result = x.fma(c3, c2).fma(y, x.fma(c1, broadcast(FLOATS, c0)));
                if (outputs) {
                    result = result.add(fromArray(FLOATS, values, target + row));
                }
                result.intoArray(values, target + row);
            }
        }
    }

    /**
     * Adds the gradient of gates {@code from} to {@code to}, which lie in one layer.
     *
     * @param hidden whether their slopes are their own, and not an output group's
     * @param onward whether to pass slopes on to their sources
     */
    void backward(int from, int to, boolean hidden, boolean onward) {
        for (int first = from; first < to; first += RUN) {
            int count = Math.min(RUN, to - first);
            backwardRun(first, first + count, hidden, onward);
            if (wiring.learned) {
                if (count % 2 == 1) {
                    Arrays.fill(lanes, PULLS + 2 * LANES * count, PULLS + 2 * LANES * (count + 1), 0);
                }
                addTotals(PULLS, Math.ceilDiv(count, 2), wiring.blendAt(2 * first));
            }
            addTotals(LEAD, count, 4 * first);
        }
    }

    /** Leaves each gate's gradient in {@link #lanes}. */
    private void backwardRun(int from, int to, boolean hidden, boolean onward) {
        float[] values = this.values;
        float[] slopes = this.slopes;
        int active = this.active;
        boolean learned = wiring.learned;
        for (int gate = from; gate < to; gate++) {
            int a = at(wiring.sources[2 * gate]);
            int b = at(wiring.sources[2 * gate + 1]);
            int rivalA = learned ? at(wiring.rivals[2 * gate]) : 0;
            int rivalB = learned ? at(wiring.rivals[2 * gate + 1]) : 0;
            int target = at(wiring.targets[gate]);
            FloatVector blendA = broadcast(FLOATS, weights[learned ? wiring.blendAt(2 * gate) : 0]);
            FloatVector blendB = broadcast(FLOATS, weights[learned ? wiring.blendAt(2 * gate + 1) : 0]);
            FloatVector c1 = broadcast(FLOATS, weights[4 * gate + 2] - weights[4 * gate]);
            FloatVector c2 = broadcast(FLOATS, weights[4 * gate + 1] - weights[4 * gate]);
            FloatVector c3 = broadcast(FLOATS, weights[4 * gate + 3] - weights[4 * gate + 2])
                    .sub(c2);
            FloatVector zero = FloatVector.zero(FLOATS);
            FloatVector sum = zero;
            FloatVector sumX = zero;
            FloatVector sumY = zero;
            FloatVector sumXy = zero;
            FloatVector pullA = zero;
            FloatVector pullB = zero;
            for (int row = 0; row < active; row += LANES) {
                FloatVector x = fromArray(FLOATS, values, a + row);
                FloatVector y = fromArray(FLOATS, values, b + row);
                FloatVector slope = fromArray(FLOATS, slopes, target + row);
                if (hidden) {
                    zero.intoArray(slopes, target + row);
                }
                FloatVector gapX = zero;
                FloatVector gapY = zero;
                if (learned) {
                    gapX = fromArray(FLOATS, values, rivalA + row).sub(x);
                    gapY = fromArray(FLOATS, values, rivalB + row).sub(y);
                    x = gapX.fma(blendA, x);
                    y = gapY.fma(blendB, y);
                }
                FloatVector slopeX = slope.mul(x);
                sum = sum.add(slope);
                sumX = sumX.add(slopeX);
                sumY = slope.fma(y, sumY);
                sumXy = slopeX.fma(y, sumXy);
                FloatVector toA = y.fma(c3, c1);
                FloatVector toB = x.fma(c3, c2);
                if (learned) {
                    pullA = toA.mul(gapX).fma(slope, pullA);
                    pullB = toB.mul(gapY).fma(slope, pullB);
                }
                if (learned && onward) {
                    FloatVector toRivalA = toA.mul(blendA);
                    FloatVector toRivalB = toB.mul(blendB);
                    toRivalA.fma(slope, fromArray(FLOATS, slopes, rivalA + row)).intoArray(slopes, rivalA + row);
                    toRivalB.fma(slope, fromArray(FLOATS, slopes, rivalB + row)).intoArray(slopes, rivalB + row);
                    toA = toA.sub(toRivalA);
                    toB = toB.sub(toRivalB);
                }
                if (onward) {
                    toA.fma(slope, fromArray(FLOATS, slopes, a + row)).intoArray(slopes, a + row);
                    toB.fma(slope, fromArray(FLOATS, slopes, b + row)).intoArray(slopes, b + row);
                }
            }
            int sums = LEAD + 4 * LANES * (gate - from);
            sum.sub(sumX).sub(sumY).add(sumXy).intoArray(lanes, sums);
            sumY.sub(sumXy).intoArray(lanes, sums + LANES);
            sumX.sub(sumXy).intoArray(lanes, sums + 2 * LANES);
            sumXy.intoArray(lanes, sums + 3 * LANES);
            if (learned) {
                pullA.intoArray(lanes, PULLS + 2 * LANES * (gate - from));
                pullB.intoArray(lanes, PULLS + 2 * LANES * (gate - from) + LANES);
            }
        }
    }

    /** Adds the totals of vectors in {@link #lanes} to the gradient. Unlike {@code reduceLanes}, in a fixed order. */
    private void addTotals(int start, int quads, int first) {
        for (int quad = 0; quad < quads; quad++) {
            int from = start + 4 * LANES * quad;
            int at = first + 4 * quad;
            FloatVector a = fromArray(FLOATS, lanes, from);
            FloatVector b = fromArray(FLOATS, lanes, from + LANES);
            FloatVector c = fromArray(FLOATS, lanes, from + 2 * LANES);
            FloatVector d = fromArray(FLOATS, lanes, from + 3 * LANES);
            FloatVector ab = a.blend(b, ODD_1).add(b.blend(a, ODD_1).rearrange(SWAP_1));
            FloatVector cd = c.blend(d, ODD_1).add(d.blend(c, ODD_1).rearrange(SWAP_1));
            FloatVector totals = ab.blend(cd, ODD_2).add(cd.blend(ab, ODD_2).rearrange(SWAP_2));
            if (LANES > 4) {
                totals = totals.add(totals.rearrange(SWAP_4));
            }
            if (LANES > 8) {
                totals = totals.add(totals.rearrange(SWAP_8));
            }
            fromArray(QUAD, gradient, at).add(totals.reinterpretShape(QUAD, 0)).intoArray(gradient, at);
        }
    }

    private static VectorShuffle<Float> swap(int distance) {
        return VectorShuffle.fromOp(FLOATS, lane -> (lane ^ distance) % LANES);
    }
}
