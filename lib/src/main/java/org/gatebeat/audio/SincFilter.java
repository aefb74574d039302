package org.gatebeat.audio;

import java.math.BigInteger;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/** A Kaiser-windowed sinc for one change of rate, tabulated for each position between two input samples. */
final class SincFilter {
    /** The middle of the transition band, which runs from 0.9 to 1 of the lower Nyquist frequency. */
    private static final double CUTOFF = 0.95;

    /** With {@link #KAISER_BETA}, Kaiser's formulas for 100 dB across that band. In samples of the lower rate. */
    private static final int HALF_WIDTH = 66;

    private static final double KAISER_BETA = 10.06;
    private static final double WINDOW_PEAK = besselI0(KAISER_BETA);

    /** To a sample of the lower rate. A straight line between two of them errs by less than -106 dB. */
    private static final int PHASES = 512;

    /** Numbers in a table that has a row for every position a ratio of whole rates can reach. */
    private static final int EXACT_TABLE_SIZE = 1 << 18;

    private static final int UNROLLED = 4;

    private final int phases;
    /** The phases from one output frame to the next. */
    private final double stride;
    /** [phases + 1][taps]. */
    private final float[][] rows;

    SincFilter(SoundFormat from, double rate) {
        double stretch = Math.max(1, from.rate() / rate);
        if (stretch > Limits.RATE_REDUCTION) {
            throw new BadInputException(
                    "The rate %s Hz is more than %,d times below the sound's %s Hz. Choose a higher one.",
                    rate, Limits.RATE_REDUCTION, from.rate());
        }
        int taps = Math.ceilDiv((int) Math.ceil(2 * HALF_WIDTH * stretch), UNROLLED) * UNROLLED;
        long exact = exactPhases(from.rate(), rate);
        phases = exact <= EXACT_TABLE_SIZE / taps ? (int) exact : (int) Math.ceil(PHASES / stretch);
        stride = from.rate() * phases / rate;
        Limits.requireHeap("Resampling", (long) Float.BYTES * taps * (phases + 1 + 2 * from.channels()));
        rows = new float[phases + 1][taps];
        for (int phase = 0; phase <= phases; phase++) {
            for (int tap = 0; tap < taps; tap++) {
                double distance = tap - lookBehind() - (double) phase / phases;
                rows[phase][tap] = (float) (impulse(distance / stretch) / stretch);
            }
        }
    }

    int taps() {
        return rows[0].length;
    }

    /** The taps before the last input frame that is not later than the output frame. */
    int lookBehind() {
        return taps() / 2 - 1;
    }

    /** Where the taps of this output frame start, in an input that has {@link #lookBehind} zeros put before it. */
    long firstTap(long outputFrame) {
        return (long) (outputFrame * stride) / phases;
    }

    /** This output frame, from the input at its first tap. */
    float apply(long outputFrame, float[] input, int start) {
        double position = outputFrame * stride;
        int phase = (int) ((long) position % phases);
        float between = (float) (position - Math.floor(position));
        float value = dot(rows[phase], input, start);
        return between == 0 ? value : value + between * (dot(rows[phase + 1], input, start) - value);
    }

    /** Four sums, so that each addition need not wait for the last. */
    private static float dot(float[] row, float[] input, int start) {
        float a = 0;
        float b = 0;
        float c = 0;
        float d = 0;
        for (int tap = 0; tap < row.length; tap += UNROLLED) {
            a += row[tap] * input[start + tap];
            b += row[tap + 1] * input[start + tap + 1];
            c += row[tap + 2] * input[start + tap + 2];
            d += row[tap + 3] * input[start + tap + 3];
        }
        return (a + b) + (c + d);
    }

    private static long exactPhases(double from, double to) {
        if (from != Math.rint(from) || to != Math.rint(to)) {
            return Long.MAX_VALUE;
        }
        return (long) to
                / BigInteger.valueOf((long) from)
                        .gcd(BigInteger.valueOf((long) to))
                        .longValue();
    }

    private static double impulse(double time) {
        double edge = time / HALF_WIDTH;
        if (Math.abs(edge) >= 1) {
            return 0;
        }
        double sinc = time == 0 ? CUTOFF : StrictMath.sin(Math.PI * CUTOFF * time) / (Math.PI * time);
        return sinc * besselI0(KAISER_BETA * Math.sqrt(1 - edge * edge)) / WINDOW_PEAK;
    }

    private static double besselI0(double x) {
        double sum = 1;
        double term = 1;
        for (int k = 1; term > 1e-10 * sum; k++) {
            term *= x * x / (4.0 * k * k);
            sum += term;
        }
        return sum;
    }
}
