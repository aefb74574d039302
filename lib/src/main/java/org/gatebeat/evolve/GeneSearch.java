package org.gatebeat.evolve;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;

/**
 * A steady-state genetic algorithm over real and categorical genes, with an island on each of a job's threads.
 *
 * <pre>{@code
 * GeneSearch search = new GeneSearch(List.of(new Gene.Real(-5, 5), new Gene.Choice(3)), () -> genes -> error(genes));
 * double[] best = search.run(job, "fitting", 10_000, found -> found.loss() < 1e-9).genes();
 * }</pre>
 *
 * <p>A child comes of crossover, of a step along the difference between two others, of drawing one gene anew, or of
 * mutation. Each island favours the ways that have lately paid, and its mutations shrink as the budget is spent.
 *
 * @param fitness makes a loss for one island, which may keep buffers. Less is better.
 */
public record GeneSearch(List<Gene> genes, Supplier<ToDoubleFunction<double[]>> fitness) {
    private static final int POPULATION = 12;
    private static final int CHILDREN_A_ROUND = 24;
    private static final int ROUNDS_APART = 8;
    private static final int SHAKEN_GENES = 3;

    /** Reaches are drawn evenly over these decades below a ceiling, which itself falls by {@link #COOLING} decades. */
    private static final double DECADES = 3;

    private static final double COOLING = 1.5;
    private static final double FIRST_REACH = 0.3;

    private static final List<Way> WAYS = List.of(Way.values());
    private static final Comparator<Scored> BEST_FIRST = Comparator.comparingDouble(Scored::loss);

    private enum Way {
        CROSSOVER,
        DIFFERENCE,
        REDRAW,
        NUDGE,
        SHAKE
    }

    /** A genome with its loss. */
    public static final class Scored {
        private final double[] genes;
        private final double loss;

        private Scored(double[] genes, double loss) {
            this.genes = genes;
            this.loss = loss;
        }

        public double[] genes() {
            return genes.clone();
        }

        public double loss() {
            return loss;
        }
    }

    public GeneSearch {
        genes = List.copyOf(genes);
        Limits.within("The number of genes", genes.size(), 1, Integer.MAX_VALUE);
    }

    /**
     * Searches from random genomes until the best is {@code enough} or the budget is spent.
     *
     * @param evaluations the budget of a job with no deadline
     * @param enough is asked of the best before each round
     */
    public Scored run(Job job, String stage, long evaluations, Predicate<Scored> enough) {
        try (Islands<Scored> islands =
                new Islands<>(job, job.threads(), index -> new Population(job, job.random(index)), BEST_FIRST)) {
            return islands.migratingEvery(ROUNDS_APART)
                    .run(
                            stage,
                            job.budget(evaluations),
                            enough,
                            best -> String.format(Locale.ROOT, "loss %.4g", best.loss));
        }
    }

    private final class Population implements Islands.Island<Scored> {
        private final Job job;
        private final RandomGenerator random;
        private final ToDoubleFunction<double[]> loss = fitness.get();
        private final Roulette ways = new Roulette(WAYS.size());
        /** The best first. */
        private final Scored[] members = new Scored[POPULATION];

        Population(Job job, RandomGenerator random) {
            this.job = job;
            this.random = random;
            Arrays.setAll(
                    members,
                    index -> index > 0 && job.isOver()
                            ? members[0]
                            : scored(genes.stream()
                                    .mapToDouble(gene -> gene.draw(random))
                                    .toArray()));
            Arrays.sort(members, BEST_FIRST);
        }

        @Override
        public long advance(double spent) {
            for (int count = 0; count < CHILDREN_A_ROUND && !job.isOver(); count++) {
                int way = ways.spin(random);
                Scored parent = pick();
                Scored child = scored(breed(WAYS.get(way), parent.genes(), spent));
                ways.reward(way, (parent.loss - child.loss) / Math.max(Math.abs(parent.loss), Double.MIN_NORMAL), 1);
                receive(child);
            }
            return CHILDREN_A_ROUND;
        }

        @Override
        public Scored best() {
            return members[0];
        }

        /** It takes the place of the worst, unless it is a twin of a member. */
        @Override
        public void receive(Scored child) {
            int place = POPULATION;
            while (place > 0 && child.loss < members[place - 1].loss) {
                place--;
            }
            if (place < POPULATION && (place == 0 || child.loss > members[place - 1].loss)) {
                System.arraycopy(members, place, members, place + 1, POPULATION - 1 - place);
                members[place] = child;
            }
        }

        private double[] breed(Way way, double[] child, double spent) {
            double reach = FIRST_REACH * StrictMath.pow(10, -COOLING * spent - DECADES * random.nextDouble());
            int locus = random.nextInt(child.length);
            int run = 1 + random.nextInt(child.length - locus);
            switch (way) {
                case CROSSOVER -> System.arraycopy(pick().genes, locus, child, locus, run);
                case DIFFERENCE -> {
                    double[] from = members[random.nextInt(POPULATION)].genes;
                    double[] to = pick().genes;
                    double stride = 2 * random.nextDouble();
                    for (int index = 0; index < child.length; index++) {
                        if (genes.get(index) instanceof Gene.Real real) {
                            child[index] = real.clamp(child[index] + stride * (to[index] - from[index]));
                        }
                    }
                }
                case REDRAW -> child[locus] = genes.get(locus).draw(random);
                case NUDGE -> child[locus] = genes.get(locus).mutate(child[locus], reach, random);
                case SHAKE -> {
                    for (int count = 0; count < SHAKEN_GENES; count++) {
                        int index = random.nextInt(child.length);
                        child[index] = genes.get(index).mutate(child[index], reach, random);
                    }
                }
            }
            return child;
        }

        /** The better of two. */
        private Scored pick() {
            int first = random.nextInt(POPULATION);
            return members[Math.min(first, random.nextInt(POPULATION))];
        }

        private Scored scored(double[] genome) {
            return new Scored(genome, loss.applyAsDouble(genome));
        }
    }
}
