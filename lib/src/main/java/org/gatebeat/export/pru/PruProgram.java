package org.gatebeat.export.pru;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.job.BadInputException;

/**
 * A circuit compiled for a PRU of the AM335x. It runs eight steps a pass, and hands their numbers to the host through
 * a mailbox in shared RAM that docs/exports.md describes.
 *
 * @param text for GNU {@code as}
 * @param words the same instructions, encoded for address 0
 * @param gates the gates that were compiled, adders included
 * @param gateInstructions the straight-line code: logic, inversions, loads, stores and spills
 * @param passCycles the most that a pass takes, by TI's timings
 * @param ringSteps the steps that each group's ring holds, a power of two
 */
public record PruProgram(
        String text, List<Integer> words, int gates, int gateInstructions, int passCycles, int ringSteps) {
    /** The steps of one pass. */
    public static final int LANES = 8;

    /** Where the mailbox is in shared RAM: the part that Bela leaves free. */
    public static final int MAILBOX_OFFSET = 0x800;

    /** Where the rings start in the mailbox. */
    public static final int RING_OFFSET = 16;

    public static final int INSTRUCTIONS = 2048;
    public static final int HERTZ = 200_000_000;

    private static final int RING_WORDS = (0x800 - RING_OFFSET) / Integer.BYTES;
    private static final int DATA_BYTES = 8192;
    private static final int SCHEDULES = 16;

    public PruProgram {
        words = List.copyOf(words);
    }

    /** Compiles the gates and adders, or refuses those that cannot fit or keep time. */
    public static PruProgram of(Circuit circuit) {
        Netlist netlist = circuit.withAdders().folded();
        int groups = circuit.groups().size();
        require(groups, RING_WORDS / LANES, "output groups", "the PRU's ring holds");
        require(netlist.size(), INSTRUCTIONS, "gates, adders included", "each takes an instruction, of the PRU's");
        require((long) netlist.inputs() + netlist.outputCount(), DATA_BYTES, "inputs and outputs", "data RAM holds");

        Polarities logic = new Polarities(netlist);
        List<Integer> outputs = Arrays.stream(netlist.outputs())
                .mapToObj(output -> logic.made(Literal.wire(output)))
                .toList();
        BitSet inverted = new BitSet();
        for (int index = 0; index < outputs.size(); index++) {
            inverted.set(index, outputs.get(index) != netlist.output(index));
        }
        SplittableRandom random = new SplittableRandom(0);
        Allocator gates = Stream.generate(() -> Scheduler.order(logic, Literal.of(netlist.wires()), outputs, random))
                .limit(SCHEDULES)
                .map(order -> new Allocator(netlist.inputs(), order, outputs))
                .min(Comparator.comparingInt(allocation -> allocation.code().size()))
                .orElseThrow();
        int ringSteps = Integer.highestOneBit(RING_WORDS / groups);
        Assembly code = Driver.around(gates.code(), circuit, inverted, ringSteps);
        require(code.size(), INSTRUCTIONS, "instructions", "the PRU holds");
        require(gates.dataBytes(), DATA_BYTES, "bytes of data", "the PRU holds");

        PruProgram program = new PruProgram(
                "    .text\n    .global _start\n" + code.text(),
                code.words(),
                netlist.size(),
                gates.code().size(),
                code.cycles(),
                ringSteps);
        if (circuit.input() instanceof InputStage.Clock clock && program.cyclesPerStep() * clock.rate() > HERTZ) {
            throw new BadInputException(
                    "the PRU cannot keep time: a sample takes %,d cycles, and at %,.0f Hz there are %,.0f. Make the"
                            + " circuit again with fewer --gates, or a --rate of at most %,d.",
                    program.cyclesPerStep(),
                    clock.rate(),
                    Math.floor(HERTZ / clock.rate()),
                    HERTZ / program.cyclesPerStep());
        }
        return program;
    }

    /** For one sample, or one row of eight. */
    public int cyclesPerStep() {
        return Math.ceilDiv(passCycles, LANES);
    }

    private static void require(long count, int most, String what, String limit) {
        if (count > most) {
            throw new BadInputException(
                    "it does not fit the PRU: it needs %,d %s, and %s %,d. Run `gatebeat simplify`, or make a smaller"
                            + " circuit: about 1,500 gates fit, adders included.",
                    count, what, limit, most);
        }
    }
}
