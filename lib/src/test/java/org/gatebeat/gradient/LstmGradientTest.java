package org.gatebeat.gradient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.job.Job;
import org.gatebeat.job.Workers;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("kernel")
class LstmGradientTest {
    private static final int LANES = 17;

    /** Enough for the way back to take two stretches on each thread. */
    private static final int STEPS = 35;

    private final SplittableRandom random = new SplittableRandom(5);

    /** A small vocabulary goes through the lookup table, and a large one does not. */
    @ParameterizedTest
    @CsvSource({"5, 0", "600, 0.3"})
    void slopesMatchFiniteDifferences(int tokens, double dropped) {
        LstmShape shape = new LstmShape(List.of(tokens, 3), List.of(7, 19), 32, 16, 2);
        LstmParameters parameters = LstmParameters.random(shape, random);
        assertThat(new LstmWeights(parameters, LANES * STEPS, true).table.isPresent())
                .isEqualTo(tokens == 5);
        Pieces pieces = Pieces.of(IntStream.range(0, 30)
                .mapToObj(_ -> piece(shape, 1 + random.nextInt(7)))
                .toList());
        Dropout dropout = new Dropout(dropped, shape.hidden(), random);
        try (Workers workers = new Workers(2)) {
            LstmGradient gradient = new LstmGradient(parameters, LANES, STEPS, workers);
            loss(gradient, pieces, shape, dropout);
            float[] slopes = gradient.slopes().clone();
            List<Matrix> matrices = new ArrayList<>(List.of(parameters.embeddings));
            parameters.layers.forEach(
                    layer -> matrices.addAll(List.of(layer.input(), layer.recurrent(), layer.bias())));
            parameters.heads.forEach(head -> matrices.addAll(List.of(head.weights(), head.bias())));
            for (Matrix matrix : matrices) {
                float[] direction = new float[parameters.values.length];
                double expected = 0;
                for (int at = matrix.offset(); at < matrix.at(matrix.rows()); at++) {
                    direction[at] = random.nextFloat(-0.004f, 0.004f) + Math.signum(slopes[at]) * 0.002f;
                    expected += (double) direction[at] * slopes[at];
                }
                move(parameters, direction, 1);
                double above = loss(gradient, pieces, shape, dropout);
                move(parameters, direction, -2);
                double below = loss(gradient, pieces, shape, dropout);
                move(parameters, direction, 1);
                assertThat((above - below) / 2 / expected).isCloseTo(1, within(0.01));
            }
        }
    }

    @Test
    void samplerAndScorerAgree() {
        LstmShape shape = new LstmShape(List.of(9, 3), List.of(7, 70), 16, 48, 2);
        Lstm model = Lstm.random(shape, Map.of(), 1);
        List<Piece> pieces =
                IntStream.range(0, 40).mapToObj(length -> piece(shape, length)).toList();
        double nats = 0;
        for (Piece piece : pieces) {
            LstmSampler sampler = model.sampler();
            for (int step = 0; step < piece.length(); step++) {
                sampler.feed(piece.input(step, 0), piece.input(step, 1));
                sampler = step == 3 ? sampler.copy() : sampler;
                for (int head = 0; head < 2; head++) {
                    BitSet mask = piece.mask(step, head);
                    float[] shares = mask == null ? sampler.probabilities(head) : sampler.probabilities(head, mask);
                    nats -= piece.target(step, head) == Piece.ABSENT ? 0 : Math.log(shares[piece.target(step, head)]);
                }
            }
        }
        assertThat(model.loss(Pieces.of(pieces), Job.seeded(0).withThreads(2)).total())
                .isCloseTo(nats, within(0.01));
    }

    @Test
    void aSamplerOnSeveralThreadsGivesTheSameBits() {
        Lstm model = Lstm.random(new LstmShape(List.of(9, 3), List.of(7, 1030), 16, 272, 1), Map.of(), 1);
        Piece piece = piece(model.shape(), 3);
        try (Workers workers = new Workers(3)) {
            LstmSampler alone = model.sampler();
            LstmSampler shared = model.sampler(workers);
            alone.prime(piece);
            shared.prime(piece);
            assertThat(shared.probabilities(1)).isEqualTo(alone.probabilities(1));
        }
    }

    @Test
    void gatesAndSoftmaxMatchTheirDefinitions() {
        LstmKernel kernel = new LstmKernel(16);
        for (float x = -50; x < 50; x += 0.37f) {
            Matrix gates = Matrix.zeros(1, 64);
            Arrays.fill(gates.values(), x);
            Matrix cells = Matrix.zeros(1, 16);
            kernel.forward(gates, cells, cells, Matrix.zeros(1, 16));
            assertThat((double) gates.values()[gates.offset()])
                    .isCloseTo(1 / (1 + Math.exp(-x)), within(2e-6))
                    .isBetween(0.0, 1.0);
            assertThat((double) gates.values()[gates.offset() + 32]).isCloseTo(Math.tanh(x), within(2e-6));

            Matrix logits = Matrix.zeros(1, 16);
            logits.values()[logits.offset()] = x;
            assertThat(RowKernel.softmax(logits, 0, 2, null)).isCloseTo(Math.log1p(Math.exp(x)), within(1e-5));
            assertThat((double) logits.values()[logits.offset()]).isCloseTo(1 / (1 + Math.exp(-x)), within(1e-6));
        }
    }

    private static double loss(LstmGradient gradient, Pieces pieces, LstmShape shape, Dropout dropout) {
        gradient.state.clear();
        return gradient.add(new Lanes(LANES, pieces, shape, Job.seeded(2))::advance, dropout, 9)
                .total();
    }

    private static void move(LstmParameters parameters, float[] direction, float times) {
        for (int at = 0; at < direction.length; at++) {
            parameters.values[at] += times * direction[at];
        }
    }

    /** Random steps, with some inputs absent, some heads absent and some masked. */
    private Piece piece(LstmShape shape, int length) {
        Piece.Builder piece = Piece.builder(shape);
        for (int step = 0; step < length; step++) {
            piece.step(shape.fields().stream()
                    .mapToInt(size -> random.nextInt(-1, size))
                    .toArray());
            if (random.nextInt(4) > 0) {
                piece.target(0, random.nextInt(shape.heads().get(0)));
            }
            if (random.nextBoolean()) {
                int token = random.nextInt(shape.heads().get(1));
                BitSet allowed = BitSet.valueOf(new long[] {random.nextLong()});
                allowed.set(token);
                piece.target(1, token, allowed);
            }
        }
        return piece.build();
    }
}
