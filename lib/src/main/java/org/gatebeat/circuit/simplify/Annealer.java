package org.gatebeat.circuit.simplify;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.job.Job;
import org.jspecify.annotations.Nullable;

/**
 * Walks from a netlist to others that behave the same. It takes every change that saves a gate or costs none, and now
 * and then one that costs a gate, which leads out of dead ends.
 */
final class Annealer {
    /** The work of a visit beyond its searches, and of copying a gate out of the graph. */
    private static final int VISIT_WORK = 1500;

    private static final int COPY_WORK = 50;

    /** Windows take the easy gains first, which are all that a large circuit has time for. */
    private static final int OPENING_SWEEPS = 6;

    private static final int REWRITE_ONE_IN = 3;

    /** The chance to allow a loss at the start of a long search. */
    private static final double HEAT = 0.35;

    /** A loss takes many sweeps over the gates to repay. With fewer left there is less heat, and at last none. */
    private static final int COOLING_SWEEPS = 300;

    private static final int COLD_SWEEPS = 40;

    private final Graph graph;
    private final SplittableRandom random;
    private final Rewriter rewriter;

    /** Windows are quick and whole tables see more. Where both can be had, they share the time equally. */
    private final List<Resubstitution> searches = new ArrayList<>();

    private final @Nullable InputRows rows;
    private final IntList made = new IntList();
    private Netlist best;
    private int bestSize;
    private int node;
    private long visits;

    /** Proves changes within windows, and also on all of {@code rows} if they are given. */
    Annealer(Netlist folded, @Nullable InputRows rows, SplittableRandom random) {
        this.random = random;
        graph = new Graph(folded);
        rewriter = new Rewriter(graph, random);
        searches.add(new Resubstitution(new WindowScope(graph, random), random));
        this.rows = rows;
        best = folded;
        bestSize = folded.size();
    }

    /**
     * Visits gates in turn for about {@code work} nanoseconds' worth.
     *
     * @param spent the share of the whole search that is over
     * @param workLeft what remains of it
     */
    void run(long work, double spent, double workLeft, Job job) {
        double sweepsLeft = workLeft / (work() + 1) * visits / (graph.size() + 1);
        double heat = HEAT * (1 - spent) * Math.clamp((sweepsLeft - COLD_SWEEPS) / COOLING_SWEEPS, 0, 1);
        for (long end = work() + work; work() < end && graph.size() > 0; ) {
            node = node > graph.inputs() ? node - 1 : graph.capacity() - 1;
            if (graph.isGate(node)) {
                if (job.isOver()) {
                    return;
                }
                visit(node, nextSearch(), random.nextDouble() < heat);
            }
        }
    }

    /** The smallest netlist met so far. */
    Netlist best() {
        keepIfBest();
        return best;
    }

    int bestSize() {
        return Math.min(bestSize, graph.size());
    }

    private Resubstitution nextSearch() {
        if (rows != null && searches.size() == 1 && visits >= (long) OPENING_SWEEPS * graph.size()) {
            searches.add(new Resubstitution(new WholeScope(graph, rows, random), random));
        }
        Resubstitution local = searches.getFirst();
        Resubstitution wide = searches.getLast();
        return wide.scope().work < local.scope().work ? wide : local;
    }

    private long work() {
        long work = 0;
        for (Resubstitution search : searches) {
            work += search.scope().work;
        }
        return work;
    }

    private void visit(int root, Resubstitution search, boolean mayGrow) {
        visits++;
        search.scope().work += VISIT_WORK;
        int freed = graph.release(root);
        int ceiling = !graph.hasRoom() ? 0 : mayGrow ? freed + 1 : freed;
        Formula formula = search.find(root, ceiling);
        if (formula == null && random.nextInt(REWRITE_ONE_IN) == 0) {
            Choice choice = new Choice(graph, root, ceiling, random);
            rewriter.propose(root, choice);
            formula = choice.best();
        }
        graph.undoRelease(root);
        if (formula != null) {
            if (mayGrow) {
                keepIfBest();
            }
            made.clear();
            int literal = graph.build(formula, made);
            graph.replace(root, literal);
            for (Resubstitution any : searches) {
                any.scope().replaced(root, literal, made);
            }
        }
    }

    private void keepIfBest() {
        if (graph.size() < bestSize) {
            best = graph.toNetlist();
            bestSize = graph.size();
            searches.getFirst().scope().work += (long) COPY_WORK * bestSize;
        }
    }
}
