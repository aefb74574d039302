package org.gatebeat.circuit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A circuit's gates and sums as a list of steps on numbered values, in an order that keeps few values alive: each output
 * is made just before it is added to its group's sum. Values start with the netlist's wires, and steps read them as
 * {@link Literal}s.
 */
final class Steps {
    /** Terms that wait in a column, so that an adder need not wait for the one just before it. */
    private static final int WAITING = 12;

    /** Steps of one operation run together, so the inversions of an AND's operands are part of its operation. */
    enum Operation {
        AND,
        AND_NOT,
        NOR,
        XOR,
        /** A full adder. Only its third operand may be inverted. It makes a sum, and in the next value a carry. */
        ADD
    }

    /** A gate's third operand is the constant low. */
    record Step(Operation operation, int a, int b, int c, int result) {}

    private final List<Step> list = new ArrayList<>();
    private final int[] digits;
    private int values;

    Steps(Circuit circuit) {
        Netlist gates = circuit.heldNetlist().folded();
        values = gates.wires();
        List<Deque<Integer>> columns = new ArrayList<>();
        int[] columnOfOutput = new int[gates.outputCount()];
        int output = 0;
        for (OutputGroup group : circuit.groups()) {
            boolean sum = group.encoding() == OutputGroup.Encoding.GROUP_SUM;
            for (int wire = 0; wire < group.wires(); wire++) {
                columnOfOutput[output++] = columns.size() + (sum ? 0 : wire);
            }
            // One more column takes the carries out of the top digit, which are always low.
            Stream.generate(ArrayDeque<Integer>::new).limit(group.bits() + 1L).forEach(columns::add);
        }
        int[] turns = turns(gates);
        long[] demands = byFirstDemand(gates, turns);
        for (int turn = 0, next = 0; turn < turns.length; turn++) {
            for (; next < demands.length && demands[next] >>> Integer.SIZE == turn; next++) {
                addGate(gates, (int) demands[next]);
            }
            addTerm(columns, columnOfOutput[turns[turn]], gates.output(turns[turn]));
        }
        digits = finish(circuit.groups(), columns);
    }

    List<Step> list() {
        return list;
    }

    int values() {
        return values;
    }

    /** The literals of each group's binary digits, lowest first. */
    int[] digits() {
        return digits.clone();
    }

    /** Each number above its index, ascending. */
    static long[] sortedKeys(int[] numbers) {
        long[] keys = new long[numbers.length];
        Arrays.setAll(keys, index -> (long) numbers[index] << Integer.SIZE | index);
        Arrays.sort(keys);
        return keys;
    }

    /** The outputs in the order to make them. Those that rest on the same first gate are likely to share others too. */
    private static int[] turns(Netlist gates) {
        int[] root = new int[gates.wires()];
        Arrays.fill(root, 0, gates.wireOf(0), Integer.MAX_VALUE);
        for (int gate = 0; gate < gates.size(); gate++) {
            root[gates.wireOf(gate)] = Math.min(gate, Math.min(root[gates.a(gate)], root[gates.b(gate)]));
        }
        long[] byLiteral = sortedKeys(gates.outputs());
        int[] roots = Arrays.stream(byLiteral)
                .mapToInt(key -> root[Literal.wire(gates.output((int) key))])
                .toArray();
        return Arrays.stream(sortedKeys(roots))
                .mapToInt(key -> (int) byLiteral[(int) key])
                .toArray();
    }

    /** Each gate under the first turn that needs it. */
    private static long[] byFirstDemand(Netlist gates, int[] turns) {
        int[] demand = new int[gates.wires()];
        Arrays.fill(demand, Integer.MAX_VALUE);
        for (int turn = turns.length - 1; turn >= 0; turn--) {
            demand[Literal.wire(gates.output(turns[turn]))] = turn;
        }
        for (int gate = gates.size() - 1; gate >= 0; gate--) {
            demand[gates.a(gate)] = Math.min(demand[gates.a(gate)], demand[gates.wireOf(gate)]);
            demand[gates.b(gate)] = Math.min(demand[gates.b(gate)], demand[gates.wireOf(gate)]);
        }
        return sortedKeys(Arrays.copyOfRange(demand, gates.wireOf(0), demand.length));
    }

    /** A folded netlist has only these functions. */
    private void addGate(Netlist gates, int gate) {
        GateFunction function = gates.function(gate);
        Operation operation = switch (function) {
            case AND -> Operation.AND;
            case NOR -> Operation.NOR;
            case XOR -> Operation.XOR;
            default -> Operation.AND_NOT;
        };
        boolean swap = function == GateFunction.B_AND_NOT_A;
        int a = Literal.of(swap ? gates.b(gate) : gates.a(gate));
        int b = Literal.of(swap ? gates.a(gate) : gates.b(gate));
        list.add(new Step(operation, a, b, Literal.FALSE, gates.wireOf(gate)));
    }

    private void addTerm(List<Deque<Integer>> columns, int column, int literal) {
        Deque<Integer> terms = columns.get(column);
        if (literal == Literal.FALSE) {
            return;
        }
        if (!terms.isEmpty() && terms.getLast() == literal) {
            addTerm(columns, column + 1, terms.removeLast());
            return;
        }
        terms.add(literal);
        if (terms.size() >= WAITING) {
            addOldest(columns, column);
        }
    }

    /** Inverting all of an adder's operands inverts its results, so two of the three can always be read as they are. */
    private void addOldest(List<Deque<Integer>> columns, int column) {
        Deque<Integer> terms = columns.get(column);
        int a = terms.remove();
        int b = terms.remove();
        int c = terms.isEmpty() ? Literal.FALSE : terms.remove();
        int odd = !Literal.isInverted(a ^ b) ? c : !Literal.isInverted(a ^ c) ? b : a;
        int first = odd == a ? c : a;
        int second = odd == a || odd == c ? b : c;
        boolean invert = Literal.isInverted(first);
        int sum = values;
        values += 2;
        list.add(new Step(
                Operation.ADD,
                Literal.notIf(first, invert),
                Literal.notIf(second, invert),
                Literal.notIf(odd, invert),
                sum));
        terms.add(Literal.notIf(Literal.of(sum), invert));
        addTerm(columns, column + 1, Literal.notIf(Literal.of(sum + 1), invert));
    }

    private int[] finish(List<OutputGroup> groups, List<Deque<Integer>> columns) {
        IntStream.Builder literals = IntStream.builder();
        int column = 0;
        for (OutputGroup group : groups) {
            for (int bit = 0; bit < group.bits(); bit++, column++) {
                while (columns.get(column).size() > 1) {
                    addOldest(columns, column);
                }
                literals.add(
                        columns.get(column).isEmpty()
                                ? Literal.FALSE
                                : columns.get(column).remove());
            }
            column++;
        }
        return literals.build().toArray();
    }
}
