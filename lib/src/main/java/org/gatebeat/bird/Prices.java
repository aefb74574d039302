package org.gatebeat.bird;

import java.util.Arrays;
import org.gatebeat.audio.Mismatch;

/**
 * What a search pays for each part of the mismatch, and for each number of the patch.
 *
 * <p>Each part is weighed by one over its present size, so that a hundredth off it is worth the same however good
 * the fit already is.
 *
 * @param energy of the call: its power, summed over its seconds
 * @param meanPower of the call while it sounds
 */
record Prices(Mismatch weights, double perNumber, double energy, double meanPower) {
    /** The mismatch that a first analysis tends to leave. */
    static final Mismatch USUAL = new Mismatch(0.03, 4, 0, 1);

    /** Below this convergence, or these decibels, further gains are worth no more each. */
    private static final double GOOD_CONVERGENCE = 0.015;

    private static final double GOOD_DECIBELS = 1;
    /** A hundredth off the decibels is worth this much of a hundredth off the convergence. */
    private static final double DECIBEL_SHARE = 0.6;

    /**
     * Below this convergence that share grows by up to 1: what a close fit still lacks is faint overtones and notes.
     */
    private static final double LOOSE_CONVERGENCE = 0.25;

    /** A wrong level costs this much again, so that hedging with a quiet guess does not pay. */
    private static final double LOUDNESS_SHARE = 0.3;

    /** The curvature of the mean decibels for a relative change of every level, times their usual size. */
    private static final double DECIBEL_CURVATURE = 20;

    private static final double QUIET_POWER = 1e-4;

    static Prices of(Call call, double perNumber) {
        double[] powers =
                Arrays.stream(call.spectra.rows()).mapToDouble(Call::energy).toArray();
        double quiet = Arrays.stream(powers).max().orElseThrow() * QUIET_POWER;
        // The bins of a sine of power 1 hold 3 in all.
        double energy = Arrays.stream(powers).sum() / 3 * call.spectra.hop() / call.rate;
        double mean =
                Arrays.stream(powers).filter(power -> power > quiet).average().orElseThrow() / 3;
        return new Prices(Mismatch.NONE, perNumber, energy, mean);
    }

    Prices after(Mismatch reached, boolean countsMagnitudes) {
        double magnitude = 0.5 / (reached.magnitude() + GOOD_CONVERGENCE * GOOD_CONVERGENCE);
        double closeness = Math.max(0, 1 - reached.convergence() / LOOSE_CONVERGENCE);
        double decibels = (DECIBEL_SHARE + closeness) / (reached.decibels() + GOOD_DECIBELS);
        Mismatch newWeights = new Mismatch(countsMagnitudes ? magnitude : 0, decibels, LOUDNESS_SHARE * magnitude, 0);
        return new Prices(newWeights, perNumber, energy, meanPower);
    }

    Prices at(double newPerNumber) {
        return new Prices(weights, newPerNumber, energy, meanPower);
    }

    /** About twice the loss that a unit of squared error adds each second, in a partial of this power. */
    double sensitivity(double power) {
        double ofDecibels = DECIBEL_CURVATURE * weights.decibels() * meanPower / (power + QUIET_POWER * meanPower);
        return (2 * (weights.magnitude() + weights.loudness()) + ofDecibels) / energy;
    }
}
