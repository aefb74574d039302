package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.bytebeat.BytebeatSound;
import org.gatebeat.bytebeat.Compiler;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.formula.ShareLinks;
import org.gatebeat.formula.Song;
import org.gatebeat.testing.Circuits;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BytebeatTest {
    private static final int FRAMES = 1500;

    /** Opens each link, plays it, and prints the samples as whole steps of 2^-23. */
    private static final String PLAYER = """
            for (const link of fs.readFileSync('links', 'utf8').trim().split(/\\s+/)) {
              const bytes = Buffer.from(link.split('#4')[1], 'base64');
              const song = Function('t', 'return 0,' + zlib.inflateRawSync(bytes.subarray(5)));
              const step = x => 2 ** 23 * (bytes[0] == 2 ? x : ((x & 255) - 128) / 128);
              console.log(bytes.readFloatLE(1) + ' [' + Array.from({length: 1500}, (_, t) => song(t)).flat().map(step).join(', ') + ']');
            }
            """;

    @Test
    void nodePlaysTheCircuitsSamplesFromTheLink(@TempDir Path folder) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<Circuit> circuits = new ArrayList<>(Stream.generate(() -> synth(random, random.nextInt(200)))
                .limit(100)
                .toList());
        circuits.add(Compiler.translate(Song.parse("t*5&t>>3|~t>>2^t<<1"), OptionalInt.of(32)));
        Files.write(
                folder.resolve("links"),
                circuits.stream().map(Bytebeat::of).map(ShareLinks::encode).toList());
        assertThat(circuits)
                .zipSatisfy(
                        Outside.run(folder, "node", "-e", PLAYER).lines().toList(),
                        (circuit, node) -> assertThat(node)
                                .isEqualTo((int) CircuitSound.clockOf(circuit).rate() + " "
                                        + steps(new CircuitSound(circuit))));
    }

    @Test
    void aLargeCircuitPlaysAndCompilesAgainFromItsFile(@TempDir Path folder) {
        Circuit circuit = Compiler.translate(Song.parse("t*t*(t>>3)%(t+999)^t*t*t/(t+77)"), OptionalInt.of(16));
        assertThat(circuit.gateCount()).isGreaterThan(8000);
        Bytebeat.write(Bytebeat.of(circuit).withRate(11025.5), folder.resolve("large.js"));
        Song song = Song.read(folder.resolve("large.js"));
        assertThat(song.rate()).isEqualTo(11025.5);
        assertThat(steps(new CircuitSound(circuit)))
                .isEqualTo(steps(new BytebeatSound(song, "large", 1)))
                .isEqualTo(steps(new CircuitSound(Compiler.translate(song, OptionalInt.of(16)))));
    }

    @Test
    void shiftedCopiesOfAGateAreWrittenOnce() {
        assertThat(Bytebeat.of(Compiler.translate(Song.parse("t&t>>8"), OptionalInt.of(16)))
                        .code())
                .isEqualTo("t&t>>8&255");
    }

    @Test
    @Tag("kernel")
    void aCircuitSoundsAsItsGatesSay() {
        SplittableRandom random = new SplittableRandom(2);
        for (int trial = 0; trial < 40; trial++) {
            Circuit circuit = synth(random, 60);
            InputStage.Clock clock = CircuitSound.clockOf(circuit);
            List<Integer> expected = new ArrayList<>();
            for (int frame = 0; frame < FRAMES; frame++) {
                int[] numbers = Circuits.run(circuit, Circuits.bits(frame % clock.loop(), clock.bits()));
                for (int channel = 0; channel < numbers.length; channel++) {
                    int top = numbers[channel]
                            << (Integer.SIZE - circuit.groups().get(channel).bits());
                    expected.add(
                            (((OutputStage.Audio) circuit.output()).signed() ? top : top ^ Integer.MIN_VALUE) >> 8);
                }
            }
            assertThat(steps(new CircuitSound(circuit))).isEqualTo(expected);
        }
    }

    /** Any clock, loop, channels, widths, encodings and holds. */
    private static Circuit synth(SplittableRandom random, int gates) {
        int bits = random.nextInt(1, random.nextBoolean() ? 13 : 33);
        long loop = random.nextBoolean() ? 1L << bits : random.nextLong(1L << bits) + 1;
        List<OutputGroup> groups = Stream.generate(() -> random.nextInt(4) == 0
                        ? OutputGroup.sum(random.nextInt(1, 300))
                        : OutputGroup.positional(random.nextBoolean() ? 8 : random.nextInt(1, 25)))
                .limit(random.nextInt(1, 3))
                .toList();
        return new Circuit(
                new InputStage.Clock(bits, loop, random.nextInt(4000, 96_000)),
                Circuits.netlist(
                        random,
                        bits,
                        gates,
                        groups.stream().mapToInt(OutputGroup::wires).sum()),
                groups,
                new OutputStage.Audio(random.nextBoolean()),
                gates == 0 ? Map.of() : Map.of(random.nextInt(gates), random.nextBoolean()));
    }

    /** Reads in blocks that do not line up with any tile. */
    private static List<Integer> steps(Sound sound) {
        float[] block = new float[FRAMES / 5 * sound.format().channels()];
        List<Integer> steps = new ArrayList<>();
        try (SoundReader reader = sound.open()) {
            for (int part = 0; part < 5; part++) {
                reader.read(block, FRAMES / 5);
                for (float sample : block) {
                    steps.add((int) (sample * 0x1p23));
                }
            }
        }
        return steps;
    }
}
