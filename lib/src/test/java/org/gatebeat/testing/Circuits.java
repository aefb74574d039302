package org.gatebeat.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;

/** Arbitrary circuits, and the plainest possible way to run one. */
public final class Circuits {
    private Circuits() {}

    /** Any functions on any earlier wires, with holds and both kinds of output group. */
    public static Circuit arbitrary(RandomGenerator random, int inputs, int gates) {
        List<OutputGroup> groups = new ArrayList<>();
        for (int left = 1 + random.nextInt(6); left > 0; left--) {
            groups.add(
                    random.nextBoolean()
                            ? OutputGroup.positional(1 + random.nextInt(32))
                            : OutputGroup.sum(1 + random.nextInt(40)));
        }
        Map<Integer, Boolean> holds = new TreeMap<>();
        for (int left = gates / 30; left > 0; left--) {
            holds.put(random.nextInt(gates), random.nextBoolean());
        }
        Netlist netlist = netlist(
                random,
                inputs,
                gates,
                groups.stream().mapToInt(OutputGroup::wires).sum());
        return new Circuit(new InputStage.Bits(inputs), netlist, groups, new OutputStage.Words(), holds);
    }

    public static Netlist netlist(RandomGenerator random, int inputs, int gates, int outputs) {
        byte[] functions = new byte[gates];
        int[] sources = new int[2 * gates];
        for (int gate = 0; gate < gates; gate++) {
            functions[gate] = (byte) random.nextInt(16);
            sources[2 * gate] = random.nextInt(1 + inputs + gate);
            sources[2 * gate + 1] = random.nextInt(1 + inputs + gate);
        }
        return new Netlist(
                inputs,
                functions,
                sources,
                random.ints(outputs, 0, 2 * (1 + inputs + gates)).toArray());
    }

    public static boolean[] bits(long value, int count) {
        boolean[] bits = new boolean[count];
        IntStream.range(0, count).forEach(bit -> bits[bit] = (value >> bit & 1) != 0);
        return bits;
    }

    /** Each output of the netlist, one gate at a time, straight from the file's specification. */
    public static boolean[] run(Netlist netlist, Map<Integer, Boolean> holds, boolean[] inputs) {
        boolean[] wires = new boolean[netlist.wires()];
        System.arraycopy(inputs, 0, wires, 1, inputs.length);
        for (int gate = 0; gate < netlist.size(); gate++) {
            int row = (wires[netlist.a(gate)] ? 2 : 0) + (wires[netlist.b(gate)] ? 1 : 0);
            wires[1 + inputs.length + gate] =
                    holds.getOrDefault(gate, (netlist.function(gate).number() >> (3 - row) & 1) != 0);
        }
        boolean[] outputs = new boolean[netlist.outputCount()];
        for (int index = 0; index < outputs.length; index++) {
            outputs[index] = wires[netlist.output(index) / 2] ^ (netlist.output(index) % 2 == 1);
        }
        return outputs;
    }

    /** Each group's number. */
    public static int[] run(Circuit circuit, boolean[] inputs) {
        boolean[] wires = run(circuit.netlist(), circuit.holds(), inputs);
        int[] numbers = new int[circuit.groups().size()];
        for (int index = 0, next = 0; index < numbers.length; index++) {
            OutputGroup group = circuit.groups().get(index);
            for (int wire = 0; wire < group.wires(); wire++) {
                int weight = group.encoding() == OutputGroup.Encoding.POSITIONAL ? 1 << wire : 1;
                numbers[index] += wires[next++] ? weight : 0;
            }
        }
        return numbers;
    }
}
