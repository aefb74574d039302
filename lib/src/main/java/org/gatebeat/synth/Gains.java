package org.gatebeat.synth;

import java.util.Arrays;
import org.gatebeat.circuit.Partials;

/** The gains, by frame and partial, that give a sound exactly at one hop, and how much an error in each matters. */
final class Gains {
    /** The share of the greatest power below which the spectral loss hears no difference. */
    private static final double FLOOR = 2e-6;

    /** An error weighs as the power near it, to minus this. At 0 the waveform counts; at 1, only decibels do. */
    private static final double MASKING = 0.5;

    private static final int NEIGHBOURS = 2;

    final int hop;
    final double[][] exact;
    final double[][] weights;
    final double peak;
    final double floor;

    Gains(float[] samples, int hop) {
        this.hop = hop;
        exact = measure(new Partials(hop), hop, samples, 2.0 / hop);
        peak = Arrays.stream(exact)
                .flatMapToDouble(Arrays::stream)
                .map(Math::abs)
                .max()
                .orElseThrow();
        weights = new double[exact.length][hop];
        double strongest = Float.MIN_NORMAL;
        for (int frame = 0; frame < exact.length; frame++) {
            for (int partial = 0; partial < hop; partial++) {
                weights[frame][partial] = powerNear(frame, partial);
                strongest = Math.max(strongest, weights[frame][partial]);
            }
        }
        floor = FLOOR * strongest;
        for (double[] row : weights) {
            Arrays.setAll(row, partial -> StrictMath.pow(row[partial] + floor, -MASKING));
        }
    }

    /** Each frame's products of the partials with {@code samples}, times {@code scale}. */
    static double[][] measure(Partials partials, int hop, float[] samples, double scale) {
        double[] scaled = new double[samples.length];
        Arrays.setAll(scaled, at -> scale * samples[at]);
        double[][] products = new double[BankDraft.frames(samples.length, hop)][hop];
        for (int frame = 0; frame < products.length; frame++) {
            partials.measure(scaled, (frame - 1) * hop, products[frame]);
        }
        return products;
    }

    /** What the partials' voices of a draft leave to be done. */
    double[][] residual(BankDraft draft) {
        double[][] residual = new double[exact.length][];
        Arrays.setAll(residual, frame -> {
            double[] left = draft.gains(frame, 2 * hop);
            Arrays.setAll(left, partial -> exact[frame][partial] - left[partial]);
            return left;
        });
        return residual;
    }

    private double powerNear(int frame, int partial) {
        double power = 0;
        int count = 0;
        for (int near = Math.max(0, frame - 1); near < Math.min(exact.length, frame + 2); near++) {
            for (int at = Math.max(0, partial - NEIGHBOURS);
                    at < Math.min(hop, partial + NEIGHBOURS + 1);
                    at++, count++) {
                power += exact[near][at] * exact[near][at];
            }
        }
        return power / count;
    }
}
