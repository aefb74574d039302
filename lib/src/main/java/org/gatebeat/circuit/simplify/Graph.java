package org.gatebeat.circuit.simplify;

import java.util.Arrays;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.NetlistBuilder;

/**
 * A netlist being edited: AND and XOR nodes over literals, in no order, each knowing its readers. Nodes are numbered
 * as wires are, and a node that loses its last reader is freed.
 */
final class Graph {
    /** No literal. */
    static final int NONE = -1;

    private static final int SPARE_NODES = 32;

    private final int inputs;
    private final int[] operands;
    private final boolean[] xor;

    /** The readers of each node: gates by their number, outputs by the complement of their index. */
    private final IntList[] readers;

    /** As many as the node has readers, except while {@link #release} is in force. */
    private final int[] uses;

    private final int[] outputs;
    private final IntList free = new IntList();
    private final IntList stack = new IntList();
    private int size;

    /** Copies {@code folded}, which a {@link NetlistBuilder} made, leaving it room to grow by a quarter. */
    Graph(Netlist folded) {
        inputs = folded.inputs();
        int capacity = capacityFor(folded);
        operands = new int[2 * capacity];
        Arrays.fill(operands, NONE);
        xor = new boolean[capacity];
        uses = new int[capacity];
        readers = new IntList[capacity];
        Arrays.setAll(readers, _ -> new IntList());
        for (int node = capacity - 1; node > inputs; node--) {
            free.add(node);
        }
        for (int gate = 0; gate < folded.size(); gate++) {
            GateFunction function = folded.function(gate);
            boolean isXor = function == GateFunction.XOR;
            create(
                    isXor,
                    Literal.notIf(
                            Literal.of(folded.a(gate)),
                            function == GateFunction.B_AND_NOT_A || function == GateFunction.NOR),
                    Literal.notIf(
                            Literal.of(folded.b(gate)),
                            function == GateFunction.A_AND_NOT_B || function == GateFunction.NOR));
        }
        outputs = folded.outputs();
        for (int index = 0; index < outputs.length; index++) {
            link(outputs[index], ~index);
        }
    }

    static int capacityFor(Netlist netlist) {
        return netlist.wires() + netlist.size() / 4 + SPARE_NODES;
    }

    int inputs() {
        return inputs;
    }

    /** One more than the highest node number. */
    int capacity() {
        return xor.length;
    }

    int size() {
        return size;
    }

    /** Whether the largest formula still fits. */
    boolean hasRoom() {
        return free.size() >= SPARE_NODES / 2;
    }

    boolean isGate(int node) {
        return operands[2 * node] != NONE;
    }

    boolean isXor(int node) {
        return xor[node];
    }

    /** The literal on input {@code side}, 0 or 1, of a gate. */
    int operand(int node, int side) {
        return operands[2 * node + side];
    }

    int source(int node, int side) {
        return Literal.wire(operand(node, side));
    }

    /** The node's readers. A negative one is an output. */
    IntList readers(int node) {
        return readers[node];
    }

    /** Counts the gates that would die with {@code node}, itself included, and treats them as dead until undone. */
    int release(int node) {
        return 1 + count(source(node, 0), -1) + count(source(node, 1), -1);
    }

    void undoRelease(int node) {
        count(source(node, 0), 1);
        count(source(node, 1), 1);
    }

    /** The gates that {@code formula} would add or keep alive, or {@link #NONE} if it is or contains {@code root}. */
    int price(Formula formula, int root) {
        int price = claim(formula, root, 1);
        claim(formula, root, -1);
        return price < 0 ? NONE : price;
    }

    /** Makes the nodes that {@code formula} lacks, appends them to {@code made}, and returns its literal. */
    int build(Formula formula, IntList made) {
        return switch (formula) {
            case Formula.Leaf leaf -> leaf.literal();
            case Formula.Gate gate -> {
                int a = build(gate.a(), made);
                int b = build(gate.b(), made);
                int literal = find(gate.xor(), a, b);
                if (literal == NONE) {
                    literal = create(gate.xor(), a, b);
                    made.add(Literal.wire(literal));
                }
                yield Literal.notIf(literal, gate.inverted());
            }
        };
    }

