package org.gatebeat.gradient;

import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * How training changes over its course, in shares of its length.
 *
 * <p>From {@code hardenFrom}, the forward pass sees parameters pushed ever further towards 0 or 1, and gradients pass
 * straight through the push. From {@code hardFrom} it runs the very circuit that is saved, so hardening loses nothing.
 */
public record Schedule(int batch, double learningRate, double hardenFrom, double hardFrom) {
    /** Turns the least distance from a half that a float can have into a whole. */
    static final float HARD = 1e9f;

    private static final double LAST_RATE = Double.parseDouble(System.getProperty("last", "1"));

    public Schedule {
        Limits.within("The batch", batch, 1, Limits.BATCH_ROWS);
        if (!(learningRate > 0 && learningRate <= 1)) {
            throw new BadInputException("The learning rate is %s, but must be above 0 and at most 1.", learningRate);
        }
    }

    double rate(double share) {
        double cooled = Math.max(0, share - hardenFrom) / (1 - hardenFrom);
        return learningRate * (1 - (1 - LAST_RATE) * cooled);
    }

    static final double P0 = Double.parseDouble(System.getProperty("p0", "0.01")),
            P1 = Double.parseDouble(System.getProperty("p1", "2"));
    static final boolean STE = Boolean.getBoolean("ste");

    double pressure(double share) {
        return STE || share < hardenFrom ? 0 : P0 * Math.pow(P1 / P0, (share - hardenFrom) / (1 - hardenFrom));
    }

    float sharpness(double share) {
        return !STE
                ? 1
                : share >= hardFrom ? HARD : (float) Math.clamp((hardFrom - hardenFrom) / (hardFrom - share), 1, HARD);
    }
}
