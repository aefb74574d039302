package org.gatebeat.circuit.simplify;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Tables of every node over every input that can occur. It sees where a node's value is masked on its way out. */
final class WholeScope extends Scope {
    private static final int NEAR_DIVISORS = 24;

    private final SplittableRandom random;
    private final int shadow;

    /** The gates that depend on the root, each before its sources. */
    private final IntList dependents = new IntList();

    private final IntList path = new IntList();

    WholeScope(Graph graph, InputRows rows, SplittableRandom random) {
        super(graph, rows.words(), 2 * graph.capacity());
        this.random = random;
        shadow = graph.capacity() * stride(words);
        for (int node = 1; node < graph.capacity(); node++) {
            tables[node] = offset(RESERVED_TABLES + node);
        }
        clearMarks();
        for (int node = 0; node <= graph.inputs(); node++) {
            if (node > 0) {
                rows.copyColumn(node - 1, memory, tables[node]);
            }
            addDependents(node);
        }
        simulateDependents();
    }

    @Override
    void focus(int root) {
        clearMarks();
        dependents.clear();
        addDependents(root);
        findCare(root);
        divisors.clear();
        addSources(root);
        for (int next = 0; next < divisors.size() && divisors.size() < NEAR_DIVISORS; next++) {
            addSources(divisors.get(next));
        }
        int nodes = graph.capacity() - 1;
        for (int seen = 0, start = random.nextInt(nodes); seen < nodes && divisors.size() < MAX_DIVISORS; seen++) {
            int node = 1 + (start + seen < nodes ? start + seen : start + seen - nodes);
            if ((node <= graph.inputs() || graph.isGate(node)) && mark(node)) {
                divisors.add(node);
            }
        }
    }

    @Override
    void replaced(int root, int literal, IntList made) {
        for (int index = 0; index < made.size(); index++) {
            simulate(made.get(index));
        }
        if (TableKernel.firstDifference(memory, words, table(literal), tables[root], ZERO + 1) >= 0) {
            simulateDependents();
        }
    }

    private void addSources(int node) {
        for (int side = 0; side < 2 && graph.isGate(node); side++) {
            if (graph.source(node, side) != 0 && mark(graph.source(node, side))) {
                divisors.add(graph.source(node, side));
            }
        }
    }

    /** A depth-first walk over unmarked readers. The path holds each node with the index of its next reader. */
    private void addDependents(int root) {
        mark(root);
        path.add(root);
        path.add(0);
        while (path.size() > 0) {
            int next = path.pop();
            int node = path.pop();
            IntList readers = graph.readers(node);
            while (next < readers.size() && (readers.get(next) < 0 || !mark(readers.get(next)))) {
                next++;
            }
            if (next < readers.size()) {
                path.add(node);
                path.add(next + 1);
                path.add(readers.get(next));
                path.add(0);
            } else if (node != root) {
                dependents.add(node);
            }
        }
    }

    /** Runs the dependents in shadow tables with the root inverted, and collects the rows where an output changes. */
    private void findCare(int root) {
        boolean direct = drivesOutput(root);
        Arrays.fill(memory, care, care + words, direct ? -1 : 0);
        if (direct) {
            return;
        }
        tables[root] ^= 1;
        for (int index = dependents.size() - 1; index >= 0; index--) {
            int node = dependents.get(index);
            tables[node] += shadow;
            simulate(node);
            if (drivesOutput(node)) {
                TableKernel.addDifference(memory, words, tables[node], tables[node] - shadow, care);
            }
        }
        tables[root] ^= 1;
        for (int index = 0; index < dependents.size(); index++) {
            tables[dependents.get(index)] -= shadow;
        }
    }

    private boolean drivesOutput(int node) {
        IntList readers = graph.readers(node);
        for (int index = 0; index < readers.size(); index++) {
            if (readers.get(index) < 0) {
                return true;
            }
        }
        return false;
    }

    private void simulateDependents() {
        for (int index = dependents.size() - 1; index >= 0; index--) {
            simulate(dependents.get(index));
        }
    }
}
