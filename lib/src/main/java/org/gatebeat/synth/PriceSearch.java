package org.gatebeat.synth;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.simplify.Simplifier;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;

/**
 * Finds the nearest sound within a budget of gates. It fits somewhat more gates than that and shrinks them to fit; a
 * trial shows how many more it can afford.
 */
final class PriceSearch {
    /** Shrinking takes off at least this much, as a rule. */
    private static final double TRIAL_OVERSHOOT = 1.07;

    /** For each attempt, how much it counts on of the overshoot that shrinking made up in the one before. */
    private static final List<Double> CAUTIONS = List.of(0.92, 0.6);

    /** A fit that starts this much too large and is pared down keeps the patterns that turn out to serve best. */
    private static final double LAVISH_LEAST = 1.35;

    private static final double LAVISH_MOST = 1.7;

    private static final int TRIAL_PASSES = 14;
    private static final int LATER_PASSES = 6;
    private static final long TRIAL_WORK = 400_000_000;
    private static final long ATTEMPT_WORK = 3 * TRIAL_WORK;

    /** The most of the time left that the first fits take, and that the trial and later fits do. */
    private static final double FITTING_SHARE = 0.7;

    private static final double STAGE_SHARE = 0.35;

    private final int samples;
    private final int budget;
    private final Consumer<Circuit> preview;

    /** The first walk starts within the budget, so that the clock can stop the search at any time. */
    private final List<PriceWalk> walks;

    private final List<Candidate> fits = new ArrayList<>();
    private Candidate best;

    PriceSearch(ByteSound target, SampleCode code, LearnOptions options) {
        samples = target.length();
        budget = options.gates();
        preview = options.preview();
        Approximation constant = new Approximation(target, code);
        best = constant.candidate();
        fits.add(best);
        // No sound could pay more for each gate. Most settle at a half to a hundredth of this.
        double ceiling = Likeness.energy(target) / budget;
        walks = List.of(
                new PriceWalk(constant, budget / 2.0, budget, ceiling / 8),
                new PriceWalk(constant, LAVISH_LEAST * budget, LAVISH_MOST * budget, ceiling / 16));
    }

    Circuit best(Job job) {
        walk(TRIAL_PASSES, List.of(1.0, TRIAL_OVERSHOOT), job.share(FITTING_SHARE));
        Candidate start = Candidate.bestWithin(fits, TRIAL_OVERSHOOT * budget);
        Candidate shrunk = shrink(start, TRIAL_WORK, 0, job.share(STAGE_SHARE));
        for (int attempt = 0; attempt < CAUTIONS.size() && !job.isOver() && !best.isExact(); attempt++) {
            double overshoot =
                    1 + CAUTIONS.get(attempt) * (start.gates() - shrunk.gates()) / Math.max(1, shrunk.gates());
            walk(LATER_PASSES, List.of(overshoot, overshoot), job.share(STAGE_SHARE));
            start = Candidate.bestWithin(fits, overshoot * budget);
            shrunk = shrink(start, ATTEMPT_WORK, budget, job.chunk(attempt));
            if (shrunk.gates() <= budget) {
                break;
            }
        }
        return best.circuit();
    }

    /** Steps each walk towards its multiple of the budget. Time does not run out while all that fits is a constant. */
    private void walk(int passes, List<Double> overshoots, Job job) {
        try (Workers workers = new Workers(Math.min(walks.size(), job.threads()))) {
            for (int pass = 0; pass < passes && !job.isCancelled() && (best.gates() == 0 || !job.isOver()); pass++) {
                job.report(new Progress(
                        "fitting", (double) pass / passes, fits.size() - 1, "fits", Likeness.decibels(best.snr())));
                List<Candidate> found =
                        workers.map(walks.size(), index -> walks.get(index).step(overshoots.get(index) * budget, job));
                fits.addAll(found);
                found.forEach(this::offer);
            }
        }
    }

    /** Stops early on reaching {@code enough} gates, adders included. */
    private Candidate shrink(Candidate start, long work, int enough, Job job) {
        Netlist netlist = start.circuit().netlist();
        int adders = start.gates() - netlist.size();
        Netlist smaller = Simplifier.shrink(netlist, samples, work, Math.max(0, enough - adders), job);
        Candidate shrunk = Candidate.of(start.circuit().withNetlist(smaller), start.snr());
        offer(shrunk);
        return shrunk;
    }

    private void offer(Candidate candidate) {
        if (!Candidate.bestWithin(List.of(best, candidate), budget).equals(best)) {
            best = candidate;
            preview.accept(best.circuit());
        }
    }
}
