package org.gatebeat.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.job.Job;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainerTest {
    @TempDir
    Path folder;

    private final SplittableRandom random = new SplittableRandom(7);

    private Path table(String name, String header, int rows, IntFunction<String> row) throws IOException {
        return Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(row))
                        .toList());
    }

    @Test
    void solvesTheFirstMonkProblemAndRepeatsForASeed() {
        Dataset data = Dataset.read(Outside.data("tables/monk/monks-1.train"), DataOptions.DEFAULT.withLabel("1"));
        Dataset test = data.readAlike(Outside.data("tables/monk/monks-1.test"), Optional.empty());
        Trained trained = Trainer.train(data, new TrainOptions().gates(200), Job.seeded(1));
        assertThat(Assessment.of(trained.circuit(), test).score()).isEqualTo(1);
        assertThat(trained.gatesBefore()).isBetween(trained.circuit().gateCount(), 200);
        assertThat(Trainer.train(data, new TrainOptions().gates(200), Job.seeded(1))
                        .circuit())
                .isEqualTo(trained.circuit());
    }

    @Test
    void regressesSeveralNumbersAndReportsWhatPredictFinds() throws IOException {
        IntFunction<String> row = _ -> {
            double x = random.nextDouble();
            double y = random.nextDouble();
            return x + "," + y + "," + (440 + 300 * x * y) + "," + Math.sin(5 * x) / 100;
        };
        Dataset data = Dataset.read(
                table("a.csv", "x,y,pitch,gain", 1500, row), DataOptions.DEFAULT.withLabel("pitch", "gain"));
        Path testFile = table("b.csv", "x,y,pitch,gain", 300, row);
        Trained trained = Trainer.train(data, new TrainOptions().gates(900), Job.seeded(1));
        Assessment test = Assessment.of(trained.circuit(), data.readAlike(testFile, Optional.empty()));
        assertThat(test.score()).isGreaterThan(0.95);
        Predictor.Summary summary = new Predictor(trained.circuit())
                .predict(testFile, DataOptions.DEFAULT, folder.resolve("p.csv"), false, Job.seeded(1));
        assertThat(summary.rmse().orElseThrow() / test.rmse()).isBetween(0.999999, 1.000001);
    }

    @Test
    void aWindowTellsAShakeFromASwayWhereOneRowCannot() throws IOException {
        Path file = table("s.csv", "take,x,gesture", 4000, row -> {
            boolean shake = row / 100 % 2 == 0;
            return "t" + row / 100 + "," + Math.sin(row * (shake ? 2.1 : 0.23)) + "," + (shake ? "shake" : "sway");
        });
        double[] scores = IntStream.of(1, 4)
                .mapToObj(window ->
                        Dataset.read(file, DataOptions.DEFAULT.withTake("take").withWindow(window)))
                .mapToDouble(data -> Trainer.train(
                                data, new TrainOptions().gates(200).epochs(30), Job.seeded(1))
                        .validation()
                        .orElseThrow()
                        .score())
                .toArray();
        assertThat(scores[0]).isLessThan(0.65);
        assertThat(scores[1]).isGreaterThan(0.95);
    }

    @Test
    void streamsSplitByTakeOrByBlocksThatShareNoRow() throws IOException {
        Path file = table(
                "s.csv",
                "take,x,label",
                3000,
                row -> row / 150 + "," + random.nextDouble() + "," + (row / 150 % 2 == 0 ? "a" : "b"));
        Dataset takes = Dataset.read(file, DataOptions.DEFAULT.withTake("take").withWindow(5));
        Split byTake = Split.holdOut(takes, 0, 0.2, random);
        assertThat(byTake.validation).hasSize(600);
        assertThat(Arrays.stream(byTake.training).map(takes::take))
                .doesNotContainAnyElementsOf(Arrays.stream(byTake.validation)
                        .map(takes::take)
                        .boxed()
                        .toList());

        Split byBlock = Split.holdOut(
                Dataset.read(file, DataOptions.DEFAULT.withIgnore("take").withWindow(5)), 0, 0.2, random);
        assertThat(byBlock.validation).hasSizeBetween(450, 700);
        assertThat(seen(byBlock.training, 5).intersects(seen(byBlock.validation, 5)))
                .isFalse();
    }

    @Test
    void impossibleRequestsAreRefusedWithTheCure() throws IOException {
        Dataset data =
                Dataset.read(table("a.csv", "x,label", 30, row -> row % 7 + ",c" + row % 3), DataOptions.DEFAULT);
        assertThatThrownBy(() -> Trainer.train(data, new TrainOptions().gates(2), Job.seeded(1)))
                .hasMessageContaining("Raise --gates");
        assertThatThrownBy(() -> Trainer.train(
                        data, new TrainOptions().gates(50).layers(2).width(30), Job.seeded(1)))
                .hasMessageContaining("more than 50 gates");
    }

    @Test
    void shiftingMovesEveryPixelAndDropsTheEdge() {
        int width = 13;
        int height = 11;
        int depth = 3;
        ImageShifter shifter = new ImageShifter(new ImageSize(width, height), width * height * depth, 2);
        BitSet image = new BitSet();
        random.ints(300, 0, width * height * depth).forEach(image::set);
        for (int move = 0; move < 25; move++) {
            int right = move % 5 - 2;
            int down = move / 5 - 2;
            BitSet expected = new BitSet();
            image.stream().forEach(bit -> {
                int x = bit / depth % width + right;
                int y = bit / depth / width + down;
                if (x >= 0 && x < width && y >= 0 && y < height) {
                    expected.set((y * width + x) * depth + bit % depth);
                }
            });
            long[] words = Arrays.copyOf(image.toLongArray(), 7);
            shifter.shift(words, right, down);
            assertThat(BitSet.valueOf(words)).isEqualTo(expected);
        }
    }

    @Test
    void jitterKeepsThermometersWithinAStep() {
        List<Double> thresholds =
                IntStream.range(0, 20).mapToObj(level -> (double) level).toList();
        Column scale = new Column.Thermometer("x", thresholds, 0, 20, 0, false);
        Jitter jitter = new Jitter(new InputStage.Columns(List.of(scale), 7));
        int[] moves = new int[3];
        for (int trial = 0; trial < 500; trial++) {
            int[] levels = random.ints(7, 0, 21).toArray();
            BitSet bits = new BitSet();
            IntStream.range(0, 7).forEach(column -> bits.set(20 * column, 20 * column + levels[column]));
            long[] words = Arrays.copyOf(bits.toLongArray(), 3);
            jitter.apply(words, random.nextInt());
            for (int column = 0; column < 7; column++) {
                BitSet moved = BitSet.valueOf(words).get(20 * column, 20 * column + 20);
                assertThat(moved.cardinality())
                        .isEqualTo(moved.length())
                        .isBetween(levels[column] - 1, levels[column] + 1);
                moves[moved.length() - levels[column] + 1]++;
            }
        }
        assertThat(Arrays.stream(moves)).allMatch(count -> count > 600);
    }

    private static BitSet seen(int[] rows, int window) {
        BitSet seen = new BitSet();
        Arrays.stream(rows).forEach(row -> seen.set(Math.max(0, row - window + 1), row + 1));
        return seen;
    }
}