    /** Makes every reader of {@code node} read {@code literal} instead, and frees what nothing reads any more. */
    void replace(int node, int literal) {
        while (readers[node].size() > 0) {
            int reader = readers[node].pop();
            int[] literals = reader < 0 ? outputs : operands;
            int place = reader < 0 ? ~reader : 2 * reader + (source(reader, 0) == node ? 0 : 1);
            literals[place] = Literal.notIf(literal, Literal.isInverted(literals[place]));
            link(literal, reader);
        }
        uses[node] = 0;
        for (stack.add(node); stack.size() > 0; size--) {
            int dead = stack.pop();
            for (int side = 0; side < 2; side++) {
                int source = source(dead, side);
                readers[source].remove(dead);
                if (--uses[source] == 0 && isGate(source)) {
                    stack.add(source);
                }
            }
            operands[2 * dead] = NONE;
            free.add(dead);
        }
    }

    Netlist toNetlist() {
        NetlistBuilder logic = new NetlistBuilder(inputs);
        int[] literals = new int[capacity()];
        Arrays.setAll(literals, node -> node <= inputs ? Literal.of(node) : NONE);
        for (int output : outputs) {
            for (stack.add(Literal.wire(output)); stack.size() > 0; ) {
                int node = stack.pop();
                if (literals[node] != NONE) {
                    continue;
                }
                int missing = source(node, literals[source(node, 0)] == NONE ? 0 : 1);
                if (literals[missing] == NONE) {
                    stack.add(node);
                    stack.add(missing);
                } else {
                    int a = Literal.translate(operand(node, 0), literals);
                    int b = Literal.translate(operand(node, 1), literals);
                    literals[node] = xor[node] ? logic.xor(a, b) : logic.and(a, b);
                }
            }
        }
        return logic.build(Arrays.stream(outputs)
                .map(output -> Literal.translate(output, literals))
                .toArray());
    }

    private int claim(Formula formula, int root, int change) {
        int literal = find(formula, root);
        if (literal != NONE) {
            return Literal.wire(literal) == root ? -capacity() : count(Literal.wire(literal), change);
        }
        Formula.Gate gate = (Formula.Gate) formula;
        return 1 + claim(gate.a(), root, change) + claim(gate.b(), root, change);
    }

    /** Changes a node's uses by one, and returns how many gates that brings to life or kills. */
    private int count(int start, int change) {
        int turned = 0;
        int turningPoint = change > 0 ? 1 : 0;
        for (stack.add(start); stack.size() > 0; ) {
            int node = stack.pop();
            uses[node] += change;
            if (uses[node] == turningPoint && isGate(node)) {
                turned++;
                stack.add(source(node, 0));
                stack.add(source(node, 1));
            }
        }
        return turned;
    }

    /** The literal that already is {@code formula}. The search stops at {@code root}, so it never finds a dependent. */
    private int find(Formula formula, int root) {
        return switch (formula) {
            case Formula.Leaf leaf -> leaf.literal();
            case Formula.Gate gate -> {
                int a = find(gate.a(), root);
                int b = find(gate.b(), root);
                if (Literal.wire(a) == root || Literal.wire(b) == root) {
                    yield Literal.of(root);
                }
                int literal = a == NONE || b == NONE ? NONE : find(gate.xor(), a, b);
                yield literal == NONE ? NONE : Literal.notIf(literal, gate.inverted());
            }
        };
    }

    private int find(boolean isXor, int a, int b) {
        IntList ofA = readers[Literal.wire(a)];
        IntList ofB = readers[Literal.wire(b)];
        IntList fewer = ofA.size() < ofB.size() ? ofA : ofB;
        int compared = isXor ? ~1 : ~0;
        for (int index = 0; index < fewer.size(); index++) {
            int node = fewer.get(index);
            if (node >= 0 && xor[node] == isXor) {
                int x = operand(node, 0);
                int y = operand(node, 1);
                if ((((x ^ a) | (y ^ b)) & compared) == 0 || (((x ^ b) | (y ^ a)) & compared) == 0) {
                    return Literal.notIf(Literal.of(node), Literal.isInverted(x ^ y ^ a ^ b));
                }
            }
        }
        return NONE;
    }

    private int create(boolean isXor, int a, int b) {
        int node = free.pop();
        xor[node] = isXor;
        operands[2 * node] = a;
        operands[2 * node + 1] = b;
        link(a, node);
        link(b, node);
        size++;
        return Literal.of(node);
    }

    private void link(int literal, int reader) {
        readers[Literal.wire(literal)].add(reader);
        uses[Literal.wire(literal)]++;
    }
}
