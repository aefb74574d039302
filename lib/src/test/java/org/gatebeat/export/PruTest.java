package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage.Clock;
import org.gatebeat.export.pru.PruProgram;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Circuits;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PruTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("org.gatebeat.export.Examples#all")
    void gnuAsGivesOurWordsAndTheSimulatorJavasNumbers(Conformance.Case example) throws IOException {
        assertConforms(example);
    }

    @Test
    void spillsWhenRegistersRunOut() throws IOException {
        assertConforms(new Conformance.Synth("wide", Examples.tangle(Clock.ofBits(32, 8000), 330, 3), 400));
        assertThat(Files.readString(folder.resolve("circuit.s")))
                .containsPattern("lbbo &r\\d+\\.b\\d, r0, \\d\\d+, 1\n");
    }

    @Test
    void reachesInputsBeyondOnePage() throws IOException {
        assertConforms(new Conformance.Logic("far", Circuits.arbitrary(new SplittableRandom(3), 700, 1500), 40));
        assertThat(Files.readString(folder.resolve("circuit.s"))).contains("ldi r1, 512");
    }

    @Test
    void theClockWrapsAt32Bits() throws IOException {
        Circuit circuit = Examples.tangle(Clock.ofBits(32, 8000), 32, 2);
        Examples.write("pru", circuit, folder.resolve("circuit.s"));
        long start = (1L << 32) - 11;
        int[] expected = LongStream.range(start, start + 24)
                .mapToInt(count -> Circuits.run(circuit, Circuits.bits(count, 32))[0])
                .toArray();
        assertThat(PruSimulator.run(folder, new Conformance.Synth("wrap", circuit, 24), start))
                .isEqualTo(expected);
    }

    @Test
    void theCyclesThatItReportsCoverTheInstructionsThatRun() throws IOException {
        Circuit circuit = Conformance.synths().get(3).circuit();
        assertConforms(new Conformance.Synth("one pass", circuit, 8));
        long one = PruSimulator.instructions(folder);
        assertConforms(new Conformance.Synth("two passes", circuit, 16));
        long pass = PruSimulator.instructions(folder) - one;
        assertThat((long) PruProgram.of(circuit).passCycles()).isBetween(pass, pass * 5 / 4);
    }

    @Test
    void refusesWhatCannotFitOrKeepTime() {
        Path file = folder.resolve("circuit.s");
        assertThatThrownBy(() -> Examples.write("pru", Examples.tangle(Clock.ofBits(32, 8000), 500, 8), file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("does not fit");
        assertThatThrownBy(() -> Examples.write("pru", Examples.tangle(Clock.ofBits(32, 8000), 330, 5), file))
                .hasMessageContaining("instructions, and the PRU holds 2,048");
        assertThatThrownBy(() -> Examples.write("pru", Examples.tangle(Clock.ofBits(32, 4e6), 50, 3), file))
                .hasMessageContaining("cannot keep time");
        assertThatThrownBy(() -> Examples.write(
                        "bela-pru", Conformance.tables().getFirst().circuit(), file))
                .hasMessageContaining("Use --to bela");
        assertThat(folder).isEmptyDirectory();
    }

    /** The board's PRU is a stand-in that replays, by the mailbox's rules, what the simulator made of the same words. */
    @Test
    void theBelaProjectPlaysWhatThePruPutsInTheRing() throws IOException {
        Conformance.Synth synth = Conformance.synths().get(3);
        int[] numbers = assertConforms(synth);
        ByteBuffer recording =
                ByteBuffer.allocate(numbers.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        recording.asIntBuffer().put(numbers);
        Files.write(folder.resolve("numbers.u32"), recording.array());
        Examples.write("bela-pru", synth.circuit(), folder);
        Path board = Outside.ROOT.resolve("hosts/tests/bela");
        Outside.run(
                folder,
                "g++",
                "-std=c++11",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-I.",
                "-I" + board,
                board.resolve("board.cpp"),
                board.resolve("pru.cpp"),
                "-o",
                "board");

        float[] samples = synth.samples();
        assertThat(Outside.run(folder, "env", "./board", 8000, 120)).doesNotContain("late");
        assertThat(folder.resolve("words.bin")).hasSameBinaryContentAs(folder.resolve("circuit.s.bin"));
        assertThat(audio()).isEqualTo(Arrays.copyOf(samples, 120 * 16 * 2));

        Outside.run(folder, "env", "./board", 8000, 120, 0.5, 0.5, 1);
        assertThat(audio()).as("bent").isNotEqualTo(Arrays.copyOf(samples, 120 * 16 * 2));

        assertThat(Outside.run(folder, "env", "./board", 8000, 200))
                .as("once the recording ends")
                .contains("late");
    }

    private float[] audio() throws IOException {
        return HostCase.takeFloats(folder.resolve("audio.f32"));
    }

    private int[] assertConforms(Conformance.Case example) throws IOException {
        Examples.write("pru", example.circuit(), folder.resolve("circuit.s"));
        int[] numbers = PruSimulator.run(folder, example, 0);
        assertThat(numbers).isEqualTo(example.numbers());
        return numbers;
    }
}
