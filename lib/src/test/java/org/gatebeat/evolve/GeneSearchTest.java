package org.gatebeat.evolve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.gatebeat.job.Job;
import org.junit.jupiter.api.Test;

class GeneSearchTest {
    /** Rosenbrock's valley, whose least value is 0 at (1, 1). */
    private static double valley(double x, double y) {
        return (1 - x) * (1 - x) + 100 * (y - x * x) * (y - x * x);
    }

    @Test
    void realAndCategoricalGenesAreFoundTogetherAndASeedRepeats() {
        GeneSearch search = new GeneSearch(
                List.of(new Gene.Real(-2, 2), new Gene.Choice(9), new Gene.Real(-2, 2)),
                () -> genes -> valley(genes[0], genes[2]) + (genes[1] == 6 ? 0 : 1));
        Job job = Job.seeded(1).withThreads(2);
        double[] best =
                search.run(job, "", 40_000, found -> found.loss() < 1e-9).genes();
        assertThat(best).containsExactly(new double[] {1, 6, 1}, within(0.01));
        assertThat(search.run(job, "", 40_000, found -> found.loss() < 1e-9).genes())
                .isEqualTo(best);
    }

    @Test
    void descentFollowsTheValleyAndLeavesAHeldGeneAlone() {
        double[] genes = {-1.2, 1, 5};
        Descent.Objective objective = (at, slopes) -> {
            slopes[0] = -2 * (1 - at[0]) - 400 * at[0] * (at[1] - at[0] * at[0]);
            slopes[1] = 200 * (at[1] - at[0] * at[0]);
            slopes[2] = 1;
            return valley(at[0], at[1]) + at[2];
        };
        Descent.minimise(objective, genes, new double[] {1e-3, 5e-3, 0}, Descent.Goal.of(120), Job.seeded(1));
        assertThat(genes).containsExactly(new double[] {1, 1, 5}, within(1e-4));
    }

    @Test
    void aJobThatIsOverGetsOneEvaluation() {
        Job job = Job.seeded(1).withThreads(1);
        job.cancel();
        AtomicInteger made = new AtomicInteger();
        new GeneSearch(List.of(new Gene.Real(0, 1)), () -> _ -> made.incrementAndGet()).run(job, "", 1000, _ -> false);
        Descent.Objective slope = (at, slopes) -> {
            slopes[0] = 1;
            return at[0] - made.incrementAndGet();
        };
        Descent.minimise(slope, new double[1], new double[] {1}, Descent.Goal.of(1000), job);
        assertThat(made).hasValue(2);
    }

    @Test
    void theRouletteFavoursWhatPaysAndStarvesNothing() {
        Roulette roulette = new Roulette(4);
        IntStream.range(0, 4).forEach(choice -> roulette.reward(choice, choice == 2 ? 1 : 0, 1));
        SplittableRandom random = new SplittableRandom(1);
        int[] counts = new int[4];
        IntStream.range(0, 1000).forEach(_ -> counts[roulette.spin(random)]++);
        assertThat(counts[2]).isBetween(650, 750);
        assertThat(IntStream.of(counts).min().orElseThrow()).isGreaterThan(60);
    }
}
