package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.gatebeat.audio.Mismatch;
import org.gatebeat.audio.SpectralLoss;
import org.gatebeat.evolve.Gene;
import org.gatebeat.evolve.GeneSearch;
import org.gatebeat.job.Job;

/**
 * Evolves one oscillator from random numbers, with no analysis: a duration, 20 points each of pitch and level, and 10
 * partials, which makes 91 real genes. One categorical gene says how many partials sound. Every candidate is brought to
 * the call's level before it is scored, so that being quiet gains nothing.
 */
final class Baseline {
    private static final int POINTS = 20;
    private static final int PARTIALS = 10;
    private static final double USUAL_EVALUATIONS = 6000;
    private static final double SHORTEST_SHARE = 0.05;

    private final Call call;
    private final int points;
    private final int partials;
    private final double energy;

    private Baseline(Call call, int budget) {
        this.call = call;
        // Besides its genes a file holds its header and the syllable's start.
        int room = budget - Patch.HEADER_NUMBERS - 2;
        partials = Math.min(PARTIALS, room / 9);
        points = Math.min(POINTS, (room - partials) / 4);
        energy = Prices.of(call, 0).energy() * call.rate;
    }

    static Patch search(Call call, SpectralLoss loss, FitOptions options, Job job, Consumer<Fit> watcher) {
        Baseline baseline = new Baseline(call, options.budget(call.seconds()));

        AtomicLong evaluations = new AtomicLong();
        GeneSearch search = new GeneSearch(baseline.genes(), () -> baseline.fitness(loss, evaluations));
        double[] least = {Double.POSITIVE_INFINITY};
        Consumer<GeneSearch.Scored> note = best -> watcher.accept(new Fit(
                baseline.patch(best.genes()), Mismatch.NONE, List.of(new Fit.Step(evaluations.get(), best.loss()))));
        GeneSearch.Scored found = search.run(job, "evolving", (long) (options.effort() * USUAL_EVALUATIONS), best -> {
            if (best.loss() < least[0]) {
                least[0] = best.loss();
                note.accept(best);
            }
            return false;
        });
        note.accept(found);
        return baseline.patch(found.genes());
    }

    private List<Gene> genes() {
        List<Gene> genes = new ArrayList<>(List.of(new Gene.Choice(partials), new Gene.Real(SHORTEST_SHARE, 1)));
        genes.addAll(Collections.nCopies(4 * points + partials, new Gene.Real(0, 1)));
        return genes;
    }

    private ToDoubleFunction<double[]> fitness(SpectralLoss loss, AtomicLong evaluations) {
        SpectralLoss.Scorer scorer = loss.scorer();
        Synth synth = new Synth(call.rate);
        float[] samples = new float[call.samples.length];
        return genes -> {
            evaluations.incrementAndGet();
            Syllable syllable = syllable(genes);
            Arrays.fill(samples, 0);
            synth.mix(syllable, syllable.takes(), 1, samples);
            float gain = (float) Math.sqrt(energy / (Call.energy(samples) + 1e-12));
            for (int index = 0; index < samples.length; index++) {
                samples[index] *= gain;
            }
            return scorer.distance(samples);
        };
    }

    private Patch patch(double[] genes) {
        return new Patch(call.seconds(), List.of(syllable(genes)));
    }

    private Syllable syllable(double[] genes) {
        double seconds = genes[1] * call.seconds();
        double range = Synth.FADE_FROM * call.rate / Call.LOWEST_HZ;
        Envelope pitch = envelope(genes, 2, seconds, gene -> Call.LOWEST_HZ * StrictMath.pow(range, gene));
        Envelope level = envelope(genes, 2 + 2 * points, seconds, gene -> gene * gene);
        List<Envelope> weights = IntStream.rangeClosed(0, (int) genes[0])
                .mapToObj(index -> Envelope.constant(genes[2 + 4 * points + index]))
                .toList();
        return Numbers.inOrder(Syllable.of(0, seconds, Voice.plain(pitch, level, weights)));
    }

    /** Each point's time lies in its own share of the syllable. */
    private Envelope envelope(double[] genes, int first, double seconds, DoubleUnaryOperator value) {
        double[] pairs = new double[2 * points];
        for (int point = 0; point < points; point++) {
            pairs[2 * point] = seconds * (point + genes[first + 2 * point]) / points;
            pairs[2 * point + 1] = value.applyAsDouble(genes[first + 2 * point + 1]);
        }
        return Envelope.through(pairs);
    }
}
