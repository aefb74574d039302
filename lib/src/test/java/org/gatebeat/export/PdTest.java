package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Outside;
import org.gatebeat.testing.Stages;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PdTest extends PluginContract {
    private static final int BLOCK_MILLISECONDS = 1000 * BLOCK / HostCase.RATE;

    @Override
    Plugin plugin() {
        Outside.run(Outside.ROOT, "pd", "-version");
        Outside.run(Outside.ROOT, "cc", "--version");
        Outside.requireFile(Path.of("/usr/include/pd/m_pd.h"));
        return Plugin.PD;
    }

    @Override
    void render(HostCase sample) throws IOException {
        Patch patch = new Patch("gatebeat~ case.gates");
        patch.feed(sample.inputs(), sample.values());
        patch.record(sample.outputs(), sample.steps());
    }

    @Override
    String perform() throws IOException {
        Patch patch = new Patch("gatebeat~ melody.gates");
        List<String> messages = List.of(
                "hold 12 1",
                "touch 0.25 0.5 0.25",
                "load bad.gates \\, wait",
                "load sierpinski.gates \\, wait",
                "reset \\, speed 0.5");
        for (int scene = 1; scene < SCENES; scene++) {
            patch.send(scene * SCENE / BLOCK, messages.get(scene - 1));
        }
        return patch.record(1, SCENES * SCENE);
    }

    @Override
    void alternate() throws IOException {
        Patch patch = new Patch("gatebeat~ melody.gates");
        for (int block = 1; block <= SWAPS; block++) {
            patch.send(block, "load " + (block % 2 == 0 ? "melody" : "sierpinski") + ".gates \\, wait");
        }
        patch.record(1, (SWAPS + 1) * BLOCK);
    }

    @Override
    void followTimes(int frames) throws IOException {
        Patch patch = new Patch("gatebeat~ melody.gates");
        patch.feed(1, HostCase.widen(HostCase.takeAu(folder.resolve("in.au"), frames)));
        patch.send(0, "clock 0");
        patch.record(1, frames);
    }

    @Override
    String playExample() throws IOException {
        return listenTo(folder.resolve("gatebeat~-help.pd"));
    }

    @Test
    void theHelpForListsMakesSound() throws IOException {
        assertPlaysCleanly(folder.resolve("gatebeat-help.pd"));
    }

    @Test
    void theBelaProjectBuildsAndPlays(@TempDir Path board) throws IOException {
        Plugin.PD.writeForBela(board);
        Outside.run(board, "make", "-C", "source");
        assertThat(board.resolve("gatebeat-pd")).isDirectoryContaining("glob:**/gatebeat~.pd_linux");
        assertPlaysCleanly(board.resolve("gatebeat-pd/_main.pd"));
    }

    @Test
    void swapsWithoutBeingToldToWait() throws IOException {
        Patch patch = new Patch("gatebeat~ melody.gates");
        patch.connect(0, 1, patch.add("obj", "print"), 0);
        patch.send(1, "load corners.gates");
        patch.send(100, "load sierpinski.gates");
        patch.send(200, "load absent.gates \\, hold 999 1 \\, hold all 1");
        assertThat(patch.record(1, 3 * HostCase.RATE))
                .containsSubsequence(
                        "it needs 2 inputs and has 1",
                        "loaded 0",
                        "loaded 1",
                        "no such file",
                        "no gate 999",
                        "by its number");
    }

    @Test
    void listsGiveClassesAndTakeCategoriesByName() throws IOException {
        Circuit corners = ExampleCircuits.corners();
        InputStage named = new InputStage.Columns(
                List.of(new Column.OneHot("x", List.of("east")), new Column.OneHot("y", List.of("7"))), 1);
        GatesFile.write(
                new Circuit(named, corners.netlist(), corners.groups(), corners.output()),
                folder.resolve("named.gates"));
        Patch patch = new Patch("gatebeat corners.gates");
        int print = patch.add("obj", "print");
        patch.connect(0, 0, print, 0);
        patch.connect(0, 1, print, 0);
        patch.send(0, "0.9 0.1 \\, list none 0.9 \\, 1 \\, load named.gates \\, wait \\, list east 7 \\, list west 0");
        assertThat(patch.record(0, BLOCK))
                .containsSubsequence(
                        "bottom-right\nprint: 1",
                        "top-left\nprint: 2",
                        "the list has 1 values, but the circuit needs 2",
                        "top-right\nprint: 3",
                        "bottom-left\nprint: 0");
    }

    @Test
    void anArrayIsClassified() throws IOException {
        GatesFile.write(Stages.drummer(folder), folder.resolve("drums.gates"));
        Patch patch = new Patch("gatebeat drums.gates");
        patch.connect(0, 1, patch.add("obj", "print"), 0);
        for (String drum : Stages.DRUMS) {
            patch.load(drum, HostCase.widen(Stages.hit(drum, 50, drum.equals("tom") ? 44_100 : HostCase.RATE)));
        }
        patch.send(
                0,
                "listen kick \\, listen hat 2000 \\, listen tom 0 44100 \\, listen absent \\, load corners.gates \\, wait \\, listen hat");
        assertThat(patch.record(0, BLOCK))
                .containsSubsequence(
                        "symbol kick", "symbol hat", "symbol tom", "no array named absent", "trained on sounds");
    }

    @Test
    void saysWhatToInstall(@TempDir Path empty) {
        assertThatThrownBy(() -> Plugin.PD.build(empty.resolve("out"), empty))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("m_pd.h was not found", "puredata-dev");
    }

    private void assertPlaysCleanly(Path patch) throws IOException {
        assertThat(listenTo(patch)).startsWith("out.au").hasLineCount(1);
        assertThat(HostCase.widen(output(HostCase.RATE)))
                .usingComparatorWithPrecision(0.01)
                .contains(0.1, -0.1);
    }

    /** Opens a patch as an abstraction, with its dac~ led to a recorder. */
    private String listenTo(Path file) throws IOException {
        Files.writeString(folder.resolve("heard.pd"), Files.readString(file).replaceAll("dac~[ 12]*;", "pd-dac;"));
        Files.writeString(folder.resolve("pd-dac.pd"), """
                #N canvas 0 0 99 99 12;
                #X obj 0 0 inlet~;
                #X obj 50 0 inlet~;
                #X obj 0 50 send~ heard;
                #X connect 0 0 2 0;
                """);
        Patch patch = new Patch("receive~ heard");
        patch.add("obj", "heard");
        return patch.record(1, 2 * HostCase.RATE);
    }

    /** A patch round one object, which is number 0. */
    private final class Patch {
        private final List<String> boxes = new ArrayList<>();
        private final StringBuilder links = new StringBuilder();
        private final int start;

        Patch(String object) {
            add("obj", object);
            start = add("obj", "loadbang");
        }

        int add(String kind, String text) {
            boxes.add("#X " + kind + " 0 0 " + text + ";\n");
            return boxes.size() - 1;
        }

        void connect(int from, int outlet, int to, int inlet) {
            links.append("#X connect " + from + " " + outlet + " " + to + " " + inlet + ";\n");
        }

        int after(int from, String kind, String text) {
            int box = add(kind, text);
            connect(from, 0, box, 0);
            return box;
        }

        /** Sends the object a message just before a block is computed. */
        void send(int block, String message) {
            connect(after(after(start, "obj", "delay " + (block * BLOCK_MILLISECONDS + 1)), "msg", message), 0, 0, 0);
        }

        void feed(int inlets, double[] values) throws IOException {
            for (int inlet = 0; inlet < inlets; inlet++) {
                String name = "in" + inlet;
                int first = inlet;
                double[] signal = IntStream.range(0, values.length / inlets)
                        .mapToDouble(row -> values[first + row * inlets])
                        .toArray();
                connect(after(after(load(name, signal), "obj", "bang"), "obj", "tabplay~ " + name), 0, 0, inlet);
            }
        }

        /** Fills an array at the start, and returns the box that does so. */
        int load(String name, double[] signal) throws IOException {
            HostCase.writeAu(folder.resolve(name + ".au"), 1, signal);
            add("obj", "table " + name);
            return after(after(start, "msg", "read -resize " + name + ".au " + name), "obj", "soundfiler");
        }

        String record(int outlets, int frames) throws IOException {
            StringBuilder write = new StringBuilder("write -nextstep -big -bytes 4 out.au");
            for (int outlet = 0; outlet < outlets; outlet++) {
                add("obj", "table out" + outlet + " " + frames);
                connect(0, outlet, after(start, "obj", "tabwrite~ out" + outlet), 0);
                write.append(" out").append(outlet);
            }
            after(start, "msg", "\\; pd dsp 1");
            int end = after(start, "obj", "delay " + (frames / BLOCK + 2) * BLOCK_MILLISECONDS);
            if (outlets > 0) {
                after(after(end, "msg", write.toString()), "obj", "soundfiler");
            }
            after(after(end, "obj", "delay 1"), "msg", "\\; pd quit");
            Files.writeString(folder.resolve("test.pd"), "#N canvas 0 0 99 99 12;\n" + String.join("", boxes) + links);
            return Outside.run(folder, "pd", (Object[])
                    "-nogui -batch -noprefs -nosound -nomidi -nrt -stderr -r 8000 -open test.pd".split(" "));
        }
    }
}
