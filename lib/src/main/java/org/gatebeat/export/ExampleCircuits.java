package org.gatebeat.export;

import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Adders;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;

/** The circuits that the plug-ins' help patches play. */
final class ExampleCircuits {
    private static final InputStage.Clock CLOCK = InputStage.Clock.ofBits(16, 8000);

    private ExampleCircuits() {}

    /** The bytebeat {@code t * (3 + (t >> 10 & 42))}. */
    static Circuit melody() {
        NetlistBuilder logic = new NetlistBuilder(CLOCK.bits());
        Adders product = new Adders(logic, Byte.SIZE);
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            product.add(logic.input(bit), 3L << bit);
            for (int place : new int[] {1, 3, 5}) {
                product.add(logic.and(logic.input(bit), logic.input(10 + place)), 1L << (bit + place));
            }
        }
        return synth(logic, product.sum());
    }

    /** The bytebeat {@code t & t >> 8}. */
    static Circuit sierpinski() {
        NetlistBuilder logic = new NetlistBuilder(CLOCK.bits());
        return synth(
                logic,
                IntStream.range(0, Byte.SIZE)
                        .map(bit -> logic.and(logic.input(bit), logic.input(bit + Byte.SIZE)))
                        .toArray());
    }

    /** Names the corner of the unit square that a point is nearest to. */
    static Circuit corners() {
        List<String> names = List.of("bottom-left", "bottom-right", "top-left", "top-right");
        NetlistBuilder logic = new NetlistBuilder(2);
        int[] wires = IntStream.range(0, names.size())
                .map(corner -> logic.and(
                        Literal.notIf(logic.input(0), corner % 2 == 0), Literal.notIf(logic.input(1), corner < 2)))
                .toArray();
        return new Circuit(
                new InputStage.Columns(List.of(halves("x"), halves("y")), 1),
                logic.build(wires),
                names.stream().map(_ -> OutputGroup.sum(1)).toList(),
                new OutputStage.Classes("corner", names));
    }

    private static Column halves(String name) {
        return new Column.Thermometer(name, List.of(0.5), 0, 1, 0.5, false);
    }

    private static Circuit synth(NetlistBuilder logic, int[] bits) {
        return new Circuit(
                CLOCK, logic.build(bits), List.of(OutputGroup.positional(bits.length)), new OutputStage.Audio(false));
    }
}
