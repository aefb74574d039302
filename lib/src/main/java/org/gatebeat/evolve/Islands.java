package org.gatebeat.evolve;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.gatebeat.job.Budget;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;

/**
 * Runs several searches side by side on a job's threads. They go in rounds, and between rounds each may be offered the
 * best of its neighbour in a ring. Nothing depends on which thread runs which island, so a seed repeats to the bit.
 *
 * <pre>{@code
 * try (Islands<Tune> islands = new Islands<>(job, 4, index -> new Climber(job.random(index)), byError)) {
 *     Tune best = islands.migratingEvery(10).run("fitting", job.budget(50_000), Tune::isExact, Tune::toString);
 * }
 * }</pre>
 *
 * @param <T> a candidate with its score. It passes between threads, so it must not change.
 */
public final class Islands<T> implements AutoCloseable {
    /** One search, which only one thread uses at a time. */
    public interface Island<T> {
        /**
         * Searches for a round: a stretch counted in steps, best of a few milliseconds.
         *
         * @param spent the share of the budget that is used up, for schedules
         * @return the evaluations made, at least 1
         */
        long advance(double spent);

        /** The best that it has found, or its starting point before the first round. */
        T best();

        /** Offers it the best of its neighbour, which it may take or leave. */
        default void receive(T migrant) {}
    }

    private final Job job;
    private final Workers workers;
    private final List<Island<T>> islands;
    private final Comparator<? super T> bestFirst;
    private int roundsApart;
    private long rounds;
    private long evaluations;

    /**
     * Founds the islands, in parallel.
     *
     * @param founder makes the island with an index, usually from {@code job.random(index)}
     * @param bestFirst puts the better of two candidates first
     */
    public Islands(Job job, int count, IntFunction<? extends Island<T>> founder, Comparator<? super T> bestFirst) {
        Limits.within("The number of islands", count, 1, Integer.MAX_VALUE);
        this.job = job;
        this.bestFirst = bestFirst;
        workers = new Workers(Math.min(count, job.threads()));
        try {
            islands = workers.<Island<T>>map(count, founder::apply);
        } catch (RuntimeException | Error failure) {
            workers.close();
            throw failure;
        }
    }

    /** Sets the rounds between migrations. With 0, as at first, there are none. */
    public Islands<T> migratingEvery(int count) {
        roundsApart = count;
        return this;
    }

    /**
     * Runs rounds until the best is {@code enough} or the budget is spent, and returns it. Another call goes on from
     * there.
     *
     * @param budget counts the evaluations of this call, over all islands
     * @param describe puts the best score into words for the progress display
     */
    public T run(String stage, Budget budget, Predicate<? super T> enough, Function<? super T, String> describe) {
        long before = evaluations;
        T best = best();
        while (!enough.test(best) && budget.allows(evaluations - before)) {
            double spent = budget.spent(evaluations - before);
            for (long made :
                    workers.map(islands.size(), index -> islands.get(index).advance(spent))) {
                evaluations += made;
            }
            if (roundsApart > 0 && ++rounds % roundsApart == 0 && islands.size() > 1) {
                migrate();
            }
            best = best();
            long done = evaluations - before;
            job.report(new Progress(stage, budget.spent(done), done, "evaluations", describe.apply(best)));
        }
        return best;
    }

    /** The best of all islands, and of equals the first. */
    public T best() {
        return bests().stream().min(bestFirst).orElseThrow();
    }

    /** The best of each island. */
    public List<T> bests() {
        return islands.stream().map(Island::best).toList();
    }

    /** The evaluations of all rounds so far. */
    public long evaluations() {
        return evaluations;
    }

    @Override
    public void close() {
        workers.close();
    }

    private void migrate() {
        List<T> migrants = bests();
        workers.run(
                islands.size(), (index, _) -> islands.get(index).receive(migrants.get((index + 1) % migrants.size())));
    }
}
