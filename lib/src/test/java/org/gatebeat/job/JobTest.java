package org.gatebeat.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobTest {
    @Test
    void chunksGetTheSameNumbersOnAnyNumberOfThreads() {
        Job job = Job.seeded(7);
        var expected = IntStream.range(0, 500)
                .mapToObj(chunk -> job.random(chunk).nextLong())
                .toList();
        assertThat(expected).doesNotHaveDuplicates();
        try (Workers workers = new Workers(4)) {
            for (int round = 0; round < 50; round++) {
                assertThat(workers.map(500, chunk -> job.random(chunk).nextLong()))
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void aFailureOnAnyThreadReachesTheCaller() {
        try (Workers workers = new Workers(3)) {
            assertThatThrownBy(() -> workers.run(100, (chunk, _) -> Limits.within("chunk", chunk, 0, 98)))
                    .hasMessage("chunk is 99, but must be from 0 to 98.");
        }
    }

    @Test
    void aBudgetCountsStepsUnlessItIsTimed() {
        assertThat(Job.seeded(0).budget(200).spent(50)).isEqualTo(0.25);
        assertThat(Job.seeded(0).budget(200).allows(200)).isFalse();
        assertThat(Job.seeded(0).withSeconds(1000).budget(200).allows(200)).isTrue();
        assertThat(Job.seeded(0).withSeconds(1e-9).budget(200).allows(0)).isFalse();
    }

    @Test
    void cancellingReachesDerivedJobs() {
        Job job = Job.seeded(0);
        Budget budget = job.withSeconds(1000).share(0.5).chunk(3).budget(10);
        job.cancel();
        assertThat(budget.allows(0)).isFalse();
    }

    @Test
    void workTooLargeForTheHeapIsRefusedWithTheCure() {
        assertThatThrownBy(() -> Limits.requireHeap("This", 1L << 50)).hasMessageContaining("-Xmx");
    }

    @Test
    void aFaultNamesItsFileOnce() {
        assertThat(new BadInputException("a.csv, line 3: bad.").in("a.csv")).hasMessage("a.csv, line 3: bad.");
        assertThat(new BadInputException("bad.").in("a.csv").in("a.csv")).hasMessage("a.csv: bad.");
    }
}
