package org.gatebeat.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gatebeat.circuit.GateFunction;

/**
 * A program for a truth table while it is searched: its live instructions only, each with its column of results. Values
 * are numbered 0 and 1 for the constants, then the inputs, then slots that gates take and give up.
 */
final class GateGraph {
    static final int FIRST_INPUT = 2;

    final int words;
    final int firstGate;

    /** Columns: what the outputs want, then scratch, then for each value its results and its results under the flip. */
    long[] rows;

    final int[] functions;
    final int[] firsts;
    final int[] seconds;

    /** The value of each output. */
    final int[] outputs;

    /** The live gates, in an order that they can be worked out in. */
    final int[] order;

    /** One more than the highest value in use. */
    int slots;

    private final int scratchStart;
    private final int valueStart;
    private final int[] spare;
    private int spareCount;
    private int size;
    private long error;

    /** Makes room for {@code mostGates}, and for {@code scratchColumns} . */
    GateGraph(TableColumns table, int mostGates, int scratchColumns) {
        words = table.words;
        firstGate = FIRST_INPUT + table.inputs;
        scratchStart = 2 * table.outputs * words;
        valueStart = scratch(scratchColumns);
        int values = firstGate + mostGates;
        functions = new int[values];
        firsts = new int[values];
        seconds = new int[values];
        order = new int[values];
        spare = new int[values];
        outputs = new int[table.outputs];
        slots = firstGate;
        rows = new long[column(slots)];
        Arrays.fill(rows, column(1), column(1) + words, -1);
        for (int input = 0; input < table.inputs; input++) {
            table.copyInput(input, rows, column(FIRST_INPUT + input));
        }
        for (int output = 0; output < table.outputs; output++) {
            table.copyWanted(output, true, rows, wanted(output, true));
            table.copyWanted(output, false, rows, wanted(output, false));
        }
    }

    int column(int value) {
        return valueStart + 2 * value * words;
    }

    int scratch(int index) {
        return scratchStart + index * words;
    }

    int size() {
        return size;
    }

    int sites() {
        return size + outputs.length;
    }

    /** The wrong output bits. */
    long error() {
        return error;
    }

    void changeError(int change) {
        error += change;
    }

    /** Empties the order. Each gate must then be listed again, or freed. */
    void unlist() {
        size = 0;
    }

    void list(int gate) {
        order[size++] = gate;
    }

    void free(int gate) {
        spare[spareCount++] = gate;
    }

    /** Appends a gate and returns its value. */
    int add(int function, int first, int second) {
        int gate = spareCount > 0 ? spare[--spareCount] : slots++;
        if (column(slots) > rows.length) {
            rows = Arrays.copyOf(rows, column(Math.min(functions.length, slots + slots / 2)));
        }
        functions[gate] = function;
        firsts[gate] = first;
        seconds[gate] = second;
        list(gate);
        run(gate);
        return gate;
    }

    /** Takes on a bitwise program, all of whose steps are live. */
    void load(Flow flow) {
        size = 0;
        spareCount = 0;
        slots = firstGate;
        int[] valueOf = new int[flow.values()];
        Arrays.setAll(valueOf, input -> FIRST_INPUT + input);
        for (Instruction step : flow.steps()) {
            int first = step.readsA() ? valueOf[step.a()] : step.a() & 1;
            int second = step.readsB() ? valueOf[step.b()] : step.b() & 1;
            GateFunction function = Instruction.function(step.opcode());
            valueOf[step.target()] = function == GateFunction.A ? first : add(function.number(), first, second);
        }
        error = 0;
        for (int output = 0; output < outputs.length; output++) {
            outputs[output] = valueOf[flow.outputs().get(output)];
            error += wrongBits(output, column(outputs[output]));
        }
    }

    /**
     * The program, each step just before its first reader so that few values are live at once.
     *
     * @param opcodes the opcode for each function's number
     */
    Flow toFlow(int[] opcodes) {
        int inputs = firstGate - FIRST_INPUT;
        int[] numbers = new int[slots];
        Arrays.setAll(numbers, value -> value >= FIRST_INPUT && value < firstGate ? value - FIRST_INPUT : -1);
        List<Instruction> steps = new ArrayList<>();
        List<Integer> results = new ArrayList<>();
        for (int value : outputs) {
            if (value < FIRST_INPUT && numbers[value] < 0) {
                numbers[value] = inputs + steps.size();
                steps.add(new Instruction(Operation.BUF.code(), value, 0, numbers[value]));
            }
            results.add(emit(value, opcodes, numbers, steps));
        }
        return new Flow(inputs, steps, results);
    }

    private int emit(int value, int[] opcodes, int[] numbers, List<Instruction> steps) {
        if (numbers[value] < 0) {
            boolean readsA = firsts[value] >= FIRST_INPUT;
            boolean readsB = seconds[value] >= FIRST_INPUT;
            int a = readsA ? emit(firsts[value], opcodes, numbers, steps) : firsts[value];
            int b = readsB ? emit(seconds[value], opcodes, numbers, steps) : seconds[value];
            int pointers = (readsA ? Instruction.A_POINTER : 0) | (readsB ? Instruction.B_POINTER : 0);
            numbers[value] = firstGate - FIRST_INPUT + steps.size();
            steps.add(new Instruction(opcodes[functions[value]] | pointers, a, b, numbers[value]));
        }
        return numbers[value];
    }

    int wanted(int output, boolean value) {
        return (2 * output + (value ? 0 : 1)) * words;
    }

    int wrongBits(int output, int results) {
        return RowKernel.count(rows, words, results, wanted(output, false), wanted(output, true), Integer.MAX_VALUE);
    }

    void run(int gate) {
        RowKernel.gate(rows, words, functions[gate], column(firsts[gate]), column(seconds[gate]), column(gate));
    }
}
