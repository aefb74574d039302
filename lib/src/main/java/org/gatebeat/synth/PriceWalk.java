package org.gatebeat.synth;

import org.gatebeat.job.Job;

/**
 * Steers an {@link Approximation} to a number of gates, a pass at a time. A cap on its nodes stops it at that number,
 * and the price of a gate moves to where the cap only just binds, since there the gates do most good.
 *
 * <p>A fit from nothing can jump from no gates to far too many as the price falls, because a pattern that one block pays
 * for is free to all the others. One that is refitted moves smoothly. So this starts afresh, ever cheaper, only until it
 * has gates enough.
 */
final class PriceWalk {
    /** A node takes from 1.6 to 2.1 gates, as a rule. */
    private static final double MOST_GATES_PER_NODE = 2.15;

    /** A pass is dropped if it falls below this share of the aim, or loses this much SNR to its cap. */
    private static final double COLLAPSED = 0.5;

    private static final double STARVED_DECIBELS = 1;

    /** Passes land on either side of what they steer for, and only those within the aim are of use. */
    private static final double MARGIN = 0.995;

    /** The price is corrected by this power of the ratio of the gates to those wanted. */
    private static final double STEERING = 2;

    /** The power for a fit that is too small, where gates respond less and the cap stops an overshoot. */
    private static final double STEERING_DOWN = 6;

    /** The most that the price falls between fresh starts. */
    private static final double LEAP = 5;

    /** The most that the price changes between passes. */
    private static final double STEP = 1.4;

    /** The most that the cap rises in one pass, on the strength of the gates that nodes have taken so far. */
    private static final double GROWTH = 1.1;

    /** The price rises by this after a pass that ran into its cap, and by its square after the next, and so on. */
    private static final double CAPPED_STEP = 1.1;

    private final Approximation constant;
    private final double leastStart;
    private final double mostStart;
    private boolean started;
    private double price;
    private Approximation fit;
    private Candidate kept;

    /** Of the latest pass, even if it was dropped. */
    private int gates;

    private int cappedPasses;

    /** It starts afresh until it has a fit of {@code leastStart} gates, which is capped near {@code mostStart}. */
    PriceWalk(Approximation constant, double leastStart, double mostStart, double firstPrice) {
        this.constant = constant;
        this.leastStart = leastStart;
        this.mostStart = mostStart;
        fit = constant;
        kept = constant.candidate();
        setPrice(firstPrice);
    }

    /** Makes one pass towards {@code aim} gates. */
    Candidate step(double aim, Job job) {
        Approximation next = started ? refit(MARGIN * aim, job) : constant.refined(price, safeNodes(mostStart), job);
        Candidate candidate = next.candidate();
        gates = candidate.gates();
        cappedPasses = next.wasCapped() ? cappedPasses + 1 : 0;
        if (!started || !isWrecked(candidate, aim)) {
            fit = next;
            kept = candidate;
        }
        started |= next.wasCapped() || gates >= leastStart || price == Approximation.LOSSLESS_PRICE;
        if (!started) {
            setPrice(price * Math.max(1 / LEAP, Math.pow(gates / mostStart, STEERING)));
        }
        return candidate;
    }

    /** So many nodes seldom take more than {@code most} gates. */
    private int safeNodes(double most) {
        return 1 + (int) Math.ceil(Math.max(1, most - constant.mostAdderGates()) / MOST_GATES_PER_NODE);
    }

    private Approximation refit(double aim, Job job) {
        double correction = Math.pow(gates / aim, gates < aim ? STEERING_DOWN : STEERING);
        double least = cappedPasses > 0 ? Math.pow(CAPPED_STEP, cappedPasses) : 0;
        setPrice(price * Math.clamp(Math.max(correction, least), 1 / STEP, STEP));
        // The cap is never lowered, as the first planes alone would pay for that.
        double growth = Math.clamp(aim / Math.max(1, kept.gates()), 1, GROWTH);
        return fit.refined(price, Math.max(safeNodes(aim), (int) (fit.nodes() * growth)), job);
    }

    /** A pass can lose nearly all of its patterns together, or spend its last nodes before it comes to a whole plane. */
    private boolean isWrecked(Candidate candidate, double aim) {
        return candidate.gates() < Math.min(kept.gates(), COLLAPSED * aim)
                || (cappedPasses > 0 && candidate.snr() < kept.snr() - STARVED_DECIBELS);
    }

    private void setPrice(double wanted) {
        price = Math.max(Approximation.LOSSLESS_PRICE, wanted);
    }
}
