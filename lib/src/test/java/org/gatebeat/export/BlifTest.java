package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.simplify.Simplifier;
import org.gatebeat.job.Job;
import org.gatebeat.synth.Synths;
import org.gatebeat.testing.Circuits;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlifTest {
    @TempDir
    Path folder;

    private final SplittableRandom random = new SplittableRandom(5);

    @Test
    void yosysEvaluatesItAsWeDo() {
        for (int trial = 0; trial < 8; trial++) {
            Circuit circuit = Circuits.arbitrary(random, 9, 120);
            Blif.write(circuit, folder.resolve("a.blif"));
            boolean[] inputs = Circuits.bits(random.nextLong(), 9);
            String sets = IntStream.range(0, 9)
                    .mapToObj(bit -> " -set x" + bit + (inputs[bit] ? " 1" : " 0"))
                    .collect(Collectors.joining());
            String printed = Outside.run(folder, "yosys", "-p", "read_blif a.blif; eval" + sets);
            int[] numbers = Circuits.run(circuit, inputs);
            for (int group = 0, output = 0; group < numbers.length; group++) {
                for (int bit = 0; bit < circuit.groups().get(group).bits(); bit++) {
                    assertThat(printed).contains("\\y" + output++ + " = 1'" + (numbers[group] >> bit & 1) + ".");
                }
            }
        }
    }

    @Test
    void abcProvesThatSimplifyingKeepsBehaviour() {
        for (int inputs : new int[] {3, 12, 16, 30, 60}) {
            Circuit circuit = Circuits.arbitrary(random, inputs, 700);
            Circuit simplified = Simplifier.simplify(circuit, Job.seeded(1).withSeconds(0.2));
            assertThat(simplified.holds()).isEmpty();
            assertThat(compare(circuit, simplified)).contains("Networks are equivalent");
        }
    }

    @Test
    void abcSeesABend() {
        Circuit circuit =
                Synths.random(InputStage.Clock.ofBits(16, 8000), 96, OutputGroup.Encoding.POSITIONAL, Job.seeded(1));
        Circuit bent = circuit.holding(Map.of(circuit.netlist().size() - 1, true));
        assertThat(compare(circuit, bent)).contains("NOT EQUIVALENT");
    }

    @Test
    void aSynthsGateCountIsItsTwoInputNodes() throws IOException {
        Circuit circuit = Synths.random(
                        InputStage.Clock.ofBits(16, 8000), 400, OutputGroup.Encoding.GROUP_SUM, Job.seeded(1))
                .holding(Map.of(3, true));
        Blif.write(circuit, folder.resolve("a.blif"));
        assertThat(Files.readAllLines(folder.resolve("a.blif")))
                .filteredOn(line -> line.startsWith(".names") && line.split(" ", -1).length == 4)
                .hasSize(circuit.gateCount())
                .hasSizeGreaterThan(circuit.netlist().size());
    }

    private String compare(Circuit one, Circuit other) {
        Blif.write(one, folder.resolve("a.blif"));
        Blif.write(other, folder.resolve("b.blif"));
        return Outside.run(folder, "berkeley-abc", "-q", "cec a.blif b.blif");
    }
}
