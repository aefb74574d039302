package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.LogMel;
import org.gatebeat.circuit.MelClip;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.circuit.TouchPad;
import org.gatebeat.classify.Predictor;
import org.gatebeat.testing.Circuits;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Stages;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class CRuntimeTest {
    private static final Map<CBuild, Path> RUNNERS = new EnumMap<>(CBuild.class);

    @TempDir
    static Path folder;

    @ParameterizedTest
    @EnumSource(names = {"NATIVE", "PORTABLE", "CORTEX_A8"})
    void conforms(CBuild build) throws IOException {
        for (HostCase sample : HostCase.all()) {
            Circuit circuit = sample.source().circuit();
            String script = inPieces(sample.inputs() == 0 ? "play 8000 1" : "predict", sample.steps());
            assertThat(run(build, circuit, HostCase.raw(sample.values()), script))
                    .as("%s", sample)
                    .isEqualTo(sample.results());
            assertThat(run(build, circuit, sample.bits(), inPieces("bits", sample.steps())))
                    .as("%s", sample)
                    .isEqualTo(sample.numbers());
        }
    }

    @Test
    void agreesOnArbitraryCircuitsWhileTheyAreBent() throws IOException {
        SplittableRandom random = new SplittableRandom(5);
        for (int round = 0; round < 60; round++) {
            Circuit circuit = Circuits.arbitrary(random, 1 + random.nextInt(100), 30 + random.nextInt(400));
            int gate = random.nextInt(circuit.netlist().size());
            int freed = circuit.holds().keySet().iterator().next();
            double[] finger = random.doubles(3, -0.1, 1.1).toArray();
            Circuit held = circuit.releasing(List.of(freed)).holding(Map.of(gate, true));
            Circuit bent = new TouchPad(held).touched(finger[0], finger[1], finger[2]);
            HostCase sample = new HostCase(new Conformance.Logic("", bent, 1 + random.nextInt(1100)));
            String script = "touch 0.5 0.5 1 hold " + freed + " -1 hold " + gate + " 1 touch " + finger[0] + " "
                    + finger[1] + " " + finger[2] + " " + inPieces("bits", sample.steps());
            assertThat(run(CBuild.NATIVE, circuit, sample.bits(), script)).isEqualTo(sample.numbers());
        }
    }

    @Test
    void countsLargeGroups() throws IOException {
        List<OutputGroup> groups = IntStream.of(1, 2, 7, 8, 9, 255, 256, 257, 4097)
                .mapToObj(OutputGroup::sum)
                .toList();
        int wires = groups.stream().mapToInt(OutputGroup::wires).sum();
        Circuit circuit = new Circuit(
                new InputStage.Bits(40),
                Circuits.netlist(new SplittableRandom(1), 40, 3000, wires),
                groups,
                new OutputStage.Words());
        HostCase sample = new HostCase(new Conformance.Logic("", circuit, 600));
        assertThat(run(CBuild.NATIVE, circuit, sample.bits(), inPieces("bits", 600)))
                .isEqualTo(sample.numbers());
    }

    @Test
    void aBitIsHighFromAHalfAndLowWhenMissing() throws IOException {
        Circuit wire = new Circuit(
                new InputStage.Bits(1),
                new NetlistBuilder(1).build(new int[] {Literal.of(1)}),
                List.of(OutputGroup.positional(1)),
                new OutputStage.Words());
        double[] values = {0.5, Math.nextDown(0.5), Double.NaN, 7, -1};
        for (String script : List.of("predict 5", "predict 2 predict 3")) {
            assertThat(run(CBuild.NATIVE, wire, HostCase.raw(values), script)).containsExactly(1, 0, 0, 1, 0);
        }
    }

    @Test
    void followsTheTouchPadVectors() throws IOException {
        Circuit circuit = TouchVector.CIRCUIT;
        for (TouchVector vector : TouchVector.all()) {
            assertThat(new TouchPad(circuit).gates(vector.x(), vector.y(), vector.size()))
                    .containsExactly(
                            vector.gates().stream().mapToInt(Integer::intValue).toArray());
            int running = (1 << circuit.netlist().size())
                    - 1
                    - vector.gates().stream().mapToInt(gate -> 1 << gate).sum();
            String script = "touch " + vector.x() + " " + vector.y() + " " + vector.size() + " bits 1";
            assertThat(run(CBuild.NATIVE, circuit, new byte[] {1}, script)).containsExactly(running);
        }
    }

    @ParameterizedTest
    @CsvSource({"48000, 1", "44100, 1", "44100, 2.37", "3000, 1", "8000, 0.25", "44100, -1", "8000, 0", "8000, 16"})
    void eachFrameIsTheMeanOfItsTime(int rate, double speed) throws IOException {
        Conformance.Synth synth = oddLoop();
        double pace = Math.abs(speed) * HostCase.RATE / rate;
        double[] expected = new double[3000];
        for (int frame = 0; frame < expected.length; frame++) {
            double from = frame * pace;
            for (long tick = (long) from; tick <= from + pace; tick++) {
                double share =
                        pace == 0 ? 1 : (Math.min(tick + 1.0, from + pace) - Math.max((double) tick, from)) / pace;
                long time =
                        Math.floorMod(speed < 0 ? -tick : tick, synth.clock().loop());
                expected[frame] += share * synth.frameAt(time)[0];
            }
        }
        String play = "play " + rate + " " + speed + " ";
        assertThat(run(CBuild.NATIVE, synth.circuit(), new byte[0], play + "1 " + play + "777 " + play + "2222"))
                .containsExactly(expected, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"48000, 1", "8000, 101", "8000, -20.5"})
    void wholeMultiplesAndGreatSpeedsGiveExactSamples(int rate, double speed) throws IOException {
        Conformance.Synth synth = oddLoop();
        double[] expected = new double[6000];
        Arrays.setAll(expected, frame -> {
            long time = (long) Math.floor(frame * speed * HostCase.RATE / rate);
            return synth.frameAt(Math.floorMod(time, synth.clock().loop()))[0];
        });
        String play = "play " + rate + " " + speed + " ";
        for (CBuild build : List.of(CBuild.NATIVE, CBuild.CORTEX_A8)) {
            assertThat(run(build, synth.circuit(), new byte[0], play + "999 " + play + "5001"))
                    .isEqualTo(expected);
        }
    }

    @Test
    void aThirtyTwoBitClockWraps() throws IOException {
        Conformance.Synth synth = Conformance.synths().stream()
                .filter(one -> one.clock().bits() == Integer.SIZE)
                .findFirst()
                .orElseThrow();
        double[] played = run(CBuild.CORTEX_A8, synth.circuit(), new byte[0], "play 8000 -1 100 play 8000 1 200");
        assertThat(Arrays.copyOfRange(played, 100, 300))
                .isEqualTo(IntStream.range(-100, 100)
                        .mapToDouble(time -> synth.frameAt(Integer.toUnsignedLong(time))[0])
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource({"NATIVE, 4", "NATIVE, 64", "NATIVE, 4096", "CORTEX_A8, 256"})
    void aBankPlaysSeeksAndBends(CBuild build, int hop) throws IOException {
        int loop = 5001;
        Circuit circuit = Stages.bank(hop, loop);
        double[] plain = samples(circuit, loop + 100);
        assertThat(run(build, circuit, new byte[0], "play 8000 1 77 play 8000 1 " + (loop + 23)))
                .containsExactly(plain, within(1e-4));
        double[] times = {4000, 3, 5000, 4001, 0};
        assertThat(run(build, circuit, HostCase.raw(times), "predict 5"))
                .containsExactly(
                        Arrays.stream(times).map(time -> plain[(int) time]).toArray(), within(1e-4));
        double[] bent = samples(new TouchPad(circuit).touched(0.5, 0.5, 1), 600);
        assertThat(bent).isNotEqualTo(Arrays.copyOf(plain, 600));
        System.arraycopy(plain, 0, bent, 0, 10);
        assertThat(run(build, circuit, new byte[0], "play 8000 1 10 touch 0.5 0.5 1 play 8000 1 590"))
                .containsExactly(bent, within(1e-4));
    }

    @ParameterizedTest
    @EnumSource(names = {"NATIVE", "CORTEX_A8"})
    void aFrontGivesJavasBits(CBuild build) throws IOException {
        SplittableRandom random = new SplittableRandom(2);
        Predictor.Feed feed = new Predictor(Stages.hybrid()).newFeed();
        DoubleStream.Builder values = DoubleStream.builder();
        DoubleStream.Builder expected = DoubleStream.builder();
        for (int row = 0; row < 600; row++) {
            List<Double> cells = List.of(
                    row % 50 == 9 ? 1e30 : 3 * random.nextGaussian(),
                    (double) random.nextInt(2),
                    row % 7 == 0 ? Double.NaN : random.nextGaussian());
            cells.forEach(values::add);
            feed.next(cells).values().forEach(expected::add);
        }
        assertThat(run(build, Stages.hybrid(), HostCase.raw(values.build().toArray()), inPieces("predict", 600)))
                .isEqualTo(expected.build().toArray());
    }

    /** Among them are a clip with no samples, one that is cut off, and rates above and below what a frame can hold. */
    @ParameterizedTest
    @CsvSource({
        "NATIVE, 8000, 3000",
        "NATIVE, 44100, 17640",
        "NATIVE, 192000, 70000",
        "NATIVE, 50, 20",
        "NATIVE, 8000, 0",
        "NATIVE, 8000, 1",
        "NATIVE, 8000, 9000",
        "CORTEX_A8, 22050, 8000"
    })
    void aClipGivesJavasRow(CBuild build, int rate, int count) throws IOException {
        Circuit circuit = Stages.listener(12, 5);
        float[] hit = Stages.hit("tom", 3, rate);
        SplittableRandom random = new SplittableRandom(1);
        float[] clip = new float[count];
        for (int at = 0; at < count; at++) {
            clip[at] = hit[at % hit.length] + 0.05f + random.nextFloat(0.01f);
        }
        LogMel mel = ((InputStage.Columns) circuit.input()).mel().orElseThrow();
        assertThat(run(build, circuit, HostCase.raw(clip), "describe " + count + " " + rate))
                .containsExactly(new MelClip(mel, clip, rate).row(), within(1e-3));
    }

    /** Calls that go from single rows to tiles and back, since a stream must carry on from call to call. */
    private static String inPieces(String verb, int steps) {
        StringJoiner script = new StringJoiner(" ");
        int left = steps;
        for (int most : new int[] {1, 21, 3, 16, 17, 1, steps}) {
            int piece = Math.min(left, most);
            script.add(verb + " " + piece);
            left -= piece;
        }
        return script.toString();
    }

    private static double[] samples(Circuit circuit, int count) {
        return HostCase.widen(Sounds.monoSamples(Sounds.take(new CircuitSound(circuit), count), count));
    }

    private static Conformance.Synth oddLoop() {
        return Conformance.synths().stream()
                .filter(synth -> synth.clock().loop() % 2 == 1)
                .findFirst()
                .orElseThrow();
    }

    private static double[] run(CBuild build, Circuit circuit, byte[] input, String script) throws IOException {
        Files.write(folder.resolve("case.gates"), GatesFile.encode(circuit));
        Files.write(folder.resolve("in.bin"), input);
        Path runner = RUNNERS.computeIfAbsent(build, _ -> build.compileTest(folder, "runner"));
        build.run(folder, runner, (Object[]) ("case.gates " + script).split(" "));
        return HostCase.takeDoubles(folder.resolve("out.bin"));
    }
}
