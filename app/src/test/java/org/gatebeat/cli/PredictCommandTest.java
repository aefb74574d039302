package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.classify.DataOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class PredictCommandTest {
    @Test
    void writesScoresAndReportsAccuracy(@TempDir Path folder) throws IOException {
        NetlistBuilder logic = new NetlistBuilder(1);
        Path gates = folder.resolve("touch.gates");
        GatesFile.write(
                new Circuit(
                        new InputStage.Columns(
                                List.of(new Column.Thermometer("force", List.of(5.0), 0, 9, 4, false)), 1),
                        logic.build(Literal.not(logic.input(0)), logic.input(0)),
                        List.of(OutputGroup.sum(1), OutputGroup.sum(1)),
                        new OutputStage.Classes("touch", List.of("tap", "strike"))),
                gates);
        Path data = Files.writeString(folder.resolve("data.csv"), "touch;force\ntap;1,5\ntap;900\n");
        Path csv = folder.resolve("out.csv");

        Launch launch = Launch.of("predict", gates, data, "-o", csv, "--scores", "--json");
        assertThat(csv).hasContent("prediction,score_tap,score_strike\ntap,1,0\nstrike,0,1");
        assertThat(launch.out()).startsWith("{\"rows\":2,\"labelled_rows\":2,\"accuracy\":0.5,");
        assertThat(launch.err()).contains("'force' lie far outside");

        assertThat(Launch.of("predict", gates, data, "-o", data).err()).contains("would overwrite the input");
    }

    @Test
    void flagsBecomeDataOptions() {
        assertThat(parse()).isEqualTo(DataOptions.DEFAULT);
        assertThat(parse("--header", "--labels=y.npy"))
                .isEqualTo(DataOptions.DEFAULT.withHeader(true).withLabels(Path.of("y.npy")));
        assertThat(parse(
                        "--label=a,2",
                        "--ignore=3",
                        "--categorical=b",
                        "--no-header",
                        "--task=REGRESS",
                        "--window=4",
                        "--take=t",
                        "--thresholds=5"))
                .isEqualTo(DataOptions.DEFAULT
                        .withLabel("a", "2")
                        .withIgnore("3")
                        .withCategorical("b")
                        .withHeader(false)
                        .withTask(DataOptions.Task.REGRESS)
                        .withWindow(4)
                        .withTake("t")
                        .withThresholds(5));
    }

    private static DataOptions parse(String... flags) {
        return CommandLine.populateCommand(new TableOptions(), flags).toDataOptions();
    }
}
