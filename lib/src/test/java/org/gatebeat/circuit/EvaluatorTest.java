package org.gatebeat.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.testing.Circuits;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class EvaluatorTest {
    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void agreesWithOneGateAtATime() {
        for (int inputs : new int[] {0, 1, 7, 63, 64, 65, 130, 1030}) {
            for (int rows : new int[] {1, 64, 65, Evaluator.ROWS - 1, 2 * Evaluator.ROWS + 1}) {
                Circuit circuit = Circuits.arbitrary(random, inputs, random.nextInt(300));
                byte[] bytes = new byte[rows * inputs];
                for (int index = 0; index < bytes.length; index++) {
                    bytes[index] = (byte) (random.nextBoolean() ? 0 : random.nextInt(256));
                }
                int[] numbers = new Evaluator(circuit).run(bytes, rows, 2);
                int groups = circuit.groups().size();
                for (int row = 0; row < rows; row++) {
                    boolean[] bits = new boolean[inputs];
                    for (int input = 0; input < inputs; input++) {
                        bits[input] = bytes[row * inputs + input] != 0;
                    }
                    assertThat(Arrays.copyOfRange(numbers, row * groups, (row + 1) * groups))
                            .isEqualTo(Circuits.run(circuit, bits));
                }
            }
        }
    }

    /** Few gates under many wires make equal, opposite and constant terms, which the sums treat apart. */
    @Test
    void countsWideGroups() {
        for (int gates : new int[] {0, 5, 200, 4000}) {
            List<OutputGroup> groups = List.of(OutputGroup.sum(1023), OutputGroup.sum(1024), OutputGroup.sum(700));
            Netlist netlist = Circuits.netlist(random, 3, gates, 2747);
            Circuit circuit = new Circuit(new InputStage.Bits(3), netlist, groups, new OutputStage.Words());
            for (int rows : new int[] {8, Evaluator.ROWS}) {
                Evaluator.Tile tile = new Evaluator(circuit).newTile(rows);
                IntStream.range(0, 8).forEach(row -> tile.set(row, 0, row));
                tile.run();
                for (int row = 0; row < 8; row++) {
                    assertThat(new int[] {tile.number(row, 0), tile.number(row, 1), tile.number(row, 2)})
                            .isEqualTo(Circuits.run(circuit, Circuits.bits(row, 3)));
                }
            }
        }
    }

    @Test
    void addersGiveEachGroupsDigits() {
        for (int trial = 0; trial < 200; trial++) {
            Circuit circuit = Circuits.arbitrary(random, 10, random.nextInt(60));
            boolean[] inputs = Circuits.bits(random.nextLong(), 10);
            boolean[] digits = Circuits.run(circuit.withAdders(), Map.of(), inputs);
            int[] numbers = Circuits.run(circuit, inputs);
            for (int group = 0, next = 0; group < numbers.length; group++) {
                int bits = circuit.groups().get(group).bits();
                assertThat(Arrays.copyOfRange(digits, next, next + bits))
                        .isEqualTo(Circuits.bits(numbers[group], bits));
                next += bits;
            }
        }
    }

    @Test
    void aSynthLoopsAndMapsBytesExactly() {
        NetlistBuilder logic = new NetlistBuilder(12);
        Netlist lowByte = logic.build(Arrays.copyOf(logic.inputs(), 8));
        for (boolean signed : new boolean[] {false, true}) {
            for (int loop : new int[] {1, 300, 1400}) {
                Circuit saw = new Circuit(
                        new InputStage.Clock(12, loop, 8000.5),
                        lowByte,
                        List.of(OutputGroup.positional(8)),
                        new OutputStage.Audio(signed));
                float[] block = new float[333];
                try (SoundReader reader = new CircuitSound(saw).open()) {
                    for (int time = 0; time < 2000; ) {
                        assertThat(reader.read(block, block.length)).isEqualTo(block.length);
                        for (float sample : block) {
                            int value = time++ % loop & 255;
                            assertThat(sample).isEqualTo((signed ? (byte) value : value - 128) / 128f);
                        }
                    }
                }
            }
        }
    }
}
