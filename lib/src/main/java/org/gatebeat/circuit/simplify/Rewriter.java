package org.gatebeat.circuit.simplify;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.gatebeat.circuit.Literal;

/** Rewrites the gates between a node and four wires behind it as a shortest formula of the same function. */
final class Rewriter {
    private static final int LEAVES = 4;
    private static final int ALL = 0xFFFF;
    private static final int[] VARIABLES = {0xAAAA, 0xCCCC, 0xF0F0, 0xFF00};

    /** Longer formulas rarely pay, and listing them would slow every start. */
    private static final int MAX_GATES = 5;

    /**
     * For each function that is low on the row of zeros, indexed by half its table: the top gate of a shortest formula,
     * as its operands' tables with a bit above them for XOR. It is negative where no gate is needed, and zero where too
     * many are.
     */
    private static final long[] TOP_GATES = new long[1 << 15];

    static {
        IntList[] bySize = new IntList[MAX_GATES + 1];
        Arrays.setAll(bySize, _ -> new IntList());
        TOP_GATES[0] = -1;
        for (int variable : VARIABLES) {
            TOP_GATES[variable >> 1] = -1;
            bySize[0].add(variable);
        }
        for (int size = 1; size <= MAX_GATES; size++) {
            for (int smaller = 0; 2 * smaller < size; smaller++) {
                combine(bySize[smaller], bySize[size - 1 - smaller], bySize[size]);
            }
        }
    }

    private final Graph graph;
    private final Cut cut;

    Rewriter(Graph graph, SplittableRandom random) {
        this.graph = graph;
        this.cut = new Cut(graph, random);
    }

    /** Offers a formula that equals {@code root} for all values of the cut, if a short one exists. */
    void propose(int root, Choice choice) {
        cut.grow(root, LEAVES);
        int[] tables = new int[cut.gates.size()];
        Arrays.fill(tables, -1);
        int function = tableOf(Literal.of(root), tables);
        if (TOP_GATES[normal(function) >> 1] != 0) {
            choice.offer(formula(function));
        }
    }

    private int tableOf(int literal, int[] gateTables) {
        int node = Literal.wire(literal);
        int leaf = cut.leaves.indexOf(node);
        int table = node == 0 ? 0 : leaf >= 0 ? VARIABLES[leaf] : gateTable(node, gateTables);
        return Literal.isInverted(literal) ? table ^ ALL : table;
    }

    private int gateTable(int node, int[] gateTables) {
        int index = cut.gates.indexOf(node);
        if (gateTables[index] < 0) {
            int a = tableOf(graph.operand(node, 0), gateTables);
            int b = tableOf(graph.operand(node, 1), gateTables);
            gateTables[index] = graph.isXor(node) ? a ^ b : a & b;
        }
        return gateTables[index];
    }

    private Formula formula(int function) {
        int plain = normal(function);
        long top = TOP_GATES[plain >> 1];
        if (top < 0) {
            int leaf = Arrays.binarySearch(VARIABLES, plain);
            int node = leaf >= 0 && leaf < cut.leaves.size() ? cut.leaves.get(leaf) : 0;
            return new Formula.Leaf(Literal.of(node)).notIf(plain != function);
        }
        int a = (int) top & ALL;
        int b = (int) (top >> Short.SIZE) & ALL;
        boolean xor = top >> Integer.SIZE != 0;
        return new Formula.Gate(xor, formula(a), formula(b), (xor ? a ^ b : a & b) != function);
    }

    private static void combine(IntList some, IntList others, IntList found) {
        for (int i = 0; i < some.size(); i++) {
            for (int j = 0; j < others.size(); j++) {
                int a = some.get(i);
                int b = others.get(j);
                note(false, a, b, found);
                note(false, a ^ ALL, b, found);
                note(false, a, b ^ ALL, found);
                note(false, a ^ ALL, b ^ ALL, found);
                note(true, a, b, found);
            }
        }
    }

    private static void note(boolean xor, int a, int b, IntList found) {
        int function = normal(xor ? a ^ b : a & b);
        if (TOP_GATES[function >> 1] == 0) {
            TOP_GATES[function >> 1] = (xor ? 1L << Integer.SIZE : 0) | (long) b << Short.SIZE | a;
            found.add(function);
        }
    }

    private static int normal(int function) {
        return (function & 1) == 0 ? function : function ^ ALL;
    }
}
