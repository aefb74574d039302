package org.gatebeat.evolve;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * Shares effort among choices, such as kinds of mutation, by what each has lately gained for its cost. None is ever
 * starved. Any threads may spin it at once, while none rewards it.
 */
public final class Roulette {
    /** How much of a choice's record is left after each new trial of it. */
    private static final double MEMORY = 0.96;

    /** The share of effort that is spread evenly. */
    private static final double EVEN_SHARE = 0.4;

    private final double[] gains;
    private final double[] costs;
    private final double[] trials;

    public Roulette(int choices) {
        gains = new double[choices];
        costs = new double[choices];
        trials = new double[choices];
    }

    /** An index, drawn in proportion to its weight, which is not negative. With no weight at all it is the last. */
    public static int draw(double[] weights, RandomGenerator random) {
        double left = random.nextDouble() * Arrays.stream(weights).sum();
        for (int index = 0; index < weights.length; index++) {
            left -= weights[index];
            if (left < 0) {
                return index;
            }
        }
        return weights.length - 1;
    }

    /** A choice. Those that were never tried count as the best. */
    public int spin(RandomGenerator random) {
        double[] yields = new double[gains.length];
        Arrays.setAll(yields, choice -> costs[choice] > 0 ? gains[choice] / costs[choice] : 0);
        double best = Math.max(Arrays.stream(yields).max().orElseThrow(), Double.MIN_NORMAL);
        Arrays.setAll(yields, choice -> trials[choice] == 0 ? 1 : yields[choice] / best);
        double even = Math.max(1, Arrays.stream(yields).sum()) * EVEN_SHARE / (1 - EVEN_SHARE) / yields.length;
        Arrays.setAll(yields, choice -> yields[choice] + even);
        return draw(yields, random);
    }

    /** Records a trial of a choice. A gain below zero counts as none. */
    public void reward(int choice, double gain, double cost) {
        gains[choice] = MEMORY * gains[choice] + Math.max(0, gain);
        costs[choice] = MEMORY * costs[choice] + cost;
        trials[choice]++;
    }
}
