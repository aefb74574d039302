package org.gatebeat.synth;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.simplify.Simplifier;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;

/**
 * Finds the price of a gate at which an {@link Approximation} just fills the budget. It aims somewhat over, since
 * shrinking then wins gates back.
 */
final class PriceSearch {
    private static final double FIRST_OVERSHOOT = 1.07;
    private static final double NEAR_ENOUGH = 0.99;
    private static final double WELL_FILLED = 0.85;
    private static final double RATIONED_DISCOUNT = 1.3;
    private static final double RATIONED_AIM = 0.96;
    private static final double GATES_PER_NODE = 2.5;
    private static final int RATIONED_FITS = 3;
    private static final int MAX_ROUNDS = 6;
    private static final int ATTEMPTS = 3;
    private static final int MAX_ABREAST = 4;
    private static final long SHRINK_WORK = 400_000_000;
    private static final int BYTES_PER_SAMPLE = 40;

    private record Candidate(double price, Circuit circuit, int gates, double snr) {}

    private final ByteSound target;
    private final SampleCode code;
    private final int budget;
    private final InputStage.Clock clock;
    private final double energy;
    private final Consumer<Circuit> preview;
    private final List<Candidate> probes = new ArrayList<>();
    private double shownSnr = Double.NEGATIVE_INFINITY;

    PriceSearch(ByteSound target, SampleCode code, LearnOptions options) {
        this.target = target;
        this.code = code;
        budget = options.gates();
        preview = options.preview();
        clock = Synths.clockFor(target);
        energy = Likeness.energy(target);
    }

    Circuit best(Job job) {
        // A constant always fits. It is what a price above the energy of the whole sound would give.
        probes.add(candidate(4 * energy, Approximation.constant(target, code)));
        List<Candidate> shrunk = new ArrayList<>();
        double overshoot = FIRST_OVERSHOOT;
        for (int attempt = 0; attempt < ATTEMPTS && !job.isCancelled() && (attempt == 0 || !job.isOver()); attempt++) {
            Job stage = job.chunk(attempt).share(1.0 / (ATTEMPTS - attempt));
            approach(attempt == 0 ? budget : budget * overshoot, attempt == 0 ? job.share(0.6) : stage.share(0.4));
            approach(budget * overshoot, stage.share(0.3));
            Candidate start = bestWithin(probes, budget * overshoot);
            // Only the last attempt stops on reaching the budget. The others also measure how far shrinking goes.
            Netlist netlist = start.circuit().netlist();
            int enough = attempt == ATTEMPTS - 1 ? netlist.size() - (start.gates() - budget) : 0;
            Candidate result = candidate(
                    start.price(),
                    Simplifier.shrink(
                            netlist, clock.loop(), SHRINK_WORK * (attempt == ATTEMPTS - 1 ? 2 : 1), enough, stage));
            shrunk.add(result);
            show(shrunk);
            overshoot = Math.max(1, NEAR_ENOUGH * start.gates() / Math.max(1, result.gates()));
        }
        shrunk.addAll(probes);
        Candidate best = bestWithin(shrunk, budget);
        if (best.gates() < WELL_FILLED * budget && Double.isFinite(best.snr())) {
            shrunk.addAll(rationed(job));
        }
        return bestWithin(shrunk, budget).circuit();
    }

    /** In an even sound all blocks become worth their gates at once, so no price fills the budget. This cuts fits short. */
    private List<Candidate> rationed(Job job) {
        double price = probes.stream()
                        .filter(probe -> probe.gates() > budget)
                        .mapToDouble(Candidate::price)
                        .max()
                        .orElse(Approximation.LOSSLESS_PRICE)
                / RATIONED_DISCOUNT;
        List<Candidate> fits = new ArrayList<>();
        double nodes = budget / GATES_PER_NODE;
        while (fits.size() < RATIONED_FITS && !job.isCancelled()) {
            fits.add(candidate(price, Approximation.fit(target, code, price, (int) nodes, job)));
            nodes *= Math.min(
                    2, RATIONED_AIM * budget / Math.max(1, fits.getLast().gates()));
        }
        return fits;
    }

