package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Command;

class ExportCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(classes = {ExportCommand.class, ImportCommand.class})
    void theExamplesOfTheHelpRunInAnEmptyFolder(Class<?> command) {
        for (String example : command.getAnnotation(Command.class).footer()) {
            assertThat(run(example.replace("gatebeat ", "")))
                    .as("%s%n%s", example, err)
                    .isZero();
        }
    }

    @Test
    void infoKnowsWhatExportWrites() {
        run("random --seed 7 -o seven.gates");
        for (String extension : new String[] {"v", "dsp", "s", "wasm"}) {
            assertThat(run("export seven.gates -o seven." + extension)).isZero();
            assertThat(run("info seven." + extension + " --json")).isZero();
            assertThat(out.toString()).contains(extension.equals("wasm") ? "\"kind\":\"wasm\"" : "\"kind\":\"source\"");
        }
    }

    @Test
    void guessesNoTargetAndNamesTheCircuitThatItRefuses() {
        run("random --seed 7 --gates 5000 -o large.gates");
        assertThat(run("export large.gates -o large.txt")).isEqualTo(2);
        assertThat(run("export large.gates --to vhdl")).isEqualTo(2);
        assertThat(err.toString()).contains("must be one of blif,");
        assertThat(run("export large.gates --to scorecard -o card.png")).isOne();
        assertThat(err.toString()).containsPattern("large.gates: it is [\\d,]+ bytes too large");
        assertThat(folder.toFile().list()).containsExactly("large.gates");
    }

    /** Runs a line with its file names moved into the folder. */
    private int run(String line) {
        out.getBuffer().setLength(0);
        String[] words = Arrays.stream(line.strip().split(" "))
                .map(word -> word.contains(".") || word.startsWith("seven")
                        ? folder.resolve(word).toString()
                        : word)
                .toArray(String[]::new);
        return Main.run(new Terminal(new PrintWriter(out), new PrintWriter(err), false), words);
    }
}
