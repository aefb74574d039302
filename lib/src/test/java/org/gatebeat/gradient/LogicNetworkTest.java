package org.gatebeat.gradient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.job.Job;
import org.gatebeat.testing.Circuits;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("kernel")
class LogicNetworkTest {
    private static final int INPUTS = 37;
    private static final int GROUPS = 3;

    /** Random rows, with squared error from random targets. It remembers the sums that it was shown. */
    private static final class RandomRows implements Examples {
        final long[] rows;
        final float[][] shown;

        RandomRows(int count) {
            rows = new SplittableRandom(4).longs(count).toArray();
            shown = new float[count][];
        }

        int target(int example, int group) {
            return (int) (rows[example] >>> (2 * group) & 3);
        }

        @Override
        public int count() {
            return rows.length;
        }

        @Override
        public void read(int example, long chance, long[] words) {
            words[0] = rows[example];
        }

        @Override
        public void toSlopes(int example, float[] sums) {
            shown[example] = sums.clone();
            for (int group = 0; group < sums.length; group++) {
                sums[group] -= target(example, group);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "false, 1, 1, 1",
        "false, 3, 131, 1",
        "true, 1, 17, 1",
        "true, 2, 300, 2",
        "true, 1, 1500, 3",
        "false, 4, 1500, 2"
    })
    void theGradientMatchesFiniteDifferencesOfAPlainModel(boolean learned, int towers, int rows, int threads) {
        NetworkShape shape = new NetworkShape(INPUTS, List.of(35, 9, 13), GROUPS, towers, learned);
        RandomRows examples = new RandomRows(rows);
        Job job = Job.seeded(rows).withThreads(threads);
        try (LogicNetwork network = new LogicNetwork(shape, new Schedule(rows, 0.05, 1, false), examples, job)) {
            Wiring wiring = new Wiring(shape, job.random(0));
            double[] parameters = randomise(network);
            network.findGradient(0);
            float[] gradient = network.totalGradient(0, parameters.length);
            int count = shape.gates() * (learned ? 6 : 4);
            for (int index = 0; index < count; index += 1 + rows / 100) {
                double[] moved = parameters.clone();
                moved[index] += 1e-5;
                double above = loss(wiring, moved, examples);
                moved[index] -= 2e-5;
                double slope = (above - loss(wiring, moved, examples)) / 2e-5;
                assertThat((double) gradient[index]).as("parameter %d", index).isCloseTo(slope, within(2e-5 * rows));
            }
        }
    }

    /** These divide the towers, the rows, both, and the rows for want of towers. */
    @ParameterizedTest
    @CsvSource({"8, 100, 2", "8, 600, 2", "8, 600, 4", "2, 150, 3"})
    void threadsShareOutTheSameGradient(int towers, int rows, int threads) {
        NetworkShape shape = new NetworkShape(INPUTS, List.of(700, 24), GROUPS, towers, true);
        float[][] totals = new float[2][];
        for (int run = 0; run < 2; run++) {
            Job job = Job.seeded(1).withThreads(run == 0 ? 1 : threads);
            try (LogicNetwork network =
                    new LogicNetwork(shape, new Schedule(rows, 0.05, 1, false), new RandomRows(rows), job)) {
                int count = randomise(network).length;
                network.findGradient(0);
                totals[run] = network.totalGradient(0, count);
            }
        }
        assertThat(totals[1]).containsExactly(totals[0], within(1e-5f * rows));
    }

    @ParameterizedTest
    @CsvSource({"64, 1", "300, 2", "1100, 1"})
    void thinningKeepsTheExpectedGradient(int rows, int towers) {
        NetworkShape shape = new NetworkShape(INPUTS, List.of(4, 6), GROUPS, towers, true);
        float[][] totals = new float[2][];
        for (int thin = 0; thin < 2; thin++) {
            try (LogicNetwork network = new LogicNetwork(
                    shape, new Schedule(rows, 0.05, 1, thin == 1), new RandomRows(rows), Job.seeded(1))) {
                int count = randomise(network).length;
                for (int step = 0; step < 400; step++) {
                    network.findGradient(step);
                }
                totals[thin] = network.totalGradient(0, count);
            }
        }
        assertThat(totals[1])
                .isNotEqualTo(totals[0])
                .containsExactly(totals[0], within(400 * 0.05f * (float) Math.sqrt(rows)));
    }

