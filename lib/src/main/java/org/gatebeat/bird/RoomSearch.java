package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.audio.Mismatch;
import org.gatebeat.audio.SpectralLoss;
import org.gatebeat.evolve.Descent;
import org.gatebeat.job.Job;
import org.gatebeat.job.Workers;

/**
 * Finds the echoes that all syllables of a draft share. The loss's slopes, summed against the direct sound at every
 * delay, say where a new echo would gain most. Like a point, it stays only while it gains more than its numbers cost.
 */
final class RoomSearch {
    /**
     * There is at most one scattered echo of each of these spreads. It starts within its spread of the direct sound.
     */
    private static final List<Double> SPREADS = List.of(0.016, 0.04, 0.08, 0.16);

    /** A scattered echo fills silence, where a gain of 0 has no slope to follow. */
    private static final double FIRST_GAIN = 0.05;

    /** A fainter echo, at the floor of what is heard, would only be polishing a close fit. */
    private static final double FAINTEST = Call.FLOOR;

    private static final double LATEST_SINGLE_SECONDS = 0.2;

    /** New single echoes lie this far from each other and from the direct sound, or they would be much the same. */
    private static final double APART_SECONDS = 0.0005;

    private static final int NEW_SINGLES = 4;
    private static final int OLD_ONES_TRIED = 3;
    private static final Descent.Goal BRIEFLY = Descent.Goal.of(6);

    /** The most of a patch's numbers that its echoes may take. */
    private static final double MOST_SHARE = 0.25;

    /** Only samples of this many times the mean power are summed against the slopes, and at most so many of those. */
    private static final double LOUD = 2;

    private static final int MOST_LOUD_SAMPLES = 1 << 15;

    /** Summing against every delay takes about as long as this many scores. */
    private static final int SCORES_A_SURVEY = 3;

    /** A thread scores at least this many of the longest windows, since those on a border are counted twice. */
    private static final int LEAST_WINDOWS = 8;

    /** In samples scored, as {@link Workbench#work}. */
    long work;

    private final Draft draft;
    private final int mostParameters;
    private final double rate;
    private final Workers workers;

    /** Each part of the call has one of each. */
    private final List<SpectralLoss.Scorer> scorers;

    private final List<EchoKernel> kernels;
    private final float[] wet;
    private final float[] gradient;

    RoomSearch(Draft draft, int budget, Workers workers) {
        this.draft = draft;
        this.workers = workers;
        mostParameters = Math.min(2 * Reflection.MOST, (int) (MOST_SHARE * budget));
        rate = draft.call.rate;
        int parts = Math.clamp(draft.mix.length / (LEAST_WINDOWS * draft.loss.reach()), 1, workers.count());
        scorers = Stream.generate(draft.loss::scorer).limit(parts).toList();
        kernels = Stream.generate(EchoKernel::new).limit(parts).toList();
        wet = new float[draft.mix.length];
        gradient = new float[wet.length];
    }

    /** Adds scattered echoes and perhaps single ones, refines the gains of all, and drops those that do not pay. */
    void visit(boolean addsSingles, Job job) {
        List<Reflection> old = draft.room.echoes;
        double before = evaluate(old, true) + price(old);
        List<Reflection> echoes = new ArrayList<>(old);
        for (Reflection fresh : proposals(addsSingles)) {
            echoes.add(fresh);
            if (Reflection.parameters(echoes) > mostParameters) {
                echoes.removeLast();
            }
        }
        refine(echoes, job);
        echoes.removeIf(echo -> Math.abs(echo.gain()) < FAINTEST);
        double cost = evaluate(echoes, false) + price(echoes);
        RandomGenerator random = job.random(0);
        for (int index = echoes.size() - 1; index >= 0 && !job.isOver(); index--) {
            double delay = echoes.get(index).delay();
            if (old.stream().noneMatch(echo -> echo.delay() == delay) || random.nextInt(old.size()) < OLD_ONES_TRIED) {
                List<Reflection> fewer = Lists.without(echoes, index);
                double without = evaluate(fewer, false) + price(fewer);
                echoes = without < cost ? fewer : echoes;
                cost = Math.min(cost, without);
            }
        }
        if (cost < before) {
            draft.room = new Room(echoes, rate);
            draft.measure();
        }
    }

    private double price(List<Reflection> echoes) {
        return draft.prices.perNumber() * Reflection.parameters(echoes);
    }

