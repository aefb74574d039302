package org.gatebeat.circuit.simplify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Budget;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;
import org.jspecify.annotations.Nullable;

/**
 * Shrinks circuits without changing what they do. It folds constants, drops dead gates and shares equal ones, then
 * rewrites and resubstitutes. Each change is proved on complete truth tables before it is made.
 */
public final class Simplifier {
    /** Every input value can occur. */
    public static final long ALL_INPUTS = Long.MAX_VALUE;

    private static final int MAX_WHOLE_INPUTS = 20;
    private static final long MAX_WHOLE_BYTES = 64L << 20;
    private static final long ROUND_WORK = 50_000_000;
    private static final long USUAL_WORK_PER_GATE = 3_000_000;
    private static final long USUAL_WORK = 2_000_000_000;
    private static final long LEAST_WORK_PER_GATE = 30_000;
    private static final long BYTES_PER_WIRE = 130;
    private static final int STAGES = 6;

    private final Job job;
    private final int inputs;

    /** The inputs that any gate or output reads. The search sees only these. */
    private final int[] support;

    private final @Nullable InputRows rows;

    private Simplifier(Netlist start, long reachable, Job job) {
        this.job = job;
        inputs = start.inputs();
        BitSet read = new BitSet();
        for (int gate = 0; gate < start.size(); gate++) {
            read.set(start.a(gate));
            read.set(start.b(gate));
        }
        Arrays.stream(start.outputs()).map(Literal::wire).forEach(read::set);
        support = read.get(1, 1 + inputs).stream().toArray();
        rows = support.length > MAX_WHOLE_INPUTS ? null : new InputRows(reachableRows(reachable), support.length);
    }

    /** A circuit that gives the same outputs for every input, with holds folded in and no more gates. */
    public static Circuit simplify(Circuit circuit, Job job) {
        Netlist folded = circuit.heldNetlist().folded();
        long work = Math.max(
                LEAST_WORK_PER_GATE * folded.size(), Math.min(USUAL_WORK, USUAL_WORK_PER_GATE * folded.size()));
        Circuit shrunk = circuit.withNetlist(shrink(folded, ALL_INPUTS, work, 0, job));
        // Output wires that merge can, rarely, need more adders than they did apart.
        Circuit held = circuit.withNetlist(circuit.heldNetlist());
        return shrunk.gateCount() <= held.gateCount() ? shrunk : held;
    }

    /**
     * The smallest netlist found that behaves as {@code start} does.
     *
     * @param reachable behaviour is kept where the inputs, read as a binary number, are below this
     * @param work the length of an untimed search, in rough nanoseconds
     * @param enough a number of gates at which to stop early
     */
    public static Netlist shrink(Netlist start, long reachable, long work, int enough, Job job) {
        if (reachable < 1) {
            throw new BadInputException("The number of reachable inputs is %d, but must be at least 1.", reachable);
        }
        Limits.requireHeap("Simplifying this circuit", BYTES_PER_WIRE * start.wires() * (1 + job.threads()));
        Netlist folded = start.folded();
        Simplifier simplifier = new Simplifier(folded, reachable, job);
        return simplifier.widen(simplifier.search(simplifier.narrow(folded), work, enough));
    }

    /** One annealer a thread. After each stage, those that have fallen behind start again from the best netlist. */
    private Netlist search(Netlist start, long work, int enough) {
        Budget budget = job.budget(work);
        long round = Math.min(ROUND_WORK, work / (4 * STAGES) + 1);
        Netlist best = start;
        try (Workers workers = new Workers(job.threads())) {
            List<Annealer> islands = new ArrayList<>();
            for (long done = 0, stage = 0; budget.allows(done) && best.size() > enough; done += round) {
                double spent = budget.spent(done);
                if (islands.isEmpty()) {
                    islands.addAll(workers.map(workers.count(), index -> annealer(start, index)));
                } else if (spent * STAGES >= stage + 1) {
                    stage++;
                    for (int index = 0; index < islands.size(); index++) {
                        if (islands.get(index).bestSize() > best.size()) {
                            islands.set(index, annealer(best, stage * islands.size() + index));
                        }
                    }
                }
                double workLeft = spent == 0 ? 0 : done * (1 - spent) / spent;
                workers.run(islands.size(), (index, _) -> islands.get(index).run(round, spent, workLeft, job));
                for (Annealer island : islands) {
                    best = island.bestSize() < best.size() ? island.best() : best;
                }
                job.report(new Progress("shrinking", spent, done / round, "rounds", best.size() + " gates"));
            }
        }
        return best;
    }

    private Annealer annealer(Netlist start, long index) {
        long room = Math.min(MAX_WHOLE_BYTES, Limits.usableHeap() / (2L * job.threads()));
        boolean fits = rows != null && 2L * Graph.capacityFor(start) * rows.words() * Long.BYTES <= room;
        return new Annealer(start, fits ? rows : null, job.random(index));
    }

    /** The values of the support that occur. The least input value that gives one has all its other bits low. */
    private int[] reachableRows(long reachable) {
        // Leaving out the inputs that a long has no bit for can only keep more rows.
        long mask = Arrays.stream(support)
                .filter(input -> input < Long.SIZE - 1)
                .mapToLong(input -> 1L << input)
                .sum();
        return IntStream.range(0, 1 << support.length)
                .filter(row -> reachable == ALL_INPUTS || Long.expand(row, mask) < reachable)
                .toArray();
    }

    private Netlist narrow(Netlist netlist) {
        NetlistBuilder logic = new NetlistBuilder(support.length);
        int[] literals = new int[inputs];
        for (int index = 0; index < support.length; index++) {
            literals[support[index]] = logic.input(index);
        }
        return logic.build(logic.add(netlist, literals));
    }

    private Netlist widen(Netlist netlist) {
        NetlistBuilder logic = new NetlistBuilder(inputs);
        return logic.build(
                logic.add(netlist, Arrays.stream(support).map(logic::input).toArray()));
    }
}
