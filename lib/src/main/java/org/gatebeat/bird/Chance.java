package org.gatebeat.bird;

import java.util.List;
import java.util.random.RandomGenerator;

/** The draws that mutations make. */
record Chance(RandomGenerator random) {
    /** Up to {@code factor} times more or less than {@code middle}. */
    double around(double middle, double factor) {
        return middle * StrictMath.pow(factor, 2 * random.nextDouble() - 1);
    }

    <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
