package org.gatebeat.circuit;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A netlist as steps on slices of one memory. Inversions are pushed to the outputs, steps of one operation run
 * together, and a slice is used again once its last reader has run, so that memory stays in the cache.
 */
final class SliceProgram {
    private static final int AND = 0;
    private static final int AND_NOT = 1;
    private static final int OR = 2;
    private static final int XOR = 3;
    private static final int OPERATIONS = 4;

    private final int[] code;

    /** For each run of steps, its operation and where it ends in the code. */
    private final int[] runs;

    private final int[] outputs;
    private final int end;

    /**
     * Compiles {@code gates}, which a {@link NetlistBuilder} made.
     *
     * @param places the offsets of the zero slice and of each input's slice
     * @param start the first offset that the program may use
     */
    SliceProgram(Netlist gates, int[] places, int start) {
        boolean[] inverted = new boolean[gates.wires()];
        int[] operands = new int[2 * gates.size()];
        int[] layers = gates.layers();
        long[] order = new long[gates.size()];
        for (int gate = 0; gate < gates.size(); gate++) {
            long operation = choose(gates, gate, inverted, operands);
            order[gate] = ((long) layers[gates.wireOf(gate)] * OPERATIONS + operation) << Integer.SIZE | gate;
        }
        Arrays.sort(order);

        int[] readers = new int[gates.wires()];
        Arrays.stream(operands).forEach(wire -> readers[wire]++);
        Arrays.stream(gates.outputs()).forEach(output -> readers[Literal.wire(output)]++);
        int[] place = Arrays.copyOf(places, gates.wires());
        int[] free = new int[gates.size()];
        int freeCount = 0;
        int top = start;
        code = new int[3 * order.length];
        IntStream.Builder runEnds = IntStream.builder();
        for (int step = 0; step < order.length; step++) {
            int gate = (int) order[step];
            for (int side = 0; side < 2; side++) {
                int wire = operands[2 * gate + side];
                code[3 * step + side] = place[wire];
                if (--readers[wire] == 0 && wire >= places.length) {
                    free[freeCount++] = place[wire];
                }
            }
            if (freeCount == 0) {
                free[freeCount++] = top;
                top += SliceKernel.WORDS;
            }
            place[gates.wireOf(gate)] = free[--freeCount];
            code[3 * step + 2] = place[gates.wireOf(gate)];
            if (step + 1 == order.length || operation(order[step + 1]) != operation(order[step])) {
                runEnds.add(operation(order[step])).add(3 * step + 3);
            }
        }
        runs = runEnds.build().toArray();
        end = top;
        outputs = Arrays.stream(gates.outputs())
                .map(output ->
                        Literal.notIf(place[Literal.wire(output)] + (output & 1), inverted[Literal.wire(output)]))
                .toArray();
    }

    /** Where an output is after a run: its slice's offset, plus one if the slice holds its inverse. */
    int output(int index) {
        return outputs[index];
    }

    /** The first offset that the program leaves alone. */
    int end() {
        return end;
    }

    void run(long[] memory) {
        for (int run = 0, from = 0; run < runs.length; from = runs[run + 1], run += 2) {
            switch (runs[run]) {
                case AND -> SliceKernel.and(memory, code, from, runs[run + 1]);
                case AND_NOT -> SliceKernel.andNot(memory, code, from, runs[run + 1]);
                case OR -> SliceKernel.or(memory, code, from, runs[run + 1]);
                default -> SliceKernel.xor(memory, code, from, runs[run + 1]);
            }
        }
    }

    private static int operation(long sortKey) {
        return (int) (sortKey >>> Integer.SIZE) % OPERATIONS;
    }

    /** Picks the one operation that gives the gate's value or its inverse, and notes its operands and which it is. */
    private static int choose(Netlist gates, int gate, boolean[] inverted, int[] operands) {
        int a = gates.a(gate);
        int b = gates.b(gate);
        GateFunction function = gates.function(gate).withInverted(inverted[a], inverted[b]);
        boolean swap = function == GateFunction.B_AND_NOT_A;
        operands[2 * gate] = swap ? b : a;
        operands[2 * gate + 1] = swap ? a : b;
        inverted[gates.wireOf(gate)] = function.apply(false, false);
        return switch (function) {
            case AND -> AND;
            case NOR -> OR;
            case XOR, XNOR -> XOR;
            default -> AND_NOT;
        };
    }
}
