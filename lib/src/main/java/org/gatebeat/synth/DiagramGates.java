package org.gatebeat.synth;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.NetlistBuilder;

/**
 * Turns a decision diagram into gates. A multiplexer costs three gates. But where a run of them makes one many-way
 * choice, each way costs two, an AND with a decoded time slot and an OR, and the decoding serves the whole circuit.
 */
final class DiagramGates {
    private static final int MAX_BAND = 5;
    private static final int UNMADE = -1;

    private final Diagram diagram;
    private final NetlistBuilder logic;
    private final int[] references;
    private final int[] literals;

    /** Clock bits are decoded in bands of this many, the lowest of which is short by {@code shift}. */
    private final int band;

    private final int shift;

    private DiagramGates(Diagram diagram, int[] roots, int clockBits, int band, int shift) {
        this.diagram = diagram;
        this.band = band;
        this.shift = shift;
        logic = new NetlistBuilder(clockBits);
        references = diagram.references(roots);
        literals = new int[diagram.size()];
        Arrays.fill(literals, 1, literals.length, UNMADE);
    }

    /** The smallest netlist over all ways to band the clock. {@code roots} are the planes of {@code code}. */
    static Netlist smallest(Diagram diagram, int[] roots, SampleCode code, int clockBits) {
        return IntStream.rangeClosed(1, MAX_BAND)
                .boxed()
                .flatMap(band -> IntStream.range(0, band)
                        .mapToObj(shift -> new DiagramGates(diagram, roots, clockBits, band, shift)))
                .map(gates -> gates.logic.build(code.wires(
                        gates.logic, Arrays.stream(roots).map(gates::literal).toArray())))
                .min(Comparator.comparingInt(Netlist::size))
                .orElseThrow();
    }

    private int literal(int pattern) {
        int number = Literal.wire(pattern);
        if (literals[number] == UNMADE) {
            literals[number] = make(Literal.of(number));
        }
        return Literal.translate(pattern, literals);
    }

    private int make(int pattern) {
        Diagram.Node node = diagram.node(pattern);
        if (!merges(node.low(), node) && !merges(node.high(), node)) {
            return logic.mux(logic.input(node.level() - 1), literal(node.low()), literal(node.high()));
        }
        Map<Integer, List<Integer>> slotsOfWay = new LinkedHashMap<>();
        collect(pattern, Literal.TRUE, slotsOfWay);
        // Ways that are low cost nothing, so build the inverse if it has more of them.
        boolean invert = slotsOfWay.getOrDefault(Literal.TRUE, List.of()).size()
                > slotsOfWay.getOrDefault(Literal.FALSE, List.of()).size();
        int choice = Literal.FALSE;
        for (Map.Entry<Integer, List<Integer>> way : slotsOfWay.entrySet()) {
            int slots = way.getValue().stream().reduce(Literal.FALSE, logic::or);
            choice = logic.or(choice, logic.and(slots, Literal.notIf(literal(way.getKey()), invert)));
        }
        return Literal.notIf(choice, invert);
    }

    private void collect(int pattern, int slot, Map<Integer, List<Integer>> slotsOfWay) {
        Diagram.Node node = diagram.node(pattern);
        for (boolean high : new boolean[] {false, true}) {
            int half = diagram.half(pattern, node.level(), high);
            int halfSlot = logic.and(slot, Literal.notIf(logic.input(node.level() - 1), !high));
            if (merges(half, node)) {
                collect(half, halfSlot, slotsOfWay);
            } else {
                slotsOfWay.computeIfAbsent(half, _ -> new ArrayList<>()).add(halfSlot);
            }
        }
    }

    /** Whether a child becomes part of its parent's choice: it has no other use, and lies in the same band. */
    private boolean merges(int child, Diagram.Node parent) {
        Diagram.Node node = diagram.node(child);
        return Literal.wire(child) != 0
                && references[Literal.wire(child)] == 1
                && Literal.wire(node.low()) != Literal.wire(node.high())
                && (node.level() - 1 + shift) / band == (parent.level() - 1 + shift) / band;
    }
}
