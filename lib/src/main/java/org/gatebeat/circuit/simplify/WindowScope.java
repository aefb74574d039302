package org.gatebeat.circuit.simplify;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Tables over a few wires behind the root, taken as free inputs. Its cost does not grow with the circuit. */
final class WindowScope extends Scope {
    private static final int LEAVES = 10;
    private static final int MAX_NODES = 160;
    private static final int MAX_READERS = 48;
    private static final InputRows ROWS =
            new InputRows(IntStream.range(0, 1 << LEAVES).toArray(), LEAVES);

    private final SplittableRandom random;
    private final Cut cut;
    private int nextTable;

    WindowScope(Graph graph, SplittableRandom random) {
        super(graph, ROWS.words(), LEAVES + Cut.MAX_GATES + MAX_NODES);
        this.random = random;
        this.cut = new Cut(graph, random);
        Arrays.fill(memory, care, care + words, -1);
        for (int leaf = 0; leaf < LEAVES; leaf++) {
            ROWS.copyColumn(leaf, memory, offset(RESERVED_TABLES + leaf));
        }
    }

    @Override
    void focus(int root) {
        cut.grow(root, LEAVES);
        clearMarks();
        mark(0);
        divisors.clear();
        for (int leaf = 0; leaf < cut.leaves.size(); leaf++) {
            tables[cut.leaves.get(leaf)] = offset(RESERVED_TABLES + leaf);
            mark(cut.leaves.get(leaf));
        }
        nextTable = RESERVED_TABLES + LEAVES;
        include(root);
        for (IntList nodes : new IntList[] {cut.gates, cut.leaves}) {
            for (int index = 0; index < nodes.size(); index++) {
                if (nodes.get(index) != root) {
                    divisors.add(nodes.get(index));
                }
            }
        }
        for (int next = 0; next < divisors.size(); next++) {
            includeReaders(divisors.get(next), root);
        }
    }

    @Override
    void replaced(int root, int literal, IntList made) {}

    private void include(int node) {
        if (mark(node)) {
            include(graph.source(node, 0));
            include(graph.source(node, 1));
            tables[node] = offset(nextTable++);
            simulate(node);
        }
    }

    /** A gate whose sources are both divisors cannot depend on the root, so it is a divisor too. */
    private void includeReaders(int node, int root) {
        IntList readers = graph.readers(node);
        int count = Math.min(readers.size(), MAX_READERS);
        int start = readers.size() > count ? random.nextInt(readers.size() - count + 1) : 0;
        work += 5L * count;
        for (int index = start; index < start + count && divisors.size() < MAX_NODES; index++) {
            int reader = readers.get(index);
            if (reader >= 0
                    && !isMarked(reader)
                    && isDivisor(graph.source(reader, 0), root)
                    && isDivisor(graph.source(reader, 1), root)) {
                include(reader);
                divisors.add(reader);
            }
        }
    }

    private boolean isDivisor(int node, int root) {
        return node != root && isMarked(node);
    }
}
