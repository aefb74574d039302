package org.gatebeat.gradient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LstmTest {
    private static final LstmShape SHAPE = new LstmShape(List.of(4), List.of(4), 16, 16, 1);
    private static final Lstm FRESH = Lstm.random(SHAPE, Map.of("notes", "C D \"É\" F", "kind", "mine"), 1);
    private static final LstmOptions OPTIONS =
            LstmOptions.of(150).withBatch(16).withUnroll(8).withLearningRate(0.03);
    private static final Pieces NONE = Pieces.of(List.of());

    @TempDir
    Path folder;

    /** Random tokens, each to be recalled {@code delay} steps later. With no delay the targets are random too. */
    private static Pieces echoes(int count, int delay, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return Pieces.of(IntStream.range(0, count)
                .mapToObj(_ -> {
                    int[] tokens = random.ints(20, 0, 4).toArray();
                    Piece.Builder piece = Piece.builder(SHAPE);
                    for (int step = 0; step < tokens.length; step++) {
                        piece.step(tokens[step]);
                        if (step >= delay) {
                            piece.target(0, delay == 0 ? random.nextInt(4) : tokens[step - delay]);
                        }
                    }
                    return piece.build();
                })
                .toList());
    }

    private static Job job() {
        return Job.seeded(4).withThreads(2);
    }

    @Test
    void learnsToRememberAndGoesOnFromItsFile() {
        Pieces validation = echoes(10, 2, 2);
        Lstm model = LstmTraining.run(FRESH, echoes(200, 2, 1), validation, OPTIONS, job())
                .model();
        double loss = model.loss(validation, job()).perTarget();
        assertThat(loss).isLessThan(0.1);

        Path file = folder.resolve("model.safetensors");
        model.write(file);
        assertThat(Lstm.read(file).loss(validation, job()).perTarget()).isEqualTo(loss);
        model.writeCompact(file);
        Lstm compact = Lstm.read(file);
        assertThat(compact.metadata()).isEqualTo(FRESH.metadata());
        assertThat(compact.loss(validation, job()).perTarget()).isCloseTo(loss, within(1e-3));
        TrainedLstm further =
                LstmTraining.run(compact, echoes(200, 2, 3), validation, OPTIONS.withLearningRate(0.003), job());
        assertThat(further.curve().getFirst().training()).isLessThan(0.2);
        assertThat(further.model().loss(validation, job()).perTarget()).isLessThan(loss);

        LstmSampler sampler = model.sampler();
        sampler.prime(Piece.builder(SHAPE).step(0).step(3).step(1).step(2).build());
        assertThat(sampler.draw(0, new Sampling(0, 1), new SplittableRandom(0))).isEqualTo(3);
        assertThat(sampler.draw(0, Sampling.PLAIN, BitSet.valueOf(new long[] {2}), new SplittableRandom(0)))
                .isEqualTo(1);
    }

    @Test
    void stopsEarlyOnNoiseAndKeepsItsBestStateUnlessThereIsNoValidation() {
        Pieces validation = echoes(10, 0, 2);
        TrainedLstm stopped = LstmTraining.run(FRESH, echoes(4, 0, 1), validation, OPTIONS.withPatience(2), job());
        assertThat(stopped.steps()).isLessThan(150 * 16 * 8 / 2);
        assertThat(stopped.model().loss(validation, job()).perTarget())
                .isCloseTo(Arrays.stream(stopped.validationLosses()).min().orElseThrow(), within(1e-5));
        TrainedLstm overfitted = LstmTraining.run(FRESH, echoes(4, 0, 1), NONE, OPTIONS, job());
        assertThat(overfitted.curve().getLast().training()).isLessThan(0.3);
        assertThat(overfitted.curve().getLast().validation()).isNaN();
    }

    @Test
    void validationPiecesWithNoTargetCountAsNone() {
        Pieces blank = Pieces.of(List.of(Piece.builder(SHAPE).step(1).step(2).build()));
        LstmOptions brief = OPTIONS.withBatches(10).withClip(0.5);
        assertThat(LstmTraining.run(FRESH, echoes(4, 1, 1), blank, brief, job()).model().parameters.values)
                .isEqualTo(LstmTraining.run(FRESH, echoes(4, 1, 1), NONE, brief, job())
                        .model()
                        .parameters
                        .values);
        assertThatThrownBy(() -> FRESH.sampler().probabilities(1)).hasMessageContaining("no head 1");
    }

    @Test
    void aResumedRunEndsExactlyAsAnUnbrokenOne() {
        Pieces pieces = echoes(9, 1, 1);
        LstmOptions options = OPTIONS.withDropout(0.2);
        TrainedLstm unbroken = LstmTraining.run(FRESH, pieces, echoes(3, 1, 2), options, job());

        Path file = folder.resolve("checkpoint");
        Job broken = job();
        AtomicInteger visits = new AtomicInteger();
        Pieces cancelling = new Pieces() {
            @Override
            public int count() {
                return pieces.count();
            }

            @Override
            public Piece get(int index, SplittableRandom chance) {
                if (visits.incrementAndGet() == 300) {
                    broken.cancel();
                }
                return pieces.get(index, chance);
            }
        };
        LstmTraining.run(
                FRESH, cancelling, echoes(3, 1, 2), options.withCheckpoint(new Checkpoint(file, false), "a"), broken);
        assertThatThrownBy(() -> Lstm.read(file)).hasMessageContaining("not a trained model");
        Checkpoint resume = new Checkpoint(file, true);
        assertThatThrownBy(() -> LstmTraining.run(FRESH, pieces, NONE, options.withCheckpoint(resume, "b"), job()))
                .hasMessageContaining("the data changed");
        TrainedLstm resumed =
                LstmTraining.run(FRESH, pieces, echoes(3, 1, 2), options.withCheckpoint(resume, "a"), job());
        assertThat(resumed.steps()).isBetween(1L, unbroken.steps() - 1);
        assertThat(resumed.curve()).isEqualTo(unbroken.curve());
        assertThat(resumed.model().parameters.values).isEqualTo(unbroken.model().parameters.values);
    }

    @Test
    void aDamagedFileIsRefusedByNameOrReadsTheSame() throws IOException {
        Path file = folder.resolve("model.safetensors");
        FRESH.write(file);
        byte[] whole = Files.readAllBytes(file);
        SplittableRandom random = new SplittableRandom(8);
        for (int trial = 0; trial < 200; trial++) {
            byte[] bytes = Arrays.copyOf(whole, trial % 4 == 0 ? random.nextInt(1, whole.length) : whole.length);
            bytes[random.nextInt(Math.min(bytes.length, 1200))] ^= (byte) (1 << random.nextInt(8));
            Files.write(file, bytes);
            try {
                assertThat(Lstm.read(file).parameters.values).isEqualTo(FRESH.parameters.values);
            } catch (BadInputException refusal) {
                assertThat(refusal).hasMessageStartingWith(file.toString());
            }
        }
    }

    @Test
    void temperatureAndTopPReshapeTheDraws() {
        float[] weights = {1, 0, 6, 3};
        assertThat(shares(Sampling.PLAIN, weights)).containsExactly(new double[] {0.1, 0, 0.6, 0.3}, within(0.015));
        assertThat(shares(new Sampling(1, 0.8), weights))
                .containsExactly(new double[] {0, 0, 2 / 3.0, 1 / 3.0}, within(0.015));
        assertThat(shares(new Sampling(0.5, 1), weights))
                .containsExactly(new double[] {1 / 46.0, 0, 36 / 46.0, 9 / 46.0}, within(0.015));
        assertThat(shares(new Sampling(1e-9, 1), weights)[2]).isCloseTo(1, within(1e-9));
    }

    @Test
    void holdsOutWholePiecesAndLeavesOneToLearnFrom() {
        List<Integer> items = IntStream.range(0, 25).boxed().toList();
        Holdout<Integer> split = Holdout.of(items, 0.1, 1);
        assertThat(split.validation()).hasSize(3).doesNotContainAnyElementsOf(split.training());
        assertThat(split.training()).hasSize(22).isSorted();
        assertThat(Holdout.of(List.of(7), 0.5, 1).training()).containsExactly(7);
    }

    private static double[] shares(Sampling sampling, float[] weights) {
        double[] shares = new double[weights.length];
        SplittableRandom random = new SplittableRandom(1);
        for (int draw = 0; draw < 10_000; draw++) {
            shares[sampling.draw(weights, random)] += 1e-4;
        }
        return shares;
    }
}