    private List<Reflection> proposals(boolean withSingles) {
        float[] slopes = survey();
        List<Reflection> found = new ArrayList<>();
        for (double spread : SPREADS) {
            if (draft.room.echoes.stream().noneMatch(echo -> echo.spread() == spread)) {
                found.add(steepest(spread, spread / 4, spread, slopes));
            }
        }
        int apart = (int) Math.ceil(APART_SECONDS * rate);
        for (int count = 0; withSingles && count < NEW_SINGLES; count++) {
            Reflection single = steepest(0, APART_SECONDS, LATEST_SINGLE_SECONDS, slopes);
            found.add(single.withGain(0));
            int delay = (int) Math.round(single.delay() * rate);
            Arrays.fill(slopes, Math.max(0, delay - apart), delay + apart, 0);
        }
        return found;
    }

    /** For each delay in samples, about the loss's slope for the gain of an echo there. */
    private float[] survey() {
        float[] dry = draft.mix;
        double least = LOUD * Call.energy(dry) / dry.length;
        int[] loud = IntStream.range(0, dry.length)
                .filter(at -> dry[at] * dry[at] >= least)
                .toArray();
        int stride = Math.ceilDiv(loud.length, MOST_LOUD_SAMPLES);
        float[] slopes = new float[(int) (2 * SPREADS.getLast() * rate) + 2];
        if (loud.length > 0) {
            int[] places = IntStream.range(0, loud.length / stride)
                    .map(index -> loud[index * stride])
                    .toArray();
            float[] heights = new float[places.length];
            for (int index = 0; index < places.length; index++) {
                heights[index] = dry[places[index]];
            }
            workers.run(
                    kernels.size(),
                    (part, _) -> kernels.get(part)
                            .add(gradient, Span.of(gradient), places, heights, slopes, span(slopes, part)));
        }
        work += (long) SCORES_A_SURVEY * dry.length;
        return slopes;
    }

    /** The echo of this spread, between two delays, that the loss pulls on hardest. */
    private Reflection steepest(double spread, double from, double to, float[] slopes) {
        Span delays = new Span((int) Math.ceil(from * rate), (int) (to * rate));
        float[] pulls = new float[delays.to()];
        for (Reflection.Tap tap : new Reflection(0, 1, spread).taps()) {
            int shift = Room.frames(tap, rate);
            for (int delay = delays.from(); delay < delays.to(); delay++) {
                pulls[delay] -= (float) tap.gain() * slopes[delay + shift];
            }
        }
        int best = delays.from();
        for (int delay = best; delay < delays.to(); delay++) {
            best = Math.abs(pulls[delay]) > Math.abs(pulls[best]) ? delay : best;
        }
        return new Reflection(best / rate, Math.copySign(FIRST_GAIN, pulls[best]), spread);
    }

    /** Moves the gains downhill in place. */
    private void refine(List<Reflection> echoes, Job job) {
        double[] gains = echoes.stream().mapToDouble(Reflection::gain).toArray();
        double[] compliance = new double[gains.length];
        Arrays.fill(compliance, 1 / (draft.prices.sensitivity(draft.prices.meanPower()) * draft.prices.energy()));
        Descent.Objective objective = (tried, slopes) -> {
            setGains(echoes, tried);
            double loss = evaluate(echoes, true);
            workers.run(kernels.size(), (part, _) -> {
                for (int index = part; index < slopes.length; index += kernels.size()) {
                    slopes[index] = slope(echoes.get(index), kernels.get(part));
                }
            });
            return loss;
        };
        Descent.minimise(objective, gains, compliance, BRIEFLY, job);
        setGains(echoes, gains);
    }

    private static void setGains(List<Reflection> echoes, double[] gains) {
        for (int index = 0; index < gains.length; index++) {
            echoes.set(index, echoes.get(index).withGain(gains[index]));
        }
    }

    private double slope(Reflection echo, EchoKernel kernel) {
        double slope = 0;
        for (Reflection.Tap tap : echo.withGain(1).taps()) {
            slope += tap.gain() * kernel.dot(draft.mix, gradient, Room.frames(tap, rate));
        }
        return slope;
    }

    private double evaluate(List<Reflection> echoes, boolean withGradient) {
        work += withGradient ? wet.length : wet.length / 2;
        Room room = new Room(echoes, rate);
        Arrays.fill(wet, 0);
        workers.run(
                kernels.size(),
                (part, _) -> room.add(kernels.get(part), draft.mix, Span.of(wet), wet, span(wet, part)));
        Mismatch weights = draft.prices.weights();
        List<Mismatch> parts = workers.map(scorers.size(), part -> {
            Span own = span(wet, part);
            return scorers.get(part).mismatch(wet, own.from(), own.to(), weights, withGradient ? gradient : null);
        });
        return parts.stream().reduce(Mismatch.NONE, Mismatch::plus).weighed(weights);
    }

    private Span span(float[] whole, int part) {
        long length = whole.length;
        return new Span((int) (length * part / kernels.size()), (int) (length * (part + 1) / kernels.size()));
    }
}
