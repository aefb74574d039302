package org.gatebeat.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import org.gatebeat.testing.Circuits;
import org.gatebeat.testing.Conformance;
import org.junit.jupiter.api.Test;

/** The conformance suite proves nothing unless its answers are right and vary. */
class ConformanceCasesTest {
    @Test
    void expectedNumbersVaryAndFollowTheSpecification() {
        for (Conformance.Case example : Conformance.all()) {
            int[] numbers = example.numbers();
            int groups = example.circuit().groups().size();
            assertThat(Arrays.stream(numbers).distinct()).as(example.name()).hasSizeGreaterThan(4);
            for (int step = 0; step < example.steps(); step += 7) {
                assertThat(Arrays.copyOfRange(numbers, step * groups, (step + 1) * groups))
                        .as(example.name())
                        .isEqualTo(Circuits.run(example.circuit(), example.inputBits(step)));
            }
        }
    }

    @Test
    void everyClassWinsSomewhere() {
        for (Conformance.Table table : Conformance.tables()) {
            if (table.circuit().output() instanceof OutputStage.Classes classes) {
                assertThat(Arrays.stream(table.classes()).distinct())
                        .as(table.name())
                        .hasSameSizeAs(classes.names());
            }
        }
    }

    @Test
    void holdsAreHeard() {
        for (Conformance.Synth synth : Conformance.synths()) {
            Circuit free = synth.circuit().withNetlist(synth.circuit().netlist());
            boolean same = Arrays.equals(synth.samples(), new Conformance.Synth("free", free, synth.steps()).samples());
            assertThat(same).as(synth.name()).isEqualTo(synth.circuit().holds().equals(Map.of()));
            assertThat(synth.samples()).startsWith(synth.frameAt(0));
        }
    }
}
