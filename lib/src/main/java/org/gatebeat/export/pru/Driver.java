package org.gatebeat.export.pru;

import static org.gatebeat.export.pru.Assembly.Alu.*;
import static org.gatebeat.export.pru.Assembly.Branch.*;
import static org.gatebeat.export.pru.Operand.immediate;
import static org.gatebeat.export.pru.Operand.register;
import static org.gatebeat.export.pru.PruProgram.LANES;

import java.util.BitSet;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;

/** The loop round the gates: it waits for room, slices the clock, and puts the numbers in the ring. */
final class Driver {
    private static final int SHARED_RAM = 0x1_0000;

    // Offsets in the mailbox. Its first three words are loaded together into the next three registers.
    private static final int WRITTEN_AT = 0;
    private static final int COUNT_AT = 8;
    private static final Operand WRITTEN = register(3);
    private static final Operand ALLOWED = register(4);
    private static final Operand COUNT = register(5);

    private static final Operand MAILBOX = register(2);
    private static final Operand LEFT = register(6);
    private static final Operand SLICE = register(7);
    private static final int FIRST_LANE = 8;
    private static final Operand FLIPS = register(16);
    private static final Operand RETURN = register(17).half(false);
    private static final Operand RING = register(18);
    private static final Operand DIGIT = register(19);

    private final Assembly code = new Assembly();

    private Driver() {}

    /** The whole program. {@code inverted} marks the outputs that {@code gates} leaves upside down. */
    static Assembly around(Assembly gates, Circuit circuit, BitSet inverted, int ringSteps) {
        Driver driver = new Driver();
        driver.awaitRoom();
        if (circuit.input() instanceof InputStage.Clock clock) {
            driver.sliceClock(clock);
        }
        driver.code.comment("The gates, on eight steps at once: bit k of each byte belongs to step k.");
        driver.code.append(gates);
        driver.publish(circuit, inverted, ringSteps);
        driver.unpack(circuit.groups(), ringSteps);
        return driver.code;
    }

    private void awaitRoom() {
        code.label("_start").comment("Wait until the host allows eight more steps.");
        code.constant(Allocator.ZERO, 0).constant(MAILBOX, SHARED_RAM + PruProgram.MAILBOX_OFFSET);
        code.load(WRITTEN.part(0), MAILBOX, WRITTEN_AT, 3 * Integer.BYTES).alu(SUB, ALLOWED, ALLOWED, WRITTEN);
        code.branch(QBLE, "pass", ALLOWED, immediate(LANES));
        code.runs(0).label("idle").jump("_start").runs(1).label("pass");
    }

    private void sliceClock(InputStage.Clock clock) {
        code.comment("Take eight counts, and turn them into a byte for each bit of the clock.");
        code.constant(LEFT, (int) clock.loop());
        for (int lane = 0; lane < LANES; lane++) {
            code.alu(LSL, lane(lane), COUNT, Integer.SIZE - clock.bits()).alu(ADD, COUNT, COUNT, 1);
            code.branch(QBNE, "counted" + lane, COUNT, LEFT).constant(COUNT, 0).label("counted" + lane);
        }
        code.store(COUNT.part(0), MAILBOX, COUNT_AT, Integer.BYTES).constant(LEFT, clock.bits());
        code.runs(clock.bits()).label("clock_bit");
        for (int lane = LANES - 1; lane >= 0; lane--) {
            moveTopBit(lane(lane), SLICE);
        }
        code.alu(SUB, LEFT, LEFT, 1).store(SLICE.part(0), LEFT, 0, 1);
        code.branch(QBNE, "clock_bit", LEFT, immediate(0)).runs(1);
    }

    private void publish(Circuit circuit, BitSet inverted, int ringSteps) {
        code.comment("Put each group's eight numbers in its ring, and only then tell the host.");
        code.constant(MAILBOX, SHARED_RAM + PruProgram.MAILBOX_OFFSET);
        code.load(WRITTEN.part(0), MAILBOX, WRITTEN_AT, Integer.BYTES);
        code.alu(AND, RING, WRITTEN, ringSteps - 1).alu(LSL, RING, RING, 2).alu(ADD, RING, RING, MAILBOX);
        int first = 0;
        for (OutputGroup group : circuit.groups()) {
            int end = first + group.bits();
            code.constant(DIGIT, circuit.input().bits() + end).constant(LEFT, group.bits());
            code.constant(
                    FLIPS,
                    inverted.get(first, end).stream().map(bit -> 1 << bit).sum());
            code.call(RETURN, "unpack");
            first = end;
        }
        code.alu(ADD, WRITTEN, WRITTEN, LANES).store(WRITTEN.part(0), MAILBOX, WRITTEN_AT, Integer.BYTES);
        code.jump("_start");
    }

    private void unpack(List<OutputGroup> groups, int ringSteps) {
        code.runs(groups.size()).label("unpack").zero(lane(0), LANES * Integer.BYTES);
        code.runs(groups.stream().mapToInt(OutputGroup::bits).sum()).label("digit");
        code.alu(SUB, DIGIT, DIGIT, 1).alu(SUB, LEFT, LEFT, 1).load(SLICE.part(3), DIGIT, 0, 1);
        code.branch(QBBC, "upright", FLIPS, LEFT).alu(NOT, SLICE, SLICE, 0).label("upright");
        for (int lane = LANES - 1; lane >= 0; lane--) {
            moveTopBit(SLICE, lane(lane));
        }
        code.branch(QBNE, "digit", LEFT, immediate(0)).runs(groups.size());
        code.store(lane(0).part(0), RING, PruProgram.RING_OFFSET, LANES * Integer.BYTES);
        code.constant(LEFT, ringSteps * Integer.BYTES)
                .alu(ADD, RING, RING, LEFT)
                .jump(RETURN);
    }

    /** Shifts both left, the top bit of one going through the carry into the bottom of the other. */
    private void moveTopBit(Operand from, Operand to) {
        code.alu(ADD, from, from, from).alu(ADC, to, to, to);
    }

    private static Operand lane(int lane) {
        return register(FIRST_LANE + lane);
    }
}
