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
 *
 * <p>A gate's work is a few dozen instructions, so its set-up counts. The row loops have a constant bound, which the JIT
 * unrolls, and one array holds all that they touch, which keeps their addresses in registers.
 */
final class LogicKernel {
    /** The rows of a tile. */
    static final int ROWS = 128;

    /** The passes work on a multiple of this many rows. */
    static final int ROW_BUNDLE = VectorWidthKernel.MAX_BITS / Float.SIZE;

    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);
    private static final VectorSpecies<Integer> INTS = VectorWidthKernel.SHAPE.withLanes(int.class);
    private static final VectorSpecies<Float> QUAD = FloatVector.SPECIES_128;
    private static final int LEAD = Aligned.LEAD_BYTES / Float.BYTES;
    private static final int LANES = FLOATS.length();

    /** Gates whose lanes are added up together. */
    private static final int RUN = 32;

    // Memory starts with a run's sums, lane by lane: four for each gate's table, and then two for its blends.
    private static final int PULLS = LEAD + 4 * LANES * RUN;
    private static final int FIRST_SLOT = PULLS + 2 * LANES * RUN;

    /** A slot holds its values and then their slopes. An odd number of cache lines spreads slots over all cache sets. */
    static final int SLOT = 2 * ROWS + ROW_BUNDLE;

    private static final VectorShuffle<Float> SWAP_1 = swap(1);
    private static final VectorShuffle<Float> SWAP_2 = swap(2);
    private static final VectorShuffle<Float> SWAP_4 = swap(4);
    private static final VectorShuffle<Float> SWAP_8 = swap(8);

    /** A hidden gate's slopes are cleared as they are read, ready for the next tower. */
    final float[] memory;

    private final Wiring wiring;
    private final float[] weights;
    private final float[] gradient;
    private int active;

    /** Reads {@code weights} as they stand at each pass, and adds to {@code gradient}. */
    LogicKernel(Wiring wiring, float[] weights, float[] gradient) {
        this.wiring = wiring;
        this.weights = weights;
        this.gradient = gradient;
        memory = Aligned.floats(valuesAt(wiring.slots()));
    }

    /** Where a slot's values start in {@link #memory}. */
    static int valuesAt(int slot) {
        return FIRST_SLOT + slot * SLOT;
    }

    /** Where the loss's slopes for those values start. */
    static int slopesAt(int slot) {
        return valuesAt(slot) + ROWS;
    }

    /** Limits the passes to the vectors that hold the first {@code count} rows. */
    void use(int count) {
        active = count;
    }

    /** Fills the slots of up to 32 inputs from {@code first} with the bits of an int for each row. */
    void spread(int[] rowBits, int from, int first, int inputs) {
        for (int bit = 0; bit < inputs; bit++) {
            for (int row = 0, slot = valuesAt(first + bit); row < ROWS && row < active; row += LANES) {
                IntVector bits = IntVector.fromArray(INTS, rowBits, from + row)
                        .lanewise(VectorOperators.LSHR, bit)
                        .and(1);
                ((FloatVector) bits.convert(VectorOperators.I2F, 0)).intoArray(memory, slot + row);
            }
        }
    }

    /** Runs gates {@code from} to {@code to}. Output gates add to their group's slot. */
    void forward(int from, int to, boolean outputs) {
        float[] memory = this.memory;
        int active = this.active;
        float[] weights = this.weights;
        int[] sources = wiring.sources;
        int[] rivals = wiring.rivals;
        int[] targets = wiring.targets;
        boolean learned = wiring.learned;
        for (int gate = from; gate < to; gate++) {
            int a = valuesAt(sources[2 * gate]);
            int b = valuesAt(sources[2 * gate + 1]);
            int rivalA = learned ? valuesAt(rivals[2 * gate]) : 0;
            int rivalB = learned ? valuesAt(rivals[2 * gate + 1]) : 0;
            int target = valuesAt(targets[gate]);
            FloatVector blendA = broadcast(FLOATS, weights[learned ? wiring.blendAt(2 * gate) : 0]);
            FloatVector blendB = broadcast(FLOATS, weights[learned ? wiring.blendAt(2 * gate + 1) : 0]);
            float c0 = weights[4 * gate];
            FloatVector c1 = broadcast(FLOATS, weights[4 * gate + 2] - c0);
            FloatVector c2 = broadcast(FLOATS, weights[4 * gate + 1] - c0);
            FloatVector c3 = broadcast(FLOATS, weights[4 * gate + 3] - weights[4 * gate + 2])
                    .sub(c2);
            for (int row = 0; row < ROWS && row < active; row += LANES) {
                FloatVector x = fromArray(FLOATS, memory, a + row);
                FloatVector y = fromArray(FLOATS, memory, b + row);
                if (learned) {
                    x = fromArray(FLOATS, memory, rivalA + row).sub(x).fma(blendA, x);
                    y = fromArray(FLOATS, memory, rivalB + row).sub(y).fma(blendB, y);
                }
                FloatVector result = x.fma(c3, c2).fma(y, x.fma(c1, broadcast(FLOATS, c0)));
                if (outputs) {
                    result = result.add(fromArray(FLOATS, memory, target + row));
                }
                result.intoArray(memory, target + row);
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
                    Arrays.fill(memory, PULLS + 2 * LANES * count, PULLS + 2 * LANES * (count + 1), 0);
                }
                addTotals(PULLS, Math.ceilDiv(count, 2), wiring.blendAt(2 * first));
            }
            addTotals(LEAD, count, 4 * first);
        }
    }

    /** Leaves each gate's gradient at the start of memory, lane by lane. */
    private void backwardRun(int from, int to, boolean hidden, boolean onward) {
        float[] memory = this.memory;
        int active = this.active;
        float[] weights = this.weights;
        int[] sources = wiring.sources;
        int[] rivals = wiring.rivals;
        int[] targets = wiring.targets;
        boolean learned = wiring.learned;
        for (int gate = from; gate < to; gate++) {
            int a = valuesAt(sources[2 * gate]);
            int b = valuesAt(sources[2 * gate + 1]);
            int rivalA = learned ? valuesAt(rivals[2 * gate]) : 0;
            int rivalB = learned ? valuesAt(rivals[2 * gate + 1]) : 0;
            int target = valuesAt(targets[gate]);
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
            for (int row = 0; row < ROWS && row < active; row += LANES) {
                FloatVector x = fromArray(FLOATS, memory, a + row);
                FloatVector y = fromArray(FLOATS, memory, b + row);
                FloatVector slope = fromArray(FLOATS, memory, target + ROWS + row);
                if (hidden) {
                    zero.intoArray(memory, target + ROWS + row);
                }
                FloatVector gapX = zero;
                FloatVector gapY = zero;
                if (learned) {
                    gapX = fromArray(FLOATS, memory, rivalA + row).sub(x);
                    gapY = fromArray(FLOATS, memory, rivalB + row).sub(y);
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
                    toRivalA.fma(slope, fromArray(FLOATS, memory, rivalA + ROWS + row))
                            .intoArray(memory, rivalA + ROWS + row);
                    toRivalB.fma(slope, fromArray(FLOATS, memory, rivalB + ROWS + row))
                            .intoArray(memory, rivalB + ROWS + row);
                    toA = toA.sub(toRivalA);
                    toB = toB.sub(toRivalB);
                }
                if (onward) {
                    toA.fma(slope, fromArray(FLOATS, memory, a + ROWS + row)).intoArray(memory, a + ROWS + row);
                    toB.fma(slope, fromArray(FLOATS, memory, b + ROWS + row)).intoArray(memory, b + ROWS + row);
                }
            }
            int sums = LEAD + 4 * LANES * (gate - from);
            sum.sub(sumX).sub(sumY.sub(sumXy)).intoArray(memory, sums);
            sumY.sub(sumXy).intoArray(memory, sums + LANES);
            sumX.sub(sumXy).intoArray(memory, sums + 2 * LANES);
            sumXy.intoArray(memory, sums + 3 * LANES);
            if (learned) {
                pullA.intoArray(memory, PULLS + 2 * LANES * (gate - from));
                pullB.intoArray(memory, PULLS + 2 * LANES * (gate - from) + LANES);
            }
        }
    }

    /** Adds the totals of those vectors to the gradient. Unlike {@code reduceLanes}, in a fixed order. */
    private void addTotals(int start, int quads, int first) {
        // Made here, these stay in registers. As constants they would be loaded again for each gate.
        VectorMask<Float> odd1 = VectorMask.fromLong(FLOATS, 0xAAAA);
        VectorMask<Float> odd2 = VectorMask.fromLong(FLOATS, 0xCCCC);
        VectorShuffle<Float> swap1 = SWAP_1.wrapIndexes();
        VectorShuffle<Float> swap2 = SWAP_2.wrapIndexes();
        VectorShuffle<Float> swap4 = SWAP_4.wrapIndexes();
        VectorShuffle<Float> swap8 = SWAP_8.wrapIndexes();
        float[] memory = this.memory;
        float[] gradient = this.gradient;
        for (int quad = 0; quad < quads; quad++) {
            int from = start + 4 * LANES * quad;
            int at = first + 4 * quad;
            FloatVector a = fromArray(FLOATS, memory, from);
            FloatVector b = fromArray(FLOATS, memory, from + LANES);
            FloatVector c = fromArray(FLOATS, memory, from + 2 * LANES);
            FloatVector d = fromArray(FLOATS, memory, from + 3 * LANES);
            FloatVector ab = a.blend(b, odd1).add(b.blend(a, odd1).rearrange(swap1));
            FloatVector cd = c.blend(d, odd1).add(d.blend(c, odd1).rearrange(swap1));
            FloatVector totals = ab.blend(cd, odd2).add(cd.blend(ab, odd2).rearrange(swap2));
            if (LANES > 4) {
                totals = totals.add(totals.rearrange(swap4));
            }
            if (LANES > 8) {
                totals = totals.add(totals.rearrange(swap8));
            }
            fromArray(QUAD, gradient, at).add(totals.reinterpretShape(QUAD, 0)).intoArray(gradient, at);
        }
    }

    private static VectorShuffle<Float> swap(int distance) {
        return VectorShuffle.fromOp(FLOATS, lane -> (lane ^ distance) % LANES);
    }
}
