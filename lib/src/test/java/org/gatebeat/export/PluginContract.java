package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.TouchPad;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every plug-in must do in its real host. Each method that runs the host leaves out.au and gives the log. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PluginContract {
    static final int BLOCK = 64;
    static final int SCENE = 10 * BLOCK;
    static final int SCENES = 6;
    static final int SWAPS = 1000;

    private static final Circuit A = ExampleCircuits.melody();
    private static final Circuit B = ExampleCircuits.sierpinski();

    @SuppressWarnings("NullAway.Init") // Set before all tests.
    Path folder;

    /** Skips the tests unless the host and its headers are installed. */
    abstract Plugin plugin();

    /** Runs case.gates, with in.au as its inputs if it has any. */
    abstract void render(HostCase sample) throws IOException;

    /**
     * Plays melody.gates, and at the start of each later scene in turn: holds gate 12 high; touches at (0.25, 0.5) with
     * size 0.25; loads bad.gates; loads sierpinski.gates, letting gate 12 be; resets, at half speed.
     */
    abstract String perform() throws IOException;

    /** Plays melody.gates in even blocks and sierpinski.gates in odd ones, loading the file each time. */
    abstract void alternate() throws IOException;

    /** Runs melody.gates on the times in in.au. */
    abstract void followTimes(int frames) throws IOException;

    /** Renders the first second of the example that ships with the plug-in, in stereo. */
    abstract String playExample() throws IOException;

    @BeforeAll
    void build(@TempDir Path temporary) throws IOException {
        Outside.run(temporary, "make", "--version");
        folder = temporary.resolve("a plug-in");
        plugin().build(folder, null);
        GatesFile.write(ExampleCircuits.corners(), folder.resolve("corners.gates"));
        byte[] bytes = GatesFile.encode(B);
        Files.write(folder.resolve("bad.gates"), Arrays.copyOf(bytes, bytes.length - 1));
    }

    List<HostCase> cases() {
        return HostCase.all();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void conforms(HostCase sample) throws IOException {
        sample.writeTo(folder);
        render(sample);
        assertThat(output(sample.steps() * sample.outputs())).isEqualTo(sample.samples());
    }

    @Test
    void bendsSwapsAndResetsWhilePlaying() throws IOException {
        Circuit held = A.holding(Map.of(12, true));
        Circuit touched = new TouchPad(held).touched(0.25, 0.5, 0.25);
        Circuit swapped = new TouchPad(B).touched(0.25, 0.5, 0.25);
        List<Circuit> scenes = List.of(A, held, touched, touched, swapped, swapped);
        int last = (SCENES - 1) * SCENE;
        assertThat(perform()).contains("bad.gates: it is truncated");
        assertThat(output(SCENES * SCENE))
                .isEqualTo(
                        expected(SCENES * SCENE, at -> scenes.get(at / SCENE), at -> at < last ? at : (at - last) / 2));
    }

    @Test
    void swapsAThousandTimesWithoutDroppingABlock() throws IOException {
        alternate();
        int frames = (SWAPS + 1) * BLOCK;
        assertThat(output(frames)).isEqualTo(expected(frames, at -> at / BLOCK % 2 == 0 ? A : B, at -> at));
    }

    @Test
    void takesItsTimeFromASignal() throws IOException {
        double[] times = new double[SCENE];
        Arrays.setAll(times, at -> 777.25 * (at - 100));
        HostCase.writeAu(folder.resolve("in.au"), 1, times);
        followTimes(SCENE);
        assertThat(output(SCENE))
                .isEqualTo(expected(SCENE, _ -> A, at -> Math.floorMod((int) Math.floor(times[at]), 1 << 16)));
    }

    @Test
    void itsExampleMakesSound() throws IOException {
        assertThat(playExample()).doesNotContainIgnoringCase("couldn't").doesNotContain("failed", "ERROR");
        double[] samples = HostCase.widen(output(2 * HostCase.RATE));
        assertThat(Arrays.stream(samples).map(Math::abs).average().orElseThrow())
                .isBetween(0.02, 0.3);
    }

    float[] output(int samples) throws IOException {
        return HostCase.takeAu(folder.resolve("out.au"), samples);
    }

    private static float[] expected(int frames, IntFunction<Circuit> circuit, IntUnaryOperator time) {
        float[] samples = new float[frames];
        for (int at = 0; at < frames; at++) {
            samples[at] = new Conformance.Synth("", circuit.apply(at), 0).frameAt(time.applyAsInt(at))[0];
        }
        return samples;
    }
}
