package org.gatebeat.circuit.simplify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.testing.Circuits;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class SimplifierTest {
    private static final long BRIEF = 4_000_000;

    private final SplittableRandom random = new SplittableRandom(3);

    @Test
    void keepsBehaviourOnEveryReachableInput() {
        int before = 0;
        int after = 0;
        for (int trial = 0; trial < 60; trial++) {
            int inputs = 1 + random.nextInt(11);
            long reachable = 1L + random.nextInt(1 << inputs);
            Netlist netlist = Circuits.netlist(random, inputs, random.nextInt(300), 1 + random.nextInt(40));
            Netlist shrunk = Simplifier.shrink(
                    netlist, reachable, BRIEF, 0, Job.seeded(trial).withThreads(1 + trial % 2));
            for (long row = 0; row < reachable; row++) {
                assertSameOutputs(netlist, shrunk, row);
            }
            before += netlist.folded().size();
            after += shrunk.size();
        }
        assertThat(after).isLessThan(before * 3 / 4);
    }

    @Test
    void keepsBehaviourWhereInputsAreTooManyToList() {
        int saved = 0;
        for (int trial = 0; trial < 10; trial++) {
            Netlist netlist = Circuits.netlist(random, 40, 600, 200);
            Netlist shrunk = Simplifier.shrink(netlist, Simplifier.ALL_INPUTS, BRIEF, 0, Job.seeded(trial));
            saved += netlist.folded().size() - shrunk.size();
            random.longs(300).forEach(row -> assertSameOutputs(netlist, shrunk, row));
        }
        assertThat(saved).isPositive();
    }

    @Test
    void inputsPastTheBitsOfALongDoNotHideReachableRows() {
        NetlistBuilder logic = new NetlistBuilder(70);
        Netlist netlist = logic.build(
                logic.xor(logic.and(logic.input(0), logic.input(1)), logic.and(logic.input(2), logic.input(64))));
        Netlist shrunk = Simplifier.shrink(netlist, 4, BRIEF, 0, Job.seeded(1));
        for (int row = 0; row < 4; row++) {
            boolean[] inputs = Arrays.copyOf(Circuits.bits(row, 2), 70);
            assertThat(Circuits.run(shrunk, Map.of(), inputs)).containsExactly(row == 3);
        }
        assertThatThrownBy(() -> Simplifier.shrink(netlist, 0, BRIEF, 0, Job.seeded(1)))
                .isInstanceOf(BadInputException.class);
    }

    @Test
    void findsTheFiveGateFullAdderInItsMinterms() {
        NetlistBuilder logic = new NetlistBuilder(3);
        int[] outputs = {Literal.FALSE, Literal.FALSE};
        for (int row = 1; row < 8; row++) {
            int minterm = Literal.TRUE;
            for (int input = 0; input < 3; input++) {
                minterm = logic.and(minterm, Literal.notIf(logic.input(input), (row >> input & 1) == 0));
            }
            for (int digit = 0; digit < 2; digit++) {
                outputs[digit] =
                        (Integer.bitCount(row) >> digit & 1) == 0 ? outputs[digit] : logic.or(outputs[digit], minterm);
            }
        }
        assertThat(Simplifier.shrink(logic.build(outputs), 8, 10 * BRIEF, 0, Job.seeded(1))
                        .size())
                .isEqualTo(5);
    }

    @Test
    void repeatsForASeed() {
        Netlist netlist = Circuits.netlist(random, 12, 800, 100);
        Job job = Job.seeded(5).withThreads(3);
        assertThat(Simplifier.shrink(netlist, 4096, 5 * BRIEF, 0, job))
                .isEqualTo(Simplifier.shrink(netlist, 4096, 5 * BRIEF, 0, job));
    }

    private static void assertSameOutputs(Netlist one, Netlist other, long row) {
        boolean[] inputs = Circuits.bits(row, one.inputs());
        assertThat(Circuits.run(other, Map.of(), inputs)).isEqualTo(Circuits.run(one, Map.of(), inputs));
    }
}
