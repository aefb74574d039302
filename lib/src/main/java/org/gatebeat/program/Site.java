package org.gatebeat.program;

import java.util.Arrays;
import org.gatebeat.circuit.GateFunction;

/**
 * The gate or output of a {@link GateGraph} that is being mutated. Selecting one runs what depends on it as if it were
 * inverted. The two runs together give the error of any replacement without running the program again.
 */
final class Site {
    /** It takes the graph's first scratch columns. */
    static final int SCRATCH_COLUMNS = 2;

    private static final int NO_GATE = -1;
    private static final int XOR = GateFunction.XOR.number();
    private static final int AND_NOT = GateFunction.A_AND_NOT_B.number();
    private static final int NOT_A = GateFunction.NOT_A.number();

    /** The values that do not depend on it, itself left out, in an order that they can be worked out in. */
    final int[] usable;

    int usableCount;

    private final GateGraph graph;
    private final int words;
    private final int[] outputs;
    private final int[] dependents;
    private final boolean[] flipped;
    private final boolean[] live;
    private int dependentCount;
    private int siteGate;
    private int siteOutput;

    Site(GateGraph graph) {
        this.graph = graph;
        words = graph.words;
        outputs = graph.outputs;
        int values = graph.functions.length;
        usable = new int[values];
        dependents = new int[values];
        flipped = new boolean[values];
        live = new boolean[values];
    }

    /** Whether the selected site is a gate, which a replacement that does not read it would free. */
    boolean isGate() {
        return siteGate != NO_GATE;
    }

    /** The value that the selected site has now. */
    int value() {
        return isGate() ? siteGate : outputs[siteOutput];
    }

    /**
     * Selects a site, and works out the rows where it had better be high, and low: as it is where inverting it breaks
     * an output, and inverted where that only mends one.
     *
     * @return how many of those rows it misses now
     */
    int select(int site, int ones, int zeros) {
        siteGate = site < graph.size() ? graph.order[site] : NO_GATE;
        siteOutput = site - graph.size();
        runFlipped();
        int breaks = graph.scratch(0);
        int fixes = breaks + words;
        Arrays.fill(graph.rows, breaks, fixes + words, 0);
        for (int output = 0; output < outputs.length; output++) {
            if (isAffected(output)) {
                addEffects(
                        graph.column(outputs[output]),
                        flippedOutput(output),
                        graph.wanted(output, true),
                        breaks,
                        fixes);
            }
        }
        int now = graph.column(value());
        RowKernel.gate(graph.rows, words, AND_NOT, fixes, breaks, fixes);
        RowKernel.select(graph.rows, words, now, breaks, fixes, ones);
        RowKernel.select(graph.rows, words, now, fixes, breaks, zeros);
        return RowKernel.count(graph.rows, words, now, zeros, ones, Integer.MAX_VALUE);
    }

    /** How the wrong bits would change if the site took the results in {@code replacement}. */
    int errorChange(int replacement) {
        int differs = graph.scratch(0);
        int result = differs + words;
        RowKernel.gate(graph.rows, words, XOR, replacement, graph.column(value()), differs);
        int change = 0;
        for (int output = 0; output < outputs.length; output++) {
            if (isAffected(output)) {
                RowKernel.select(
                        graph.rows, words, differs, flippedOutput(output), graph.column(outputs[output]), result);
                change += graph.wrongBits(output, result) - graph.wrongBits(output, graph.column(outputs[output]));
            }
        }
        return change;
    }

    /** The gates that would stay live if the site were replaced by something that reads only these values. */
    int survivors(int[] operands, int count) {
        Arrays.fill(live, 0, graph.slots, false);
        for (int output = 0; output < outputs.length; output++) {
            live[outputs[output]] |= isGate() || output != siteOutput;
        }
        for (int index = 0; index < dependentCount; index++) {
            keepOperands(dependents[index]);
        }
        if (isGate()) {
            live[siteGate] = false;
        }
        for (int index = 0; index < count; index++) {
            live[operands[index]] = true;
        }
        int survivors = dependentCount;
        if (isGate() && live[siteGate]) {
            keepOperands(siteGate);
            survivors++;
        }
        for (int index = usableCount - 1; index >= graph.firstGate; index--) {
            if (live[usable[index]]) {
                keepOperands(usable[index]);
                survivors++;
            }
        }
        return survivors;
    }

    /** Starts the replacement that {@link #survivors} last weighed, by dropping the gates that it leaves dead. */
    void beginReplacing() {
        graph.unlist();
        for (int index = graph.firstGate; index < usableCount; index++) {
            keepIfLive(usable[index]);
        }
        if (isGate()) {
            keepIfLive(siteGate);
        }
    }

    /** Points the site's readers at {@code source}. */
    void finishReplacing(int source, int errorChange) {
        for (int index = 0; index < dependentCount; index++) {
            int gate = dependents[index];
            graph.firsts[gate] = graph.firsts[gate] == siteGate ? source : graph.firsts[gate];
            graph.seconds[gate] = graph.seconds[gate] == siteGate ? source : graph.seconds[gate];
            graph.list(gate);
            graph.run(gate);
        }
        for (int output = 0; output < outputs.length; output++) {
            if (isGate() ? outputs[output] == siteGate : output == siteOutput) {
                outputs[output] = source;
            }
        }
        graph.changeError(errorChange);
    }

    /** Sorts the gates into those that depend on the site and the rest, and runs the first with the site inverted. */
    private void runFlipped() {
        int now = graph.column(value());
        RowKernel.gate(graph.rows, words, NOT_A, now, now, now + words);
        Arrays.fill(flipped, 0, graph.slots, false);
        for (usableCount = 0; usableCount < graph.firstGate; usableCount++) {
            usable[usableCount] = usableCount;
        }
        dependentCount = 0;
        for (int index = 0; index < graph.size(); index++) {
            int gate = graph.order[index];
            if (gate == siteGate) {
                flipped[gate] = true;
            } else if (flipped[graph.firsts[gate]] || flipped[graph.seconds[gate]]) {
                int a = underFlip(graph.firsts[gate]);
                RowKernel.gate(
                        graph.rows,
                        words,
                        graph.functions[gate],
                        a,
                        underFlip(graph.seconds[gate]),
                        graph.column(gate) + words);
                flipped[gate] = true;
                dependents[dependentCount++] = gate;
            } else {
                usable[usableCount++] = gate;
            }
        }
    }

    /** Adds the rows where the flip breaks an output, and where it mends one. */
    private void addEffects(int now, int flip, int ones, int breaks, int fixes) {
        int zeros = ones + words;
        for (int word = 0; word < words; word++) {
            long high = graph.rows[now + word];
            long cared = (high ^ graph.rows[flip + word]) & (graph.rows[ones + word] | graph.rows[zeros + word]);
            long wrong = high ^ graph.rows[ones + word];
            graph.rows[breaks + word] |= cared & ~wrong;
            graph.rows[fixes + word] |= cared & wrong;
        }
    }

    private boolean isAffected(int output) {
        return isGate() ? flipped[outputs[output]] : output == siteOutput;
    }

    private int flippedOutput(int output) {
        return graph.column(outputs[output]) + words;
    }

    private int underFlip(int source) {
        return graph.column(source) + (flipped[source] ? words : 0);
    }

    private void keepOperands(int gate) {
        live[graph.firsts[gate]] = true;
        live[graph.seconds[gate]] = true;
    }

    private void keepIfLive(int gate) {
        if (live[gate]) {
            graph.list(gate);
        } else {
            graph.free(gate);
        }
    }
}
