package org.gatebeat.gradient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingTest {
    private static final Examples PARITY = new Examples() {
        @Override
        public int count() {
            return 50;
        }

        @Override
        public void read(int example, long chance, long[] words) {
            words[0] = example ^ (chance & 64);
        }

        @Override
        public void toSlopes(int example, float[] sums) {
            sums[0] -= Integer.bitCount(example) % 2 * 3;
        }
    };

    @TempDir
    Path folder;

    /** Trains, cancelling at the given judgement if there is one, and returns the result. */
    private Netlist train(String data, boolean resume, int cancelAt) {
        Job job = Job.seeded(3);
        AtomicInteger judged = new AtomicInteger();
        NetworkShape shape = new NetworkShape(7, List.of(12, 4), 1, 1, true);
        try (LogicNetwork network = new LogicNetwork(shape, new Schedule(16, 0.05, 0.5, true), PARITY, job)) {
            Training.Judge judge = Training.Judge.keepingLast(
                            () -> {
                                if (judged.incrementAndGet() == cancelAt) {
                                    job.cancel();
                                }
                                return network.harden().hashCode();
                            },
                            String::valueOf)
                    .keepingBest(Integer.MAX_VALUE, 1);
            new Training(network, judge, Optional.of(new Checkpoint(checkpoint(), resume)), Map.of("data", data), job)
                    .run(333);
            return network.harden();
        }
    }

    private Path checkpoint() {
        return folder.resolve("state.safetensors");
    }

    @Test
    void aResumedRunEndsExactlyAsAnUnbrokenOne() {
        Netlist unbroken = train("a", false, 0);
        byte[] finalState = SafeFiles.read(checkpoint(), 1 << 20);
        train("a", false, 17);
        assertThat(new SafetensorsFile(checkpoint()).metadata()).containsEntry("step", "114");
        assertThat(train("a", true, 0)).isEqualTo(unbroken);
        assertThat(checkpoint()).hasBinaryContent(finalState);
    }

    @Test
    void resumingRefusesOtherDataOrNoCheckpoint() {
        assertThatThrownBy(() -> train("a", true, 0)).hasMessageContaining("no checkpoint");
        train("a", false, 3);
        assertThatThrownBy(() -> train("b", true, 0)).hasMessageContaining("the data changed from a to b");
    }

    @Test
    void aDamagedCheckpointIsRefusedByName() throws IOException {
        train("a", false, 3);
        byte[] whole = Files.readAllBytes(checkpoint());
        SplittableRandom random = new SplittableRandom(8);
        for (int trial = 0; trial < 100; trial++) {
            byte[] damaged = trial % 2 == 0 ? Arrays.copyOf(whole, random.nextInt(whole.length)) : whole.clone();
            if (trial % 2 == 1) {
                damaged[whole.length - 1 - random.nextInt(whole.length / 2)] ^= 4;
            }
            Files.write(checkpoint(), damaged);
            assertThatThrownBy(() -> train("a", true, 0))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("state.safetensors");
        }
    }

    @Test
    void patienceEndsARunThatStopsGaining() {
        Job job = Job.seeded(3);
        try (LogicNetwork network = new LogicNetwork(
                new NetworkShape(7, List.of(4), 1, 1, false), new Schedule(16, 0.05, 0.5, false), PARITY, job)) {
            Training.Judge judge =
                    Training.Judge.keepingLast(() -> 0, String::valueOf).keepingBest(4, 0);
            assertThat(new Training(network, judge, Optional.empty(), Map.of(), job)
                            .run(500)
                            .curve())
                    .hasSize(5);
        }
    }
}