    @Test
    void atTheEndTheSoftNetworkIsTheHardenedOne() {
        NetworkShape shape = new NetworkShape(INPUTS, List.of(24, 12), GROUPS, 1, true);
        RandomRows examples = new RandomRows(64);
        try (LogicNetwork network =
                new LogicNetwork(shape, new Schedule(64, 0.05, 0.3, false), examples, Job.seeded(2))) {
            for (int step = 0; step < 1500; step++) {
                network.step(step, step / 1500.0);
            }
            network.findGradient(1500);
            Netlist hard = network.harden();
            double gap = 0;
            double error = 0;
            for (int example = 0; example < examples.count(); example++) {
                boolean[] wires = Circuits.run(hard, Map.of(), Circuits.bits(examples.rows[example], INPUTS));
                for (int group = 0; group < GROUPS; group++) {
                    int sum = 0;
                    for (int wire = 4 * group; wire < 4 * group + 4; wire++) {
                        sum += wires[wire] ? 1 : 0;
                    }
                    gap = Math.max(gap, Math.abs(sum - examples.shown[example][group]));
                    error += Math.abs(sum - examples.target(example, group));
                }
            }
            assertThat(gap).isLessThan(0.1);
            // The best constants miss by 3 in all.
            assertThat(error / examples.count()).isLessThan(1);
        }
    }

    private static double[] randomise(LogicNetwork network) {
        MemorySegment live =
                Objects.requireNonNull(network.state().byName.get("parameters")).values();
        double[] parameters = new double[(int) (live.byteSize() / Float.BYTES)];
        SplittableRandom random = new SplittableRandom(9);
        for (int index = 0; index < parameters.length; index++) {
            parameters[index] = random.nextFloat();
            live.setAtIndex(ValueLayout.JAVA_FLOAT, index, (float) parameters[index]);
        }
        return parameters;
    }

    private static double loss(Wiring wiring, double[] parameters, RandomRows examples) {
        double[][] chances = new double[wiring.shape.gates()][];
        Arrays.setAll(chances, gate -> mixture(parameters, gate));
        double loss = 0;
        for (int example = 0; example < examples.count(); example++) {
            double[] slots = new double[wiring.slots()];
            for (int input = 0; input < INPUTS; input++) {
                slots[input] = examples.rows[example] >>> input & 1;
            }
            for (int gate = 0; gate < chances.length; gate++) {
                double a = input(wiring, parameters, slots, 2 * gate);
                double b = input(wiring, parameters, slots, 2 * gate + 1);
                double[] high = chances[gate];
                double value =
                        high[0] * (1 - a) * (1 - b) + high[1] * (1 - a) * b + high[2] * a * (1 - b) + high[3] * a * b;
                slots[wiring.targets[gate]] =
                        value + (wiring.targets[gate] < wiring.firstGroup() ? 0 : slots[wiring.targets[gate]]);
            }
            for (int group = 0; group < GROUPS; group++) {
                loss += Math.pow(slots[wiring.firstGroup() + group] - examples.target(example, group), 2) / 2;
            }
        }
        return loss;
    }

    /** The chance of a high output on each input pair, summed the long way over all 16 functions. */
    private static double[] mixture(double[] parameters, int gate) {
        double[] high = new double[4];
        for (GateFunction function : GateFunction.values()) {
            double chance = 1;
            for (int row = 0; row < 4; row++) {
                chance *= function.apply(row >= 2, row % 2 == 1)
                        ? parameters[4 * gate + row]
                        : 1 - parameters[4 * gate + row];
            }
            for (int row = 0; row < 4; row++) {
                high[row] += function.apply(row >= 2, row % 2 == 1) ? chance : 0;
            }
        }
        return high;
    }

    private static double input(Wiring wiring, double[] parameters, double[] slots, int input) {
        double blend = wiring.learned ? parameters[wiring.blendAt(input)] : 0;
        return (1 - blend) * slots[wiring.sources[input]] + (wiring.learned ? blend * slots[wiring.rivals[input]] : 0);
    }
}
