package org.gatebeat.circuit;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A circuit's gates laid out on a square, to be held by a finger, as docs/touch-pad.md specifies. */
public final class TouchPad {
    private static final int SIDE = 1024;
    private static final int MAX_RADIUS = SIDE / 4;

    private final Circuit circuit;
    private final int[] xs;
    private final int[] ys;

    public TouchPad(Circuit circuit) {
        this.circuit = circuit;
        Netlist netlist = circuit.netlist();
        int[] layers = Arrays.copyOfRange(netlist.layers(), netlist.wireOf(0), netlist.wires());
        int depth = Arrays.stream(layers).max().orElse(0);
        int[] sizes = new int[depth + 1];
        int[] ranks = new int[layers.length];
        for (int gate = 0; gate < layers.length; gate++) {
            ranks[gate] = sizes[layers[gate]]++;
        }
        xs = Arrays.stream(layers).map(layer -> middle(layer - 1, depth)).toArray();
        ys = IntStream.range(0, layers.length)
                .map(gate -> middle(ranks[gate], sizes[layers[gate]]))
                .toArray();
    }

    /** The gates under a finger, ascending. Each argument is from 0 to 1, and size 0 touches none. */
    public int[] gates(double x, double y, double size) {
        int radius = quantise(size, MAX_RADIUS);
        int[] distances = new int[xs.length];
        Arrays.setAll(
                distances,
                gate -> Math.powExact(xs[gate] - quantise(x, SIDE), 2)
                        + Math.powExact(ys[gate] - quantise(y, SIDE), 2));
        int reach = Arrays.stream(distances).min().orElse(0) + radius * radius;
        return IntStream.range(0, xs.length)
                .filter(gate -> distances[gate] < reach)
                .toArray();
    }

    /** The circuit with the gates under a finger held low. A gate that is held already keeps its value. */
    public Circuit touched(double x, double y, double size) {
        Map<Integer, Boolean> holds = new TreeMap<>(circuit.holds());
        Arrays.stream(gates(x, y, size)).forEach(gate -> holds.putIfAbsent(gate, false));
        return circuit.holding(holds);
    }

    private static int middle(long place, int places) {
        return (int) ((2 * place + 1) * SIDE / (2L * places));
    }

    /** The cast makes NaN zero. */
    private static int quantise(double share, int whole) {
        return (int) (Math.clamp(share, 0.0, 1.0) * whole);
    }
}
