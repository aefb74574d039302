package org.gatebeat.circuit.simplify;

import java.util.SplittableRandom;

/** A few wires that decide a node, and the gates between them and it. It grows towards paths that meet again. */
final class Cut {
    static final int MAX_GATES = 48;

    final IntList leaves = new IntList();

    /** The root first. */
    final IntList gates = new IntList();

    private final Graph graph;
    private final SplittableRandom random;
    private final int[] visits;
    private int visit;

    Cut(Graph graph, SplittableRandom random) {
        this.graph = graph;
        this.random = random;
        this.visits = new int[graph.capacity()];
    }

    void grow(int root, int maxLeaves) {
        visits[0] = ++visit;
        leaves.clear();
        gates.clear();
        leaves.add(root);
        while (gates.size() < MAX_GATES && leaves.size() > 0) {
            int best = -1;
            int fewest = maxLeaves - leaves.size() + 2;
            for (int seen = 0, start = random.nextInt(leaves.size()); seen < leaves.size(); seen++) {
                int index = (start + seen) % leaves.size();
                int leaf = leaves.get(index);
                if (graph.isGate(leaf) && newSources(leaf) < fewest) {
                    fewest = newSources(leaf);
                    best = index;
                }
            }
            if (best < 0) {
                return;
            }
            expand(leaves.removeAt(best));
        }
    }

    private int newSources(int node) {
        return (visits[graph.source(node, 0)] == visit ? 0 : 1) + (visits[graph.source(node, 1)] == visit ? 0 : 1);
    }

    private void expand(int node) {
        gates.add(node);
        for (int side = 0; side < 2; side++) {
            int source = graph.source(node, side);
            if (visits[source] != visit) {
                visits[source] = visit;
                leaves.add(source);
            }
        }
    }
}
