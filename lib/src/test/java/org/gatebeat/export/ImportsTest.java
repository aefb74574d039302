package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Circuits;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImportsTest {
    private static final String BLIF = """
            # Tables out of order, one of them listing where it is low.
            .model adder
            .inputs a \\
              b
            .inputs c
            .outputs sum carry one zero a
            .names half c sum # a comment
            00 0
            11 0
            .names a b c carry
            11- 1
            1-1 1
            -11 1
            .names a b half
            01 1
            10 1
            .names one
            1
            .names zero
            .end
            """;

    private static final String MODEL = """
            {"format":"gatebeat-logic-network","version":1,
             "columns":[{"name":"x","thresholds":[0.5,2],"least":0,"most":3,"fill":1}],
             "layers":[{"a":[0,1],"b":[1,1],"functions":[2,3]}],"outputs":["mid","high"]}
            """;

    @TempDir
    Path folder;

    @Test
    void readsTablesInAnyOrderAndOfEitherSense() throws IOException {
        for (String text : List.of(BLIF, "\uFEFF" + BLIF.replace("\n", " \r\n").replace(' ', '\t'))) {
            Circuit adder = read(text);
            for (int row = 0; row < 8; row++) {
                assertThat(Circuits.run(adder, Circuits.bits(row, 3)))
                        .containsExactly(Integer.bitCount(row) + 4 + (row & 1) * 16);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "strash; dc2", "strash; if -K 6", "collapse"})
    void aSynthComesBackFromAbc(String script) {
        Conformance.Synth synth = Conformance.synths().getFirst();
        Blif.write(synth.circuit(), folder.resolve("ours.blif"));
        Outside.run(folder, "berkeley-abc", "-q", "read ours.blif; " + script + "; write_blif theirs.blif");
        Blif.write(Imports.read(folder.resolve("theirs.blif")), folder.resolve("back.blif"));
        assertThat(Outside.run(folder, "berkeley-abc", "-q", "cec ours.blif back.blif"))
                .contains("Networks are equivalent");
    }

    @Test
    void ourOwnExportKeepsItsSoundAndGainsNoGates() {
        Conformance.Synth signed = Conformance.synths().get(2);
        Blif.write(signed.circuit(), folder.resolve("ours.blif"));
        Circuit back = Imports.asSynth(
                Imports.read(folder.resolve("ours.blif")), 8000, OptionalLong.empty(), OptionalInt.empty(), true);
        assertThat(new Conformance.Synth("back", back, signed.steps()).samples())
                .isEqualTo(signed.samples());
        assertThat(back.gateCount()).isLessThanOrEqualTo(signed.circuit().gateCount());
    }

    @ParameterizedTest
    @ValueSource(strings = {"synth; write_blif", "synth -lut 4; write_blif -conn -attr -param -cname"})
    void yosysBusesBecomeChannels(String script) throws IOException {
        Files.writeString(folder.resolve("beat.v"), """
                module beat (input [11:0] t, output [7:0] left, output [0:3] right);
                  assign left = t * ((t >> 6) & 42);
                  assign right = {1'b1, t[2:0]};
                endmodule
                """);
        Outside.run(folder, "yosys", "-q", "-p", "read_verilog beat.v; " + script + " beat.blif");
        Circuit logic = Imports.read(folder.resolve("beat.blif"));
        Circuit synth = Imports.asSynth(logic, 8000, OptionalLong.of(4000), OptionalInt.empty(), false);
        for (int t = 0; t < 4096; t += 7) {
            assertThat(Circuits.run(synth, Circuits.bits(t, 12))).containsExactly(t * (t >> 6 & 42) & 255, 8 + t % 8);
        }
        assertThat(Imports.asSynth(logic, 8000, OptionalLong.empty(), OptionalInt.of(3), false)
                        .groups())
                .containsOnly(OutputGroup.positional(4));
        assertThatThrownBy(() -> Imports.asSynth(logic, 8000, OptionalLong.empty(), OptionalInt.of(5), false))
                .hasMessageContaining("do not divide");
    }

    @Test
    void aLongChainNeedsNoDeepStack() throws IOException {
        StringBuilder text = new StringBuilder(".inputs a n0\n.outputs n50001\n");
        for (int link = 50_000; link >= 0; link--) {
            text.append(".names a n" + link + " n" + (link + 1) + "\n01 1\n10 1\n");
        }
        assertThat(Circuits.run(read(text + ".end"), new boolean[] {true, false}))
                .containsExactly(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            .end            | ""                | line 20: the file stops before .end
            .names zero     | .latch a zero     | line 19: it has a latch
            .names zero     | .subckt f x=zero  | synth -flatten
            .names zero     | .names one        | line 19: 'one' is driven twice
            .names zero     | .nams zero        | line 19: '.nams' is not a BLIF command
            .names zero     | ""                | 'zero' is used, but is not an input
            .inputs c       | .inputs c c       | input 'c' is listed twice
            a b half        | a sum half        | depends on itself
            11 0            | 11 1              | line 9: the table has rows for both
            1-1 1           | 1x1 1             | line 12: a row of this table needs
            .model adder    | module adder      | neither BLIF
            """)
    void saysWhatIsWrongAndWhere(String whole, String broken, String message) {
        assertThatThrownBy(() -> read(BLIF.replace(whole, broken)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(folder.resolve("input") + ": ")
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {BLIF, MODEL})
    void mangledFilesAreReadOrRefused(String whole) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 1000; trial++) {
            int at = random.nextInt(whole.length());
            int from = random.nextInt(whole.length() - 8);
            String patch = trial % 9 == 0 ? "null" : whole.substring(from, from + random.nextInt(8));
            try {
                read(whole.substring(0, at)
                        + patch
                        + whole.substring(Math.min(whole.length(), at + random.nextInt(6))));
            } catch (BadInputException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(300, 999);
        for (int length = 0; length < whole.strip().length(); length++) {
            String cut = whole.substring(0, length);
            assertThatThrownBy(() -> read(cut)).isInstanceOf(BadInputException.class);
        }
    }

    @Test
    void aModelMayStartWithAByteOrderMark() throws IOException {
        assertThat(read("\uFEFF" + MODEL).output()).isEqualTo(read(MODEL).output());
    }

    @Test
    void refusesANewerModelAndACheckpoint() {
        assertThatThrownBy(() -> read(MODEL.replace("\"version\":1", "\"version\":2")))
                .hasMessageContaining("format version 2");
        assertThatThrownBy(() -> read("PK\u0003\u0004")).hasMessageContaining("gatebeat.saving.save");
    }

    @Test
    void modelsThatPythonSavesGiveTheirScores() throws IOException {
        Outside.requireFile(Path.of("/usr/lib/python3/dist-packages/numpy"));
        Outside.run(
                folder,
                "env",
                "PYTHONPATH=" + Outside.ROOT.resolve("hosts/python"),
                "/usr/bin/python3",
                "-B",
                Outside.ROOT.resolve("hosts/tests/python/save_models.py"));
        for (String name : List.of("difflogic", "torchlogix")) {
            List<double[]> rows = Files.readAllLines(folder.resolve(name + ".rows")).stream()
                    .map(Examples::parse)
                    .toList();
            int[] scores = new Conformance.Table(name, Imports.read(folder.resolve(name + ".json")), rows).numbers();
            assertThat(Arrays.stream(scores).asDoubleStream().toArray())
                    .isEqualTo(Examples.parse(Files.readString(folder.resolve(name + ".scores"))));
        }
        assertThat(Imports.read(folder.resolve("difflogic.json")).output())
                .isEqualTo(new OutputStage.Classes("label", List.of("a", "b\"", "é")));
        assertThat(Imports.read(folder.resolve("torchlogix.json")).output())
                .isEqualTo(new OutputStage.Numbers(List.of(new OutputStage.Quantity("y0", 0.5, 0.25))));
    }

    private Circuit read(String text) throws IOException {
        return Imports.read(Files.writeString(folder.resolve("input"), text));
    }
}
