package org.gatebeat.bird;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/** Sums shifted copies of a signal, and sums one signal against another. An instance serves one thread. */
final class EchoKernel {
    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);
    private static final int LANES = FLOATS.length();

    /** Four sums are kept in registers, so that each addition need not wait for the last. */
    private static final int BLOCK = 4 * LANES;

    private final float[] sums = new float[BLOCK];

    /** What can be reached of the source, with a block of silence on each side. */
    private float[] padded = {};

    /** Adds {@code gains[n] * source[at + shifts[n]]} to each {@code sink[at]}. The shifts ascend. */
    void add(float[] source, Span sounding, int[] shifts, float[] gains, float[] sink, Span wanted) {
        int from = Math.max(sounding.from(), wanted.from() + shifts[0]);
        int to = Math.min(sounding.to(), wanted.to() + shifts[shifts.length - 1]);
        if (from >= to) {
            return;
        }
        if (padded.length < to - from + 2 * BLOCK) {
            padded = new float[Math.max(2 * padded.length, to - from + 2 * BLOCK)];
        }
        System.arraycopy(source, from, padded, BLOCK, to - from);
        Arrays.fill(padded, BLOCK + to - from, 2 * BLOCK + to - from, 0);
        int first = shifts.length;
        int end = shifts.length;
        for (int at = wanted.from(); at < wanted.to(); at += BLOCK) {
            while (first > 0 && at + shifts[first - 1] + BLOCK > from) {
                first--;
            }
            while (end > 0 && at + shifts[end - 1] >= to) {
                end--;
            }
            sum(at - from + BLOCK, shifts, gains, first, end);
            if (at + BLOCK <= wanted.to()) {
                addSums(sink, at);
            } else {
                for (int index = at; index < wanted.to(); index++) {
                    sink[index] += sums[index - at];
                }
            }
        }
    }

    /** The sum of {@code early[at] * late[at + delay]}, for two signals of one length. */
    double dot(float[] early, float[] late, int delay) {
        FloatVector one = FloatVector.zero(FLOATS);
        FloatVector two = one;
        int at = 0;
        for (; at + delay + 2 * LANES <= late.length; at += 2 * LANES) {
            one = one.add(
                    FloatVector.fromArray(FLOATS, early, at).mul(FloatVector.fromArray(FLOATS, late, at + delay)));
            two = two.add(FloatVector.fromArray(FLOATS, early, at + LANES)
                    .mul(FloatVector.fromArray(FLOATS, late, at + delay + LANES)));
        }
        one.add(two).intoArray(sums, 0);
        double total = 0;
        for (int lane = 0; lane < LANES; lane++) {
            total += sums[lane];
        }
        for (; at + delay < late.length; at++) {
            total += early[at] * late[at + delay];
        }
        return total;
    }

    private void sum(int origin, int[] shifts, float[] gains, int first, int end) {
        float[] source = padded;
        FloatVector one = FloatVector.zero(FLOATS);
        FloatVector two = one;
        FloatVector three = one;
        FloatVector four = one;
        for (int tap = first; tap < end; tap++) {
            int at = origin + shifts[tap];
            FloatVector gain = FloatVector.broadcast(FLOATS, gains[tap]);
            one = one.add(FloatVector.fromArray(FLOATS, source, at).mul(gain));
            two = two.add(FloatVector.fromArray(FLOATS, source, at + LANES).mul(gain));
            three = three.add(
                    FloatVector.fromArray(FLOATS, source, at + 2 * LANES).mul(gain));
            four = four.add(
                    FloatVector.fromArray(FLOATS, source, at + 3 * LANES).mul(gain));
        }
        one.intoArray(sums, 0);
        two.intoArray(sums, LANES);
        three.intoArray(sums, 2 * LANES);
        four.intoArray(sums, 3 * LANES);
    }

    private void addSums(float[] sink, int at) {
        for (int lane = 0; lane < BLOCK; lane += LANES) {
            FloatVector.fromArray(FLOATS, sums, lane)
                    .add(FloatVector.fromArray(FLOATS, sink, at + lane))
                    .intoArray(sink, at + lane);
        }
    }
}
