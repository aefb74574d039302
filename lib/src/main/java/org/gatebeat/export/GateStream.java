package org.gatebeat.export;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;

/**
 * A netlist packed as a program for a stack of bits, at about two bytes a gate. Fields are packed lowest bit first.
 *
 * <p>A 0 and then a wire's number pushes that wire; the number is as wide as the count of wires so far. A 1 and then
 * a function in three bits replaces the top two with their gate, which drives the next wire. Three bits suffice
 * because each wire is inverted as needed to be low while all inputs are. The outputs are left on the stack in order.
 */
final class GateStream {
    static final int FUNCTION_BITS = 3;

    private final Netlist netlist;
    private final BitSet bits = new BitSet();
    private final BitSet inverted = new BitSet();

    /** Each wire's number in the stream, or -1 until it has one. */
    private final int[] numbers;

    private int wires;
    private int length;

    GateStream(Netlist netlist) {
        this.netlist = netlist;
        wires = netlist.wireOf(0);
        numbers = new int[netlist.wires()];
        Arrays.setAll(numbers, wire -> wire < wires ? wire : -1);
        for (int output : netlist.outputs()) {
            push(Literal.wire(output));
        }
    }

    /** In bits. */
    int length() {
        return length;
    }

    byte[] bytes() {
        return bits.toByteArray();
    }

    /** Whether the bit that is left for this output must be inverted. */
    boolean isInverted(int output) {
        return inverted.get(Literal.wire(netlist.output(output))) != Literal.isInverted(netlist.output(output));
    }

    /** Depth first. The complement of a wire in {@code work} stands for its gate, whose inputs are pushed by then. */
    private void push(int root) {
        Deque<Integer> work = new ArrayDeque<>();
        for (work.push(root); !work.isEmpty(); ) {
            int wire = work.pop();
            if (wire < 0) {
                appendGate(~wire);
            } else if (numbers[wire] >= 0) {
                append(numbers[wire] << 1, 1 + Integer.SIZE - Integer.numberOfLeadingZeros(wires));
            } else {
                work.push(~wire);
                work.push(netlist.b(wire - netlist.wireOf(0)));
                work.push(netlist.a(wire - netlist.wireOf(0)));
            }
        }
    }

    private void appendGate(int wire) {
        int gate = wire - netlist.wireOf(0);
        GateFunction function =
                netlist.function(gate).withInverted(inverted.get(netlist.a(gate)), inverted.get(netlist.b(gate)));
        inverted.set(wire, function.apply(false, false));
        int number = inverted.get(wire) ? GateFunction.TRUE.number() - function.number() : function.number();
        append(number << 1 | 1, 1 + FUNCTION_BITS);
        numbers[wire] = wires++;
    }

    private void append(int value, int width) {
        for (int bit = 0; bit < width; bit++) {
            bits.set(length++, (value >> bit & 1) != 0);
        }
    }
}