    /** Tries prices, several at a time, until one gives just under {@code gates}. */
    private void approach(double gates, Job job) {
        long fitting = Limits.usableHeap() / ((long) BYTES_PER_SAMPLE * target.length()) - 1;
        int abreast = Math.clamp(Math.min(fitting, job.threads()), 1, MAX_ABREAST);
        try (Workers workers = new Workers(abreast)) {
            for (int round = 0;
                    round < MAX_ROUNDS && !isNear(gates) && !job.isCancelled() && (isSilent() || !job.isOver());
                    round++) {
                Candidate best = bestWithin(probes, budget);
                job.report(new Progress(
                        "fitting",
                        (double) round / MAX_ROUNDS,
                        probes.size() - 1,
                        "fits",
                        Likeness.decibels(best.snr())));
                double[] prices = nextPrices(gates, abreast);
                probes.addAll(workers.map(
                        abreast,
                        index -> candidate(prices[index], Approximation.fit(target, code, prices[index], job))));
                show(probes);
            }
        }
    }

    private void show(List<Candidate> candidates) {
        if (candidates.stream().anyMatch(candidate -> candidate.gates() <= budget && candidate.snr() > shownSnr)) {
            Candidate best = bestWithin(candidates, budget);
            shownSnr = best.snr();
            preview.accept(best.circuit());
        }
    }

    /** Running out of time is no reason to hand back a constant, when one more quick fit may find a sound. */
    private boolean isSilent() {
        return bestWithin(probes, budget).gates() == 0;
    }

    private boolean isNear(double gates) {
        Candidate best = bestWithin(probes, gates);
        return best.gates() >= NEAR_ENOUGH * gates
                || best.price() <= Approximation.LOSSLESS_PRICE
                || Double.isInfinite(best.snr());
    }

    /** Gates go roughly as a power of the price, so this interpolates in logarithms, and spreads the guesses a little. */
    private double[] nextPrices(double gates, int count) {
        Candidate under = probes.stream()
                .filter(probe -> probe.gates() <= gates)
                .min(Comparator.comparingDouble(Candidate::price))
                .orElseThrow();
        Candidate over = probes.stream()
                .filter(probe -> probe.gates() > gates && probe.price() < under.price())
                .max(Comparator.comparingDouble(Candidate::price))
                .orElse(null);
        double guess;
        double spread = 1.5;
        if (over == null) {
            guess = probes.size() == 1
                    ? energy / (4 * gates)
                    : under.price() * Math.max(1.0 / 32, Math.pow(under.gates() / gates, 3));
        } else if (under.gates() == 0) {
            guess = Math.min(
                    over.price() * Math.max(1.3, over.gates() / gates), Math.sqrt(over.price() * under.price()));
        } else {
            double along = Math.log(over.gates() / (gates * (1 + NEAR_ENOUGH) / 2))
                    / Math.log((double) over.gates() / under.gates());
            guess = over.price() * Math.pow(under.price() / over.price(), Math.clamp(along, 0.1, 0.9));
            spread = Math.pow(under.price() / over.price(), 0.15);
        }
        double[] prices = new double[count];
        for (int index = 0; index < count; index++) {
            prices[index] =
                    Math.max(Approximation.LOSSLESS_PRICE, guess * Math.pow(spread, (2.0 * index + 1) / count - 1));
        }
        return prices;
    }

    private Candidate candidate(double price, Netlist netlist) {
        Circuit circuit = Synths.mono(clock, netlist, code.group());
        return new Candidate(
                price,
                circuit,
                circuit.gateCount(),
                Likeness.of(circuit, target).snrDb());
    }

    private static Candidate bestWithin(List<Candidate> candidates, double gates) {
        return candidates.stream()
                .filter(candidate -> candidate.gates() <= gates)
                .max(Comparator.comparingDouble(Candidate::snr).thenComparingInt(candidate -> -candidate.gates()))
                .orElseThrow();
    }
}
