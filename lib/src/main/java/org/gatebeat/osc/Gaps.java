package org.gatebeat.osc;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Fills the gaps between examples of continuous outputs. A player shows a few poses and expects a glide between them,
 * but gates that saw only the poses would jump. So straight lines between examples are learned too, where they pass
 * through empty space and so contradict nothing.
 */
final class Gaps {
    private static final int TRIES = 3000;

    /** Fewer examples are repeated, lest the lines outweigh them. */
    private static final int LEAST_EXAMPLES = TRIES / 8;

    /** Other examples are looked for among at most this many. */
    private static final int MOST_CHECKED = 1000;

    /** Space is empty if no example's squared distance is under this share of that to the line's nearer end. */
    private static final double CLEARANCE = 0.6;

    private final List<Integer> inputs;

    /** For each input, one over its range. */
    private final double[] scales;

    private Gaps(List<Example> examples, List<Integer> inputs) {
        this.inputs = inputs;
        scales = inputs.stream()
                .map(input -> examples.stream()
                        .mapToDouble(example -> example.input(input))
                        .summaryStatistics())
                .mapToDouble(range -> range.getMax() > range.getMin() ? 1 / (range.getMax() - range.getMin()) : 0)
                .toArray();
    }

    /** The examples, then those on the lines. */
    static List<Example> filled(List<Example> examples, List<Integer> inputs, SplittableRandom random) {
        Gaps gaps = new Gaps(examples, inputs);
        int stride = Math.ceilDiv(examples.size(), MOST_CHECKED);
        List<double[]> checked = new ArrayList<>();
        for (int index = 0; index < examples.size(); index += stride) {
            checked.add(gaps.place(examples.get(index)));
        }
        List<Example> all = new ArrayList<>(examples);
        while (all.size() < LEAST_EXAMPLES) {
            all.addAll(examples);
        }
        for (int attempt = 0; attempt < TRIES; attempt++) {
            Example from = examples.get(random.nextInt(examples.size()));
            Example between = from.towards(examples.get(random.nextInt(examples.size())), random.nextFloat(0.5f));
            double[] place = gaps.place(between);
            double clear = CLEARANCE * squaredDistance(place, gaps.place(from), Double.POSITIVE_INFINITY);
            if (clear > 0 && checked.stream().allMatch(other -> squaredDistance(place, other, clear) >= clear)) {
                all.add(between);
            }
        }
        return all;
    }

    private double[] place(Example example) {
        double[] place = new double[scales.length];
        for (int axis = 0; axis < place.length; axis++) {
            place[axis] = example.input(inputs.get(axis)) * scales[axis];
        }
        return place;
    }

    /** It stops adding at {@code enough}. */
    private static double squaredDistance(double[] a, double[] b, double enough) {
        double sum = 0;
        for (int axis = 0; axis < a.length && sum < enough; axis++) {
            sum += (a[axis] - b[axis]) * (a[axis] - b[axis]);
        }
        return sum;
    }
}
