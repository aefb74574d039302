package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.gatebeat.evolve.Descent;
import org.gatebeat.evolve.Roulette;
import org.gatebeat.job.Job;

/**
 * A line of mutants of one syllable. Each is refined, and replaces its parent if it gains more than its numbers cost.
 */
final class Lineage {
    static final List<Mutation> MUTATIONS = List.of(Mutation.values());

    /**
     * Mutations that change what a syllable is made of. Their mutants start far behind a parent that is well worn in.
     */
    private static final List<Mutation> BOLD = List.of(
            Mutation.RETRACK,
            Mutation.RETRACK,
            Mutation.RETRACK,
            Mutation.SPLICE,
            Mutation.SPLICE,
            Mutation.ADD_NOISE,
            Mutation.ADD_NOISE,
            Mutation.ROUGHEN,
            Mutation.VIBRATO,
            Mutation.HARMONICS);

    /** What wears such a mutant in. */
    private static final List<Mutation> SETTLING =
            List.of(Mutation.PRUNE, Mutation.REDRAW, Mutation.REFINE, Mutation.PRUNE, Mutation.REDRAW, Mutation.GROW);

    private static final Descent.Goal FIRST_LOOK = Descent.Goal.of(10);
    private static final int LONGEST_VENTURE = 18;

    /** Progress of less than this share of a number's price is not worth going on for. */
    private static final double TRIFLE = 0.15;

    /** What a mutation costs even if it does not apply, in samples scored. */
    private static final long OVERHEAD = 1000;

    /** Of the mutation at this place among {@link #MUTATIONS}. */
    record Attempt(int choice, double gain, long work) {}

    final List<Attempt> attempts = new ArrayList<>();
    Workbench.Trial best;
    /** A variant that lost, to cross with. */
    Syllable rival;

    private final Workbench bench;
    private final Prices prices;
    private final Mutator mutator;
    private final RandomGenerator random;
    private final int mostParameters;
    private final double heat;

    /** The heat falls from 1 at the start of the search to 0 at its end. */
    Lineage(Workbench bench, Draft.Slot slot, int mostParameters, double heat, RandomGenerator random) {
        this.bench = bench;
        this.mostParameters = mostParameters;
        this.heat = heat;
        this.random = random;
        prices = bench.prices();
        mutator = new Mutator(bench, random);
        best = bench.score(slot.syllable);
        rival = slot.rival;
    }

    /** Tries mutations one by one, until this much work is done. */
    void climb(Roulette mutations, long work, Job job) {
        for (long end = bench.work + work; bench.work < end && !job.isOver(); ) {
            long before = bench.work;
            int choice = mutations.spin(random);
            Workbench.Trial child = step(best, MUTATIONS.get(choice));
            attempts.add(new Attempt(choice, best.cost(prices) - child.cost(prices), bench.work - before));
            best = child;
        }
    }

    /** Tries bold mutants, each of which lives for as long as it is catching up. */
    void venture(long work, Job job) {
        for (long end = bench.work + work; bench.work < end && !job.isOver(); ) {
            Mutation bold = BOLD.get(random.nextInt(BOLD.size()));
            Optional<Syllable> mutant = mutant(bold, best.syllable());
            if (mutant.isPresent()) {
                Workbench.Trial challenger = settled(bench.refine(mutant.get(), FIRST_LOOK), job);
                boolean wins = challenger.cost(prices) < best.cost(prices);
                rival = wins ? best.syllable() : challenger.syllable();
                best = wins ? challenger : best;
            }
        }
    }

    private Workbench.Trial settled(Workbench.Trial fresh, Job job) {
        Workbench.Trial challenger = fresh;
        double earlier = fresh.cost(prices);
        for (int step = 1; step <= LONGEST_VENTURE && !job.isOver(); step++) {
            challenger = step(challenger, SETTLING.get((step - 1) % SETTLING.size()));
            if (step % 3 == 0) {
                double behind = challenger.cost(prices) - best.cost(prices);
                if (behind < 0 || behind > 2 * (earlier - challenger.cost(prices))) {
                    break;
                }
                earlier = challenger.cost(prices);
            }
        }
        return challenger;
    }

    /** The better of a parent and its mutant. */
    private Workbench.Trial step(Workbench.Trial parent, Mutation mutation) {
        return mutant(mutation, parent.syllable())
                .map(child -> {
                    double bar = parent.cost(prices) - prices.perNumber() * child.parameters();
                    return bench.refine(
                            child, new Descent.Goal(mutation.evaluations, bar, TRIFLE * prices.perNumber()));
                })
                .filter(child -> child.cost(prices) < parent.cost(prices))
                .filter(child -> !child.syllable().isEmpty()
                        || child.loss() < parent.loss() + Thinning.LEAN_NUMBERS * prices.perNumber())
                .orElse(parent);
    }

    private Optional<Syllable> mutant(Mutation mutation, Syllable parent) {
        bench.work += OVERHEAD;
        return mutator.mutate(mutation, parent, rival, heat).filter(child -> child.parameters() <= mostParameters);
    }
}
