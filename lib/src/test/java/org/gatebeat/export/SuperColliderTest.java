package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** sclang writes every score through the class, and scsynth renders them. */
class SuperColliderTest extends PluginContract {
    private static final String SCORES = """
            var at = { |block| (block * 64 + 0.5) / 8000 };
            var load = { |name| Gatebeat.loadMsg(0, name ++ ".gates") };
            var write = { |name, file, blocks, graph, events|
                var start = [0, load.(file), [\\d_recv, SynthDef(\\test, { Out.ar(0, graph.value) }).asBytes],
                    [\\s_new, \\test, 9]];
                Score([start] ++ events ++ [[at.(blocks + 1), [\\c_set, 0, 0]]]).writeOSCFile("scores/" ++ name);
            };
            var conform = { |name, inputs, outputs, steps|
                write.(name, "case", steps div: 64 + 1, {
                    Gatebeat.ar(outputs, in: if(inputs > 0) { In.ar(outputs, inputs) })
                });
            };
            write.("perform", "melody", 60, {
                Gatebeat.ar(1, 0, \\speed.kr(1), \\reset.kr(0), 0.25, 0.5, \\size.kr(0), [\\gate.kr(-1), 1])
            }, [
                [at.(10), [\\n_set, 9, \\gate, 12]],
                [at.(20), [\\n_set, 9, \\size, 0.25]],
                [at.(30), load.("bad")],
                [at.(40), load.("sierpinski"), [\\n_set, 9, \\gate, -1]],
                [at.(50), [\\n_set, 9, \\reset, 1, \\speed, 0.5]]
            ]);
            write.("alternate", "melody", 1001, { Gatebeat.ar },
                (1..1000).collect { |block| [at.(block), load.(if(block.even) { "melody" } { "sierpinski" })] });
            write.("times", "melody", 10, { Gatebeat.ar(in: In.ar(1)) });
            write.("control", "corners", 4, { K2A.ar(Gatebeat.kr(in: [0.1, 0.9])) });
            write.("example", Gatebeat.example.drop(-6), 125, { LeakDC.ar(Gatebeat.ar(2, 0)) * 0.2 });
            SCDoc.parseFileFull("HelpSource/Classes/Gatebeat.schelp") !? { "The help parses".postln };
            """;

    @Override
    Plugin plugin() {
        Outside.run(Outside.ROOT, "scsynth", "-v");
        Outside.run(Outside.ROOT, "g++", "--version");
        Outside.requireFile(Path.of("/usr/include/SuperCollider/plugin_interface/SC_PlugIn.h"));
        Outside.requireFile(Path.of("/usr/bin/sclang"));
        return Plugin.SUPERCOLLIDER;
    }

    @BeforeAll
    void writeScores() throws IOException {
        String cases = cases().stream()
                .map(one -> "conform.(\"" + one + "\", " + one.inputs() + ", " + one.outputs() + ", " + one.steps()
                        + ");\n")
                .collect(Collectors.joining());
        Files.writeString(folder.resolve("scores.scd"), "try {\n" + SCORES + cases + "} { _.reportError }; 0.exit;\n");
        Files.writeString(folder.resolve("classes.yaml"), "includePaths: ['" + folder + "']\n");
        Path scores = Files.createDirectory(folder.resolve("scores"));
        List<String> command = new ArrayList<>(List.of("QT_QPA_PLATFORM=offscreen", "HOME=" + scores));
        if (System.getProperty("user.name").equals("root")) {
            // sclang runs only as an ordinary user.
            Files.setPosixFilePermissions(folder.resolve(".."), PosixFilePermissions.fromString("rwxr-xr-x"));
            Files.setOwner(
                    scores,
                    folder.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("nobody"));
            command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
        }
        command.addAll(List.of("timeout", "30", "sclang", "-l", "classes.yaml", "scores.scd"));
        assertThat(Outside.run(folder, "env", command.toArray()))
                .contains("The help parses")
                .doesNotContain("ERROR");
    }

    @Override
    void render(HostCase sample) {
        scsynth(sample.toString(), sample.inputs(), sample.outputs());
    }

    @Override
    String perform() {
        return scsynth("perform", 0, 1);
    }

    @Override
    void alternate() {
        scsynth("alternate", 0, 1);
    }

    @Override
    void followTimes(int frames) {
        scsynth("times", 1, 1);
    }

    @Override
    String playExample() {
        return scsynth("example", 0, 2);
    }

    @Test
    void runsRowsAtTheControlRate() throws IOException {
        scsynth("control", 0, 1);
        assertThat(output(2 * BLOCK)).containsOnly(2);
    }

    private String scsynth(String score, int inputs, int outputs) {
        String options = "-N scores/" + score + (inputs > 0 ? " in.au" : " _") + " out.au 8000 Sun float -o " + outputs
                + " -i " + inputs + " -w 256 -D 0 -U .:/usr/lib/SuperCollider/plugins";
        return Outside.run(folder, "scsynth", (Object[]) options.split(" "));
    }
}
