package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.PrimitiveIterator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.gatebeat.audio.Mismatch;
import org.gatebeat.audio.SpectralLoss;
import org.gatebeat.evolve.Gene;
import org.gatebeat.evolve.GeneSearch;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;

/**
 * Finds a patch again from random numbers, by the distance between envelopes. The search is told the patch's shape: how
 * many syllables, voices, partials and points it has. The distance is a sum, so each envelope, and each number that is
 * in none, evolves apart, and only what changed is scored.
 */
final class Recovery {
    private static final double ENOUGH = 1e-12;
    private static final int EVALUATIONS_A_GENE = 2000;

    /** Each pass starts anew on what is not yet found, with twice the evaluations. */
    private static final int PASSES = 5;

    /** A number that is smaller than this counts as if it were this large. */
    private static final double LEAST_UNIT = 0.01;

    /** An envelope or a lone number, with the best genes so far. */
    private static final class Piece {
        final List<Gene> genes;
        final ToDoubleFunction<double[]> distance;
        /** The numbers that genes stand for: a lone one, or the time and the value of each point. */
        final UnaryOperator<double[]> numbers;

        double[] best = {};
        double loss = Double.POSITIVE_INFINITY;
        long evaluations;

        Piece(List<Gene> genes, ToDoubleFunction<double[]> distance, UnaryOperator<double[]> numbers) {
            this.genes = genes;
            this.distance = distance;
            this.numbers = numbers;
        }

        void search(long budget, Job job) {
            GeneSearch search = new GeneSearch(genes, () -> tried -> {
                evaluations++;
                return distance.applyAsDouble(tried);
            });
            // Counted in steps even in a timed job, or one hard piece would take all the time.
            Job steps = Job.seeded(job.seed()).withThreads(1);
            GeneSearch.Scored found = search.run(steps, "", budget, best -> best.loss() <= ENOUGH || job.isOver());
            if (found.loss() < loss) {
                loss = found.loss();
                best = found.genes();
            }
        }
    }

    private final Patch target;

    /** In the order of {@link Numbers}, and then the numbers of the echoes. */
    private final List<Piece> pieces = new ArrayList<>();

    private Recovery(Patch target) {
        this.target = target;
        for (Syllable syllable : target.syllables()) {
            Numbers.walk(syllable, (role, owner, index, value) -> {
                if (!(owner instanceof Envelope envelope)
                        || (envelope.size() == 1 && role != Role.TIME && role != Role.LEVEL)) {
                    add(value, role.least, role.isTime() ? target.seconds() : role.most);
                } else if (index == 1) {
                    add(envelope, syllable.seconds(), role);
                }
                return value;
            });
        }
        for (Reflection echo : target.echoes()) {
            add(echo.delay(), 0, Reflection.LONGEST_SECONDS);
            add(echo.gain(), -Reflection.LOUDEST, Reflection.LOUDEST);
            add(echo.spread(), 0, echo.spread() > 0 ? Reflection.LONGEST_SECONDS : 0);
        }
    }

    static Fit of(Patch wanted, FitOptions options, Job job) {
        Patch target = wanted.tidied();
        double peak = target.audiblePeak();
        if (options.parameters().orElse(Integer.MAX_VALUE) < target.parameters()) {
            throw new BadInputException(
                    "The patch has %d numbers, and the envelope loss looks for every one. Allow that many, or choose another loss.",
                    target.parameters());
        }
        float[] sound = Call.of(target.sound()).samples;
        Recovery recovery = new Recovery(target);
        List<Fit.Step> history = new ArrayList<>();
        try (Workers workers = new Workers(job.threads())) {
            // The first pass is a mere draw, from which the curve starts and which even a cancelled job has.
            for (int pass = 0; pass <= PASSES && (pass == 0 || !job.isOver()); pass++) {
                long budget = pass == 0 ? 1 : (long) (options.effort() * EVALUATIONS_A_GENE) << (pass - 1);
                Job own = job.chunk(pass);
                workers.run(recovery.pieces.size(), (index, _) -> {
                    Piece piece = recovery.pieces.get(index);
                    if (piece.best.length == 0 || (piece.loss > ENOUGH && !job.isOver())) {
                        piece.search(budget * piece.genes.size(), own.chunk(index));
                    }
                });
                Fit.Step step = recovery.step();
                history.add(step);
                options.watcher().accept(new Fit(recovery.patch(), Mismatch.NONE, history));
                String best = String.format(Locale.ROOT, "distance %.3g", step.loss());
                job.report(new Progress("evolving", (double) pass / PASSES, step.evaluations(), "evaluations", best));
            }
        }
        Patch found = recovery.patch();
        float[] samples = found.louder(1 / peak).samples();
        return new Fit(
                found, SpectralLoss.multiScale(sound, Patch.RATE).scorer().mismatch(samples), history);
    }

    private void add(Envelope envelope, double seconds, Role role) {
        Knots knots = new Knots(envelope, seconds, role == Role.LEVEL);
        pieces.add(new Piece(
                Collections.nCopies(envelope.size(), new Gene.Real(0, seconds)),
                genes -> knots.through(genes).distance(),
                genes -> knots.through(genes).envelope().pairs()));
    }

    private void add(double value, double least, double most) {
        double unit = Math.max(LEAST_UNIT, Math.abs(value));
        pieces.add(new Piece(
                List.of(new Gene.Real(least, most)),
                genes -> {
                    double miss = Math.abs(genes[0] - value) / unit;
                    // Bounded, like the distance of an envelope.
                    return miss * miss / ((1 + miss) * (1 + miss));
                },
                genes -> genes));
    }

    /** The root of the mean squared distance. */
    private Fit.Step step() {
        return new Fit.Step(
                pieces.stream().mapToLong(piece -> piece.evaluations).sum(),
                Math.sqrt(pieces.stream()
                        .mapToDouble(piece -> piece.loss)
                        .average()
                        .orElseThrow()));
    }

    private Patch patch() {
        PrimitiveIterator.OfDouble found = pieces.stream()
                .flatMapToDouble(piece -> Arrays.stream(piece.numbers.apply(piece.best)))
                .iterator();
        List<Syllable> syllables = new ArrayList<>();
        for (Syllable shape : target.syllables()) {
            syllables.add(Numbers.map(shape, (role, _) -> role.clamp(found.nextDouble())));
        }
        List<Reflection> echoes = new ArrayList<>();
        while (found.hasNext()) {
            echoes.add(new Reflection(found.nextDouble(), found.nextDouble(), found.nextDouble()));
        }
        return new Patch(target.seconds(), syllables, echoes).tidied();
    }
}
