package org.gatebeat.sid.compose.writes;

import static jdk.incubator.vector.IntVector.fromArray;

import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/**
 * Finds how many frames ago some signals last went as they go now. Every lag has a score, which fades and is fed by
 * each frame that agrees. So unlike an exact match, a lag outlives a changed note.
 */
final class LagKernel {
    /** The levels of {@link #fit}. */
    static final int FITS = 6;

    private static final VectorSpecies<Integer> INTS = VectorWidthKernel.SHAPE.withLanes(int.class);
    private static final int LAG_BITS = 12;
    private static final int LAGS = 1 << LAG_BITS;

    /** Goes below the scores, so that the nearest of equal lags wins. */
    private static final int[] NEARNESS =
            IntStream.range(0, LAGS).map(index -> LAGS - 1 - index).toArray();

    /** What a signal adds where it agrees: much more if it has just changed, since a held note agrees with many. */
    private static final int HELD = 16;

    private static final int CHANGED = 128;

    private final int fading;

    /** Each signal's ring of past values, newest first and stored twice over. */
    private final int[][] rings;

    private final int[] scores = new int[LAGS];
    private int frames;
    private int perfect;
    private int best = LAGS - 1;

    /** A score loses one part in 2 to the power of {@code fading} each frame. */
    LagKernel(int signals, int fading) {
        this.fading = fading;
        rings = new int[signals][2 * LAGS];
        Arrays.stream(rings).forEach(ring -> Arrays.fill(ring, Integer.MIN_VALUE));
    }

    /** Takes the signals of a frame. */
    void add(int... signals) {
        int newest = -frames & (LAGS - 1);
        int next = (newest - 1) & (LAGS - 1);
        int lags = Math.min(LAGS, frames++);
        for (int index = 0; index < signals.length; index++) {
            int[] ring = rings[index];
            int weight = ring[newest] == signals[index] ? HELD : CHANGED;
            int fade = index == 0 ? fading : Integer.SIZE - 1;
            perfect += weight - (perfect >> fade);
            feed(ring, newest, lags, signals[index], weight, fade);
            ring[next] = signals[index];
            ring[next + LAGS] = signals[index];
        }
    }

    int lag() {
        return LAGS - (best & (LAGS - 1));
    }

    /** How near the best lag comes to agreeing in every frame, from 0 up. */
    int fit() {
        int missing = perfect - (best >> LAG_BITS);
        return missing <= 0 ? FITS - 1 : Math.clamp(31 - Integer.numberOfLeadingZeros(perfect / missing), 0, FITS - 2);
    }

    private void feed(int[] ring, int newest, int lags, int signal, int weight, int fade) {
        IntVector most = IntVector.broadcast(INTS, LAGS - 1);
        for (int at = 0; at < lags; at += INTS.length()) {
            IntVector score = fromArray(INTS, scores, at);
            score = score.sub(score.lanewise(VectorOperators.ASHR, fade))
                    .add(weight, fromArray(INTS, ring, newest + at).eq(signal));
            score.intoArray(scores, at);
            most = most.max(score.lanewise(VectorOperators.LSHL, LAG_BITS).or(fromArray(INTS, NEARNESS, at)));
        }
        best = most.reduceLanes(VectorOperators.MAX);
    }
}
