package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;

class CsoundTest extends PluginContract {
    @Override
    Plugin plugin() {
        Outside.run(Outside.ROOT, "csound", "--version");
        Outside.run(Outside.ROOT, "cc", "--version");
        Outside.requireFile(Path.of("/usr/include/csound/csdl.h"));
        return Plugin.CSOUND;
    }

    @Override
    void render(HostCase sample) throws IOException {
        String outputs = list("aout", sample.outputs());
        String inputs = list("ain", sample.inputs());
        String body = sample.inputs() == 0
                ? outputs + " gatebeat \"case.gates\"\n"
                : IntStream.rangeClosed(1, sample.inputs())
                                .mapToObj(input -> "ain" + input + " inch " + input + "\n")
                                .collect(Collectors.joining())
                        + "icase gatebeat_open \"case.gates\"\n" + outputs + " gatebeat_run icase, " + inputs + "\n";
        run(sample.inputs(), sample.outputs(), body + "out " + outputs, sample.steps());
    }

    @Override
    String perform() throws IOException {
        return run(0, 1, """
                icircuit gatebeat_open "melody.gates"
                kblock = timeinstk() - 1
                if kblock == 10 then
                  gatebeat_hold icircuit, 12, 1
                endif
                gatebeat_touch icircuit, 0.25, 0.5, (kblock >= 20 ? 0.25 : 0)
                gatebeat_load icircuit, "bad.gates", (kblock == 30 ? 1 : 0)
                gatebeat_load icircuit, "sierpinski.gates", (kblock == 40 ? 1 : 0)
                asound gatebeat icircuit, (kblock >= 50 ? 0.5 : 1), (kblock == 50 ? 1 : 0)
                out asound
                """, SCENES * SCENE);
    }

    @Override
    void alternate() throws IOException {
        run(0, 1, """
                icircuit gatebeat_open "melody.gates"
                gatebeat_load icircuit, "melody.gates", timeinstk() % 2
                gatebeat_load icircuit, "sierpinski.gates", 1 - timeinstk() % 2
                asound gatebeat icircuit
                out asound
                """, (SWAPS + 1) * BLOCK);
    }

    @Override
    void followTimes(int frames) throws IOException {
        run(1, 1, """
                icircuit gatebeat_open "melody.gates"
                asound gatebeat_run icircuit, inch:a(1)
                out asound
                """, frames);
    }

    @Override
    String playExample() {
        return csound("example.csd");
    }

    @Test
    void runsRowsAtTheControlRate() throws IOException {
        assertThat(run(0, 1, """
                icorners gatebeat_open "corners.gates"
                kcorner gatebeat_run icorners, 0.1, 0.9
                printks "corner %d\\n", 1, kcorner
                """, BLOCK)).contains("corner 2");
    }

    @Test
    void startsBetweenBlocksAndScalesToFullScale() throws IOException {
        Files.writeString(folder.resolve("late.orc"), """
                sr = 8000
                ksmps = 64
                instr 1
                  asound gatebeat "melody.gates"
                  out asound
                endin
                """);
        Files.writeString(folder.resolve("late.sco"), "i 1 0.001 0.025\nf 0 0.1\n");
        csound("--sample-accurate", "late.orc", "late.sco");
        float[] expected = new float[5 * BLOCK];
        float[] samples = new Conformance.Synth("", ExampleCircuits.melody(), 200).samples();
        for (int at = 0; at < samples.length; at++) {
            expected[8 + at] = 32768 * samples[at];
        }
        assertThat(output(expected.length)).isEqualTo(expected);
    }

    private static String list(String prefix, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(at -> prefix + at).collect(Collectors.joining(", "));
    }

    private String run(int inputs, int outputs, String body, int frames) throws IOException {
        Files.writeString(
                folder.resolve("test.orc"),
                "sr = 8000\nksmps = 64\n0dbfs = 1\nnchnls = " + outputs + "\nnchnls_i = " + Math.max(1, inputs)
                        + "\ninstr 1\n" + body + "\nendin\n");
        Files.writeString(folder.resolve("test.sco"), "i 1 0 " + (frames + 2.0 * BLOCK) / HostCase.RATE + "\n");
        return inputs == 0 ? csound("test.orc", "test.sco") : csound("-iin.au", "test.orc", "test.sco");
    }

    private String csound(String... files) {
        String options = "--opcode-dir=. -d -m0 --format=au -f -oout.au " + String.join(" ", files);
        return Outside.run(folder, "csound", Arrays.stream(options.split(" ")).toArray());
    }
}
