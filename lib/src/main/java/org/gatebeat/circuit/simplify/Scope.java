package org.gatebeat.circuit.simplify;

import org.gatebeat.circuit.Literal;
import org.gatebeat.job.Aligned;

/**
 * Complete truth tables round one node, the root: its own, the rows where it matters, and those of the nodes that it
 * may be rebuilt from. No change is made unless these tables prove it, which is why simplifying keeps behaviour.
 */
abstract sealed class Scope permits WholeScope, WindowScope {
    /** Tables for the constant zero, the rows that matter, and the parts of a formula, before those of nodes. */
    static final int RESERVED_TABLES = 10;

    static final int ZERO = Aligned.LEAD_BYTES / Long.BYTES;
    static final int MAX_DIVISORS = 1024;

    final Graph graph;
    final int words;
    final long[] memory;

    /** The offset of each node's table. */
    final int[] tables;

    /** The rows where the root's value reaches an output. */
    final int care;

    /** Nodes that do not depend on the root, the nearest first. */
    final IntList divisors = new IntList();

    /** A rough count of nanoseconds spent, by which searches are budgeted without a clock. */
    long work;

    private final int[] marks;
    private int mark;

    Scope(Graph graph, int words, int nodeTables) {
        this.graph = graph;
        this.words = words;
        this.memory = Aligned.longs(offset(RESERVED_TABLES + nodeTables));
        this.tables = new int[graph.capacity()];
        this.marks = new int[graph.capacity()];
        this.care = offset(1);
        tables[0] = ZERO;
    }

    /** The gap keeps the first words of long tables in different cache sets. */
    static int stride(int words) {
        return words > 4 * TableKernel.WORDS ? words + TableKernel.WORDS : words;
    }

    /** Makes the tables and divisors those of {@code root}. */
    abstract void focus(int root);

    /**
     * Tells the scope that {@code root} gave way to {@code literal}, for which {@code made} were created. The two differ
     * on some row only if this scope was focused on the root and found that the row does not matter.
     */
    abstract void replaced(int root, int literal, IntList made);

    /** A row that matters where {@code formula} differs from the root, or -1 if there is none. */
    final int counterexample(Formula formula, int root) {
        return TableKernel.firstDifference(memory, words, evaluate(formula, 2), tables[root], care);
    }

    final int offset(int table) {
        return ZERO + table * stride(words);
    }

    final int table(int literal) {
        return Literal.translate(literal, tables);
    }

    final void simulate(int node) {
        gate(graph.isXor(node), table(graph.operand(node, 0)), table(graph.operand(node, 1)), tables[node]);
    }

    final void clearMarks() {
        mark++;
    }

    final boolean isMarked(int node) {
        return marks[node] == mark;
    }

    /** Marks {@code node} and says whether it was new. */
    final boolean mark(int node) {
        boolean fresh = marks[node] != mark;
        marks[node] = mark;
        return fresh;
    }

    private int evaluate(Formula formula, int spare) {
        return switch (formula) {
            case Formula.Leaf leaf -> table(leaf.literal());
            case Formula.Gate gate -> {
                gate(gate.xor(), evaluate(gate.a(), spare), evaluate(gate.b(), spare + 1), offset(spare));
                yield Literal.notIf(offset(spare), gate.inverted());
            }
        };
    }

    private void gate(boolean xor, int a, int b, int target) {
        TableKernel.gate(memory, words, xor, a, b, target);
        work += 20 + words / 4;
    }
}
