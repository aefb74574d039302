package org.gatebeat.export.pru;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.export.pru.Assembly.Alu;

/**
 * Finds every single AND, OR or XOR of nearby earlier wires, inverted or not, that gives a gate or its inverse. De
 * Morgan's laws give two. Truth tables over six wires behind the gate show more: an OR whose inputs are never both
 * high, as in a multiplexer or an adder, is also an XOR, which takes its inputs either way up.
 */
final class Recipes {
    private static final long[] LEAF_TABLES = {
        0xAAAA_AAAA_AAAA_AAAAL, 0xCCCC_CCCC_CCCC_CCCCL, 0xF0F0_F0F0_F0F0_F0F0L,
        0xFF00_FF00_FF00_FF00L, 0xFFFF_0000_FFFF_0000L, 0xFFFF_FFFF_0000_0000L
    };
    private static final int MOST_INSIDE = 12;
    private static final int MOST_WIRES = 32;

    private final Netlist netlist;
    private final List<List<Integer>> readers;

    Recipes(Netlist netlist) {
        this.netlist = netlist;
        readers = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(netlist.wires())
                .toList();
        for (int wire = netlist.wireOf(0); wire < netlist.wires(); wire++) {
            for (int source : sources(wire)) {
                readers.get(source).add(wire);
            }
        }
    }

    List<Step> of(int wire) {
        Map<Integer, Long> tables = tablesBehind(wire);
        long wanted = table(wire, tables);
        int[] literals = tables.keySet().stream()
                .flatMapToInt(other -> IntStream.of(Literal.of(other), Literal.not(Literal.of(other))))
                .toArray();
        long[] values = IntStream.of(literals)
                .mapToLong(literal -> tables.getOrDefault(Literal.wire(literal), 0L) ^ Literal.flip(literal))
                .toArray();
        List<Step> steps = new ArrayList<>();
        for (int first = 0; first < literals.length; first++) {
            for (int second = (first | 1) + 1; second < literals.length; second++) {
                for (Alu alu : List.of(Alu.AND, Alu.OR, Alu.XOR)) {
                    long a = values[first];
                    long b = values[second];
                    long value = alu == Alu.AND ? a & b : alu == Alu.OR ? a | b : a ^ b;
                    if (value == wanted || value == ~wanted) {
                        int result = Literal.notIf(Literal.of(wire), value != wanted);
                        steps.add(new Step(alu, result, literals[first], literals[second]));
                    }
                }
            }
        }
        return steps;
    }

    /** The truth tables of the wires that the gate's leaves decide, among those that come before it. */
    private Map<Integer, Long> tablesBehind(int root) {
        NavigableSet<Integer> leaves = new TreeSet<>(sources(root));
        NavigableSet<Integer> inside = new TreeSet<>();
        while (inside.size() < MOST_INSIDE) {
            int next = leaves.descendingSet().stream()
                    .filter(leaf -> leaf > netlist.inputs())
                    .min(Comparator.comparingInt(
                            leaf -> unseen(leaf, leaves, inside).size()))
                    .orElse(0);
            if (next == 0 || leaves.size() - 1 + unseen(next, leaves, inside).size() > LEAF_TABLES.length) {
                break;
            }
            leaves.addAll(unseen(next, leaves, inside));
            leaves.remove(next);
            inside.add(next);
        }
        Map<Integer, Long> tables = new LinkedHashMap<>();
        leaves.forEach(leaf -> tables.put(leaf, LEAF_TABLES[tables.size()]));
        inside.forEach(wire -> tables.put(wire, table(wire, tables)));
        List<Integer> known = new ArrayList<>(tables.keySet());
        for (int index = 0; index < known.size(); index++) {
            for (int reader : readers.get(known.get(index))) {
                if (reader < root
                        && known.size() < MOST_WIRES
                        && !tables.containsKey(reader)
                        && tables.keySet().containsAll(sources(reader))) {
                    tables.put(reader, table(reader, tables));
                    known.add(reader);
                }
            }
        }
        return tables;
    }

    private List<Integer> unseen(int wire, NavigableSet<Integer> leaves, NavigableSet<Integer> inside) {
        return sources(wire).stream()
                .filter(source -> !leaves.contains(source) && !inside.contains(source))
                .toList();
    }

    private List<Integer> sources(int wire) {
        return List.of(netlist.a(wire - netlist.wireOf(0)), netlist.b(wire - netlist.wireOf(0)));
    }

    private long table(int wire, Map<Integer, Long> tables) {
        GateFunction function = netlist.function(wire - netlist.wireOf(0));
        long a = tables.getOrDefault(sources(wire).getFirst(), 0L);
        long b = tables.getOrDefault(sources(wire).getLast(), 0L);
        return (function.apply(false, false) ? ~a & ~b : 0)
                | (function.apply(false, true) ? ~a & b : 0)
                | (function.apply(true, false) ? a & ~b : 0)
                | (function.apply(true, true) ? a & b : 0);
    }
}
