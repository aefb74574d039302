package org.gatebeat.classify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Places a thermometer's thresholds. */
final class Quantiles {
    private Quantiles() {}

    /** Up to {@code most} thresholds, each midway between two of the sorted values, with like shares between them. */
    static List<Double> thresholds(double[] sorted, int most) {
        double[] values = new double[sorted.length];
        int[] counts = new int[sorted.length];
        int kinds = 0;
        for (double value : sorted) {
            if (kinds == 0 || value != values[kinds - 1]) {
                values[kinds++] = value;
            }
            counts[kinds - 1]++;
        }
        int cuts = Math.min(most, kinds - 1);
        double share = share(Arrays.copyOf(counts, kinds), sorted.length, cuts + 1);
        List<Double> thresholds = new ArrayList<>();
        double below = 0;
        for (int value = 0; thresholds.size() < cuts; value++) {
            below += Math.min(counts[value], share);
            boolean nearest = below + Math.min(counts[value + 1], share) / 2 >= (thresholds.size() + 1) * share;
            if (nearest || kinds - 1 - value == cuts - thresholds.size()) {
                double midway = values[value] / 2 + values[value + 1] / 2;
                thresholds.add(midway < values[value + 1] ? midway : values[value]);
            }
        }
        return thresholds;
    }

    /** The rows in one step, once each value too common for a step has been given one to itself. */
    private static double share(int[] counts, double rows, int steps) {
        Arrays.sort(counts);
        int common = 0;
        double rest = rows;
        while (common < steps - 1 && counts[counts.length - 1 - common] > rest / (steps - common)) {
            rest -= counts[counts.length - 1 - common++];
        }
        return rest / (steps - common);
    }
}
