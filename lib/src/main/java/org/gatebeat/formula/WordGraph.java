package org.gatebeat.formula;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.formula.Term.Operator;

/**
 * A netlist as operations on 32-bit words, each wire being one bit of one word. Gates that differ only by a shift, as
 * the eight of {@code t&t>>8} do, can then be one operation.
 */
final class WordGraph {
    /** The word that holds the inputs. */
    static final int INPUT = 0;

    /** The word of a constant. */
    static final int NONE = -1;

    /** Bit {@code place} of a word, perhaps inverted. */
    record Bit(int word, int place, boolean inverted) {
        Bit notIf(boolean invert) {
            return new Bit(word, place, inverted ^ invert);
        }
    }

    /** Each operand is shifted right by its place. */
    record Step(Operator operator, Bit a, Bit b) {}

    private final List<Step> steps = new ArrayList<>();
    private final Map<Step, Integer> numbers = new HashMap<>();
    private final List<Bit> outputs = new ArrayList<>();

    /**
     * Takes a netlist of at most 32 inputs.
     *
     * @param sharing whether to look for shifted copies; otherwise every gate works in bit 0 and needs no shifts
     */
    WordGraph(Netlist netlist, boolean sharing) {
        Netlist gates = netlist.folded();
        Bit[] wires = new Bit[gates.wires()];
        wires[0] = new Bit(NONE, 0, false);
        for (int input = 0; input < gates.inputs(); input++) {
            wires[1 + input] = new Bit(INPUT, input, false);
        }
        for (int gate = 0; gate < gates.size(); gate++) {
            wires[gates.wireOf(gate)] = add(gates.function(gate), wires[gates.a(gate)], wires[gates.b(gate)], sharing);
        }
        for (int output : gates.outputs()) {
            outputs.add(wires[Literal.wire(output)].notIf(Literal.isInverted(output)));
        }
    }

    /** The number of words, the input among them. */
    int words() {
        return 1 + steps.size();
    }

    Step step(int word) {
        return steps.get(word - 1);
    }

    List<Bit> outputs() {
        return outputs;
    }

    /** A folded netlist has only XORs, and ANDs whose inputs may be inverted. */
    private Bit add(GateFunction function, Bit first, Bit second, boolean sharing) {
        int place = sharing ? Math.min(first.place(), second.place()) : 0;
        boolean xor = function == GateFunction.XOR;
        boolean notA = first.inverted() ^ (!xor && !function.apply(true, false) && !function.apply(true, true));
        boolean notB = second.inverted() ^ (!xor && !function.apply(false, true) && !function.apply(true, true));
        Operator operator = xor ? Operator.XOR : notA && notB ? Operator.OR : Operator.AND;
        boolean and = operator == Operator.AND;
        Bit a = new Bit(first.word(), first.place() - place, and && notA);
        Bit b = new Bit(second.word(), second.place() - place, and && notB);
        boolean ordered = a.word() != b.word() ? a.word() < b.word() : a.place() < b.place();
        int word = numbers.computeIfAbsent(ordered ? new Step(operator, a, b) : new Step(operator, b, a), step -> {
            steps.add(step);
            return steps.size();
        });
        return new Bit(word, place, xor ? notA ^ notB : !and);
    }
}
