package org.gatebeat.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gatebeat.classify.DataOptions.DEFAULT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.circuit.OutputStage.Quantity;
import org.gatebeat.job.Job;
import org.gatebeat.testing.Circuits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PredictorTest {
    private final Samples files;
    private final Path output;

    PredictorTest(@TempDir Path folder) {
        files = new Samples(folder);
        output = folder.resolve("out.csv");
    }

    @Test
    void agreesWithTheDatasetAndAPlainRunOfTheGates() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        int[] values = random.ints(1500, 0, 90).toArray();
        Path file = files.table(
                "x,take,kind,y", 1500, row -> values[row] + "," + row / 700 + ",k" + values[row] % 7 + "," + row % 3);
        DataOptions options = DEFAULT.withTake("take").withWindow(6);
        Dataset data = Dataset.read(file, options);
        Circuit circuit = new Circuit(
                data.input(),
                Circuits.netlist(random, data.input().bits(), 300, 90),
                Collections.nCopies(3, OutputGroup.sum(30)),
                new OutputStage.Classes("y", data.classes()));
        Predictor predictor = new Predictor(circuit);
        Predictor.Summary summary = predictor.predict(file, options, output, true, Job.seeded(0));
        List<String> lines = Files.readAllLines(output);
        assertThat(lines).hasSize(1501).startsWith("prediction,score_0,score_1,score_2");
        Predictor.Feed feed = predictor.newFeed();
        long[] words = new long[3];
        int right = 0;
        for (int row = 0; row < data.rows(); row++) {
            data.read(row, words);
            boolean[] bits = new boolean[data.input().bits()];
            IntStream.range(0, bits.length).forEach(bit -> bits[bit] = (words[bit / 64] >>> bit & 1) != 0);
            List<Integer> scores =
                    IntStream.of(Circuits.run(circuit, bits)).boxed().toList();
            int winner = scores.indexOf(Collections.max(scores));
            right += winner == data.label(row) ? 1 : 0;
            assertThat(lines.get(row + 1))
                    .isEqualTo(winner + "," + scores.get(0) + "," + scores.get(1) + "," + scores.get(2));
            feed = row % 700 == 0 ? predictor.newFeed() : feed;
            assertThat(feed.next(List.of(values[row], "k" + values[row] % 7)).label())
                    .isEqualTo("" + winner);
        }
        assertThat(summary.accuracy()).hasValue(right / 1500.0);
    }

    @Test
    void matchesColumnsByNameAndNamesWhatIsStrange() throws IOException {
        Predictor predictor = above("x", new OutputStage.Classes("y", List.of("low", "high")));
        assertThat(run(predictor, "note,X/a,7/b,2", DEFAULT).accuracy()).isEmpty();
        assertThat(written()).isEqualTo("prediction/high/low/");
        Predictor.Summary summary = run(predictor, "Y,x/High.,700/low,9/mid,1/,1", DEFAULT);
        assertThat(List.of(summary.rows(), summary.labelled())).containsExactly(4L, 3L);
        assertThat(summary.accuracy()).hasValue(1 / 3.0);
        assertThat(String.join(" ", summary.notes()))
                .contains("'x' lie far outside", "line 4: training never saw the label 'mid'");

        String before = written();
        assertThatThrownBy(() -> run(predictor, "x,y/1,low/two,low", DEFAULT))
                .hasMessageContaining("line 3: 'two' in 'x'");
        assertThatThrownBy(() -> run(predictor, "w,y/1,low", DEFAULT)).hasMessageContaining("lacks 'x'");
        assertThatThrownBy(() -> run(predictor, "low,1/low,2", DEFAULT)).hasMessageContaining("--label");
        assertThat(written()).isEqualTo(before);
        assertThat(run(predictor, "low,1/low,2", DEFAULT.withLabel("1")).accuracy())
                .hasValue(1);
    }

    @Test
    void linesUpHeaderlessFilesOrRefuses() throws IOException {
        Predictor predictor = above("column 2 of 3", new OutputStage.Classes("column 1 of 3", List.of("0", "1")));
        for (String text : List.of("1 7 first/0 2 second", "7 first/2 second", "7/2", "y,x,name/1,7,a/0,2,b")) {
            assertThat(run(predictor, text, DEFAULT).labelled()).isEqualTo(text.matches("[1y].*") ? 2 : 0);
            assertThat(written()).isEqualTo("prediction/1/0/");
        }
        assertThatThrownBy(() -> run(predictor, "1 7/0 2", DEFAULT)).hasMessageContaining("more than one way");
        assertThat(run(predictor, "1 7/0 2", DEFAULT.withLabel("1")).accuracy()).hasValue(1);
    }

    @Test
    void refusesImagesOfAnotherSize() throws IOException {
        Predictor predictor = above("pixel 1,1", new OutputStage.Words());
        Path images = files.images(2, 2, false, 1, 2, 3, 4);
        assertThatThrownBy(() -> predictor.predict(images, DEFAULT, output, false, Job.seeded(0)))
                .hasMessageContaining("Resize them");
    }

    @Test
    void namesStayTextAndNumbersStayNumbers() throws IOException {
        run(above("x", new OutputStage.Classes("y", List.of("=1+1,\"a\"", "-1"))), "x/1/9", DEFAULT);
        assertThat(written()).isEqualTo("prediction/\"'=1+1,\"\"a\"\"\"/-1/");
        OutputStage numbers = new OutputStage.Numbers(List.of(new Quantity("@a", -2, 0.5), new Quantity("b", 0, 3)));
        assertThat(run(above("x", numbers), "x,b,@a/1,0,-1.5/9,7,-2", DEFAULT).rmse())
                .hasValue(2);
        assertThat(written()).isEqualTo("'@a,b/-1.5,0/-2,3/");
    }

    @Test
    void runsPlainLogicOnColumnsOfBits() throws IOException {
        NetlistBuilder logic = new NetlistBuilder(2);
        Predictor adder = new Predictor(new Circuit(
                new InputStage.Bits(2),
                logic.build(logic.xor(logic.input(0), logic.input(1)), logic.and(logic.input(0), logic.input(1))),
                List.of(OutputGroup.positional(2)),
                new OutputStage.Words()));
        assertThat(run(adder, "a,b,sum/0,1,1/1,1,2", DEFAULT.withLabel("sum")).rmse())
                .hasValue(0);
        assertThat(written()).isEqualTo("prediction/1/2/");
        assertThatThrownBy(() -> run(adder, "0,1/1,2", DEFAULT)).hasMessageContaining("line 2: column 2 holds '2'");
    }

    /** Its first group is 1 when the column is at most 5, and its second when it is above. */
    private static Predictor above(String column, OutputStage stage) {
        NetlistBuilder logic = new NetlistBuilder(1);
        return new Predictor(new Circuit(
                new InputStage.Columns(List.of(new Column.Thermometer(column, List.of(5.0), 0, 10, 3, false)), 1),
                logic.build(Literal.not(logic.input(0)), logic.input(0)),
                Collections.nCopies(2, OutputGroup.sum(1)),
                stage));
    }

    private Predictor.Summary run(Predictor predictor, String text, DataOptions options) {
        return predictor.predict(files.table(text), options, output, false, Job.seeded(0));
    }

    private String written() throws IOException {
        return Files.readString(output).replace('\n', '/');
    }
}
