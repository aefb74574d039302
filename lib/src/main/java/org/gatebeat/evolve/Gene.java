package org.gatebeat.evolve;

import java.util.random.RandomGenerator;

/** The values that one place of a genome may take. */
public sealed interface Gene {
    /** Any of its values, each as likely as another. */
    double draw(RandomGenerator random);

    /** A value near {@code value}: for a real gene, about {@code reach} of its range away. */
    double mutate(double value, double reach, RandomGenerator random);

    /** Any number in a range. */
    record Real(double least, double most) implements Gene {
        @Override
        public double draw(RandomGenerator random) {
            return least + (most - least) * random.nextDouble();
        }

        @Override
        public double mutate(double value, double reach, RandomGenerator random) {
            return clamp(value + reach * (most - least) * random.nextGaussian());
        }

        double clamp(double value) {
            return Math.clamp(value, least, most);
        }
    }

    /** One of {@code count} categories, numbered from 0, of which none is nearer to another than the rest. */
    record Choice(int count) implements Gene {
        @Override
        public double draw(RandomGenerator random) {
            return random.nextInt(count);
        }

        @Override
        public double mutate(double value, double reach, RandomGenerator random) {
            return draw(random);
        }
    }
}
