package org.gatebeat.program;

import java.util.SplittableRandom;

/**
 * Draws mutants for one {@link Site} of a {@link GateGraph}. A mutant is a chain {@code f(x, g(y, ... z))} of new
 * instructions, or a bare {@code z}. Each link is drawn at random, and drawn again if the rows that it settles already
 * make it too much worse than its parent. Then every live value is tried as the last operand, and the best is kept.
 */
final class GateMutator {
    /** Enough to single out one row of the largest table. */
    static final int MOST_LINKS = 24;

    /** The site's own, then the rows that want ones and zeros after each link, then the mutant's results. */
    static final int SCRATCH_COLUMNS = Site.SCRATCH_COLUMNS + 2 * (MOST_LINKS + 1) + 1;

    private static final int DRAWS = 12;

    private final GateGraph graph;
    private final Site site;
    private final int[] functions;
    private final SplittableRandom random;
    private final int[] linkFunctions = new int[MOST_LINKS];
    private final int[] operands = new int[MOST_LINKS + 1];

    /** The rows that are missed whatever follows each link. */
    private final int[] settled = new int[MOST_LINKS + 1];

    /** The most rows that a mutant may miss. */
    private int tolerated;

    private int links;
    private long evaluations;

    /** Uses the gate functions with these numbers. */
    GateMutator(GateGraph graph, int[] functions, SplittableRandom random) {
        this.graph = graph;
        this.functions = functions;
        this.random = random;
        site = new Site(graph);
    }

    /** The mutants that have been scored. */
    long evaluations() {
        return evaluations;
    }

    /**
     * Moves to a random site, with an empty chain. Its mutants may miss {@code slack} more rows than their parent, or
     * if that is negative must miss fewer.
     */
    void chooseSite(int slack) {
        tolerated = site.select(below(graph.sites()), ones(0), zeros(0)) + slack;
        links = 0;
    }

    int links() {
        return links;
    }

    void clearChain() {
        links = 0;
    }

    /** Lengthens the chain, if a link can be found that does not miss too many rows. */
    boolean addLink() {
        int allowed = tolerated - settled[links];
        for (int draw = 0; draw < DRAWS; draw++) {
            int function = functions[below(functions.length)];
            int operand = drawOperand();
            int high = function & 3;
            int low = function >> 2;
            int missed = RowKernel.count(
                    graph.rows, graph.words, graph.column(operand), missedBy(high), missedBy(low), allowed);
            if (missed <= allowed) {
                narrow(operand, high, low, true, ones(links + 1));
                narrow(operand, high, low, false, zeros(links + 1));
                linkFunctions[links] = function;
                operands[links] = operand;
                settled[links + 1] = settled[links] + missed;
                links++;
                return true;
            }
        }
        return false;
    }

    /** Ends the chain with the best live value, if any makes a mutant that does not miss too many rows. */
    boolean complete() {
        long[] rows = graph.rows;
        int ones = ones(links);
        int zeros = zeros(links);
        int unchanged = unchangedOperand();
        int allowed = tolerated - settled[links];
        int count = site.usableCount;
        int tried = 0;
        boolean found = false;
        for (int index = below(count);
                tried < count && allowed >= 0;
                tried++, index = index + 1 == count ? 0 : index + 1) {
            int value = site.usable[index];
            int missed = RowKernel.count(rows, graph.words, graph.column(value), zeros, ones, allowed);
            if (missed <= allowed && value != unchanged) {
                operands[links] = value;
                allowed = missed - 1;
                found = true;
            }
        }
        evaluations += tried;
        return found;
    }

    /** How the completed mutant changes the table's wrong bits. */
    int errorChange() {
        if (graph.error() == 0 && tolerated == 0) {
            return 0;
        }
        int results = graph.column(operands[links]);
        for (int link = links - 1; link >= 0; link--) {
            int target = graph.scratch(SCRATCH_COLUMNS - 1);
            RowKernel.gate(graph.rows, graph.words, linkFunctions[link], graph.column(operands[link]), results, target);
            results = target;
        }
        return site.errorChange(results);
    }

    /** The completed mutant's live instructions. */
    int size() {
        return site.survivors(operands, links + 1) + links;
    }

    /** Makes the mutant whose {@link #size} was last asked for the parent. */
    void adopt(int errorChange) {
        site.beginReplacing();
        int value = operands[links];
        for (int link = links - 1; link >= 0; link--) {
            value = graph.add(linkFunctions[link], operands[link], value);
        }
        site.finishReplacing(value, errorChange);
    }

    /** The last operand that would only rebuild the site as it is, or -1. */
    private int unchangedOperand() {
        int present = site.value();
        if (links == 0) {
            return present;
        }
        if (links > 1 || present < graph.firstGate || linkFunctions[0] != graph.functions[present]) {
            return -1;
        }
        return operands[0] == graph.firsts[present]
                ? graph.seconds[present]
                : operands[0] == graph.seconds[present] ? graph.firsts[present] : -1;
    }

    /** Any live value, or as often the site's own or one a few steps behind it. */
    private int drawOperand() {
        int value = site.value();
        if (random.nextBoolean()) {
            for (int steps = below(4); steps > 0 && value >= graph.firstGate; steps--) {
                value = random.nextBoolean() ? graph.firsts[value] : graph.seconds[value];
            }
            return value;
        }
        return site.usable[GateGraph.FIRST_INPUT + below(site.usableCount - GateGraph.FIRST_INPUT)];
    }

    /**
     * The rows that a link gets wrong whatever follows. {@code half} is the half of its function that its own operand
     * selects, which makes of what follows: 0 zero, 1 itself, 2 its inverse, 3 one.
     */
    private int missedBy(int half) {
        return half == 0 ? ones(links) : half == 3 ? zeros(links) : graph.column(0);
    }

    private void narrow(int operand, int high, int low, boolean value, int target) {
        RowKernel.select(
                graph.rows, graph.words, graph.column(operand), wanting(high, value), wanting(low, value), target);
    }

    /** The rows in which what follows a link must have {@code value}. */
    private int wanting(int half, boolean value) {
        return half == 0 || half == 3 ? graph.column(0) : (half == 1) == value ? ones(links) : zeros(links);
    }

    private int ones(int link) {
        return graph.scratch(Site.SCRATCH_COLUMNS + 2 * link);
    }

    private int zeros(int link) {
        return graph.scratch(Site.SCRATCH_COLUMNS + 2 * link + 1);
    }

    private int below(int bound) {
        return Draws.below(random, bound);
    }
}
