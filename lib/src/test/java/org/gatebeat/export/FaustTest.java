package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FaustTest {
    /** Takes the rate and a number of frames, reads inputs from a file, and prints the outputs. */
    private static final String ARCHITECTURE = """
            #include <math.h>
            #include <stdint.h>
            #include <stdio.h>
            #include <stdlib.h>
            #define FAUSTFLOAT double
            typedef struct { void *metaInterface; void (*declare)(void *, const char *, const char *); } MetaGlue;
            typedef struct { void *uiInterface; void (*openVerticalBox)(void *, const char *), (*closeBox)(void *); } UIGlue;
            #define max(a, b) ((a) > (b) ? (a) : (b))
            <<includeIntrinsic>>
            <<includeclass>>
            int main(int count, char **words) {
                static double cells[256], *places[256];
                for (int at = 0; at < 256; at++) places[at] = cells + at;
                mydsp *dsp = newmydsp();
                initmydsp(dsp, atoi(words[1]));
                FILE *rows = fopen("rows.txt", "r");
                for (int left = atoi(words[2]); left > 0; left--) {
                    for (int at = 0; at < getNumInputsmydsp(dsp); at++) if (fscanf(rows, "%lf", cells + at) != 1) return 1;
                    computemydsp(dsp, 1, places, places + 128);
                    for (int at = 0; at < getNumOutputsmydsp(dsp); at++) printf("%.17g ", cells[128 + at]);
                }
                return 0;
            }
            """;

    @TempDir
    Path folder;

    /** A float cannot hold a quantity or 32 bits, so those run in double precision. */
    @ParameterizedTest
    @MethodSource("org.gatebeat.export.Examples#all")
    void faustGivesJavasResults(Conformance.Case example) throws IOException {
        Circuit circuit = example.circuit();
        boolean wide = circuit.output() instanceof OutputStage.Numbers || circuit.output() instanceof OutputStage.Words;
        Examples.write("faust", circuit, folder.resolve("circuit.dsp"));
        boolean windowed = circuit.input() instanceof InputStage.Columns table && table.window() > 1;
        String rows = IntStream.range(0, example.steps())
                .mapToObj(step -> (windowed ? "1 " : "") + text(Examples.row(example, step)))
                .collect(Collectors.joining("\n"));
        double[] results = play("circuit.dsp", wide ? "-double" : "-single", 8000, example.steps(), rows);
        if (circuit.output() instanceof OutputStage.Words) {
            results = Arrays.stream(results)
                    .map(number -> number < 0 ? number + 0x1p32 : number)
                    .toArray();
        }
        assertThat(results).isEqualTo(new HostCase(example).results());
    }

    @Test
    void aLibrarysClockKeepsItsRateInAnyHost() throws IOException {
        Conformance.Synth odd = Conformance.synths().get(5);
        for (double rate : new double[] {8000, 11_025.5, 100_000}) {
            Examples.write(
                    "faust",
                    Examples.withClock(odd.circuit(), odd.clock().loop(), rate),
                    folder.resolve("circuit.lib"));
            Files.writeString(
                    folder.resolve("main.dsp"), "import(\"circuit.lib\"); process = " + Examples.IDENTIFIER + ";");
            double[] expected = IntStream.range(0, 5000)
                    .mapToDouble(frame -> odd.frameAt((long) (frame * rate / 44_100))[0])
                    .toArray();
            assertThat(play("main.dsp", "-single", 44_100, expected.length, "")).isEqualTo(expected);
        }
    }

    @Test
    void aWindowMovesOnlyWhenARowIsFresh() throws IOException {
        Conformance.Table table = Conformance.tables().get(1);
        Examples.write("faust", table.circuit(), folder.resolve("circuit.lib"));
        Files.writeString(
                folder.resolve("main.dsp"), "process = library(\"circuit.lib\")." + Examples.IDENTIFIER + "_numbers;");
        String rows =
                table.rows().stream().map(row -> "0 9 9 9 9 1 " + text(row)).collect(Collectors.joining("\n"));
        double[] all = play("main.dsp", "-single", 8000, 2 * table.steps(), rows);
        assertThat(IntStream.range(0, all.length)
                        .filter(at -> at % 4 >= 2)
                        .mapToDouble(at -> all[at])
                        .toArray())
                .isEqualTo(new HostCase(table).numbers());
    }

    @Test
    void refusesWhatFaustWouldNotCompile() {
        Circuit large = Examples.tangle(InputStage.Clock.ofBits(32, 8000), 5000, 15);
        assertThatThrownBy(() -> Examples.write("faust", large, folder.resolve("circuit.dsp")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("--to c");
    }

    private double[] play(String source, String precision, int rate, int frames, String rows) throws IOException {
        Files.writeString(folder.resolve("host.c"), ARCHITECTURE);
        Files.writeString(folder.resolve("rows.txt"), rows);
        assertThat(Outside.run(folder, "faust", "-lang", "c", precision, "-a", "host.c", source, "-o", "main.c"))
                .isEmpty();
        Outside.run(folder, "gcc", "-fwrapv", "main.c", "-o", "main", "-lm");
        return Examples.parse(Outside.run(folder, "env", "./main", rate, frames));
    }

    private static String text(double[] row) {
        return Arrays.stream(row).mapToObj(Double::toString).collect(Collectors.joining(" "));
    }
}
