package org.gatebeat.circuit;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * Two-input gates in dependency order, and the {@link Literal}s that are read from them. Immutable.
 *
 * <p>Wire 0 is always low. The inputs are wires 1 to {@link #inputs()}, and each gate drives the next wire.
 */
public final class Netlist {
    private final int inputs;
    private final byte[] functions;
    private final int[] sources;
    private final int[] outputs;

    /**
     * Checks and copies the parts.
     *
     * @param functions each gate's {@link GateFunction#number()}
     * @param sources the wires that gate {@code g} reads, at {@code 2g} and {@code 2g + 1}
     * @param outputs literals
     */
    public Netlist(int inputs, byte[] functions, int[] sources, int[] outputs) {
        this.inputs = Limits.within("The number of inputs", inputs, 0, Limits.INPUT_BITS);
        Limits.within("The number of gates", functions.length, 0, Limits.GATES);
        Limits.within("The number of output wires", outputs.length, 0, Limits.OUTPUT_WIRES);
        Limits.within("The number of gate inputs", sources.length, 2 * functions.length, 2 * functions.length);
        this.functions = functions.clone();
        this.sources = sources.clone();
        this.outputs = outputs.clone();
        for (int gate = 0; gate < functions.length; gate++) {
            if (functions[gate] < 0 || functions[gate] >= GateFunction.COUNT) {
                throw new BadInputException("Gate %d has a function outside 0 to 15.", gate);
            }
            if (Math.min(a(gate), b(gate)) < 0 || Math.max(a(gate), b(gate)) >= wireOf(gate)) {
                throw new BadInputException("Gate %d reads a wire that does not come before it.", gate);
            }
        }
        for (int output : outputs) {
            if (Literal.wire(output) >= wires()) {
                throw new BadInputException("An output reads wire %d, which does not exist.", Literal.wire(output));
            }
        }
    }

    public int inputs() {
        return inputs;
    }

    /** The length of the list of gates, trivial ones included. */
    public int size() {
        return functions.length;
    }

    public int wires() {
        return 1 + inputs + functions.length;
    }

    /** The wire that {@code gate} drives. */
    public int wireOf(int gate) {
        return 1 + inputs + gate;
    }

    public GateFunction function(int gate) {
        return GateFunction.of(functions[gate]);
    }

    /** The wire on the gate's first input. */
    public int a(int gate) {
        return sources[2 * gate];
    }

    /** The wire on the gate's second input. */
    public int b(int gate) {
        return sources[2 * gate + 1];
    }

    public int outputCount() {
        return outputs.length;
    }

    public int output(int index) {
        return outputs[index];
    }

    public int[] outputs() {
        return outputs.clone();
    }

    /** The gate's function once an input that is wire 0, or the same wire as the other, is no longer read. */
    public GateFunction effectiveFunction(int gate) {
        GateFunction function = function(gate);
        boolean a = a(gate) != 0;
        boolean b = b(gate) != 0;
        boolean low = function.apply(false, false);
        boolean high = function.apply(a, b);
        return a(gate) == b(gate)
                ? GateFunction.of(low, low, high, high)
                : GateFunction.of(low, function.apply(false, b), function.apply(a, false), high);
    }

    /** The gates that are more than a wire, an inverter or a constant. */
    public int gateCount() {
        return (int) IntStream.range(0, size())
                .mapToObj(this::effectiveFunction)
                .filter(function -> function.readsA() && function.readsB())
                .count();
    }

    /** Each wire's layer: 0 for inputs, and for a gate one more than the deeper of its sources. */
    public int[] layers() {
        int[] layers = new int[wires()];
        for (int gate = 0; gate < size(); gate++) {
            layers[wireOf(gate)] = 1 + Math.max(layers[a(gate)], layers[b(gate)]);
        }
        return layers;
    }

    /** The same gates, numbered as before, with the held ones turned into constants. */
    public Netlist holding(Map<Integer, Boolean> holds) {
        byte[] held = functions.clone();
        holds.forEach((gate, value) ->
                held[gate] = (byte) GateFunction.constant(value).number());
        return new Netlist(inputs, held, sources, outputs);
    }

    /** These gates followed by those of {@code tail}, whose inputs are all the wires here. It has tail's outputs. */
    Netlist followedBy(Netlist tail) {
        byte[] allFunctions = Arrays.copyOf(functions, size() + tail.size());
        int[] allSources = Arrays.copyOf(sources, 2 * allFunctions.length);
        System.arraycopy(tail.functions, 0, allFunctions, functions.length, tail.functions.length);
        System.arraycopy(tail.sources, 0, allSources, sources.length, tail.sources.length);
        return new Netlist(inputs, allFunctions, allSources, tail.outputs);
    }

    /** The same behaviour with constants propagated, equal gates shared, and trivial and dead gates dropped. */
    public Netlist folded() {
        NetlistBuilder builder = new NetlistBuilder(inputs);
        return builder.build(builder.add(this, builder.inputs()));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Netlist that
                && inputs == that.inputs
                && Arrays.equals(functions, that.functions)
                && Arrays.equals(sources, that.sources)
                && Arrays.equals(outputs, that.outputs);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(functions) * 31 + Arrays.hashCode(sources);
    }

    @Override
    public String toString() {
        return "Netlist[inputs=" + inputs + ", size=" + size() + ", outputs=" + outputs.length + "]";
    }
}
