package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;
import org.gatebeat.audio.Mismatch;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.Spectra;
import org.gatebeat.audio.SpectralLoss;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Budget;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Workers;

/**
 * Fits a patch to a recorded call.
 *
 * <pre>{@code
 * Fit fit = Fitting.fit(AudioFiles.open(Path.of("robin.ogg")), FitOptions.DEFAULT, Job.seeded(1).withSeconds(10));
 * BirdFile.write(fit.patch(), Path.of("robin.bird"));
 * }</pre>
 */
public final class Fitting {
    /** The usual work, in samples scored, for each number of the budget: a few seconds in all. */
    private static final double WORK_A_NUMBER = 750_000;

    /** Most of the search is at a lower rate, in windows that overlap by half. The rest sees what that hid. */
    private static final double ROUGH_SHARE = 0.8;

    private static final int ROUGH_OVERLAP = 2;

    /** The most of the time in which other ways of tracking are tried. */
    private static final double ANALYSIS_SHARE = 0.5;

    /** Of a number, over one share of the budget. It rises if the first tracks take too many. */
    private static final double FIRST_PRICE = 0.2;

    private static final double LAST_SCHEDULE_FROM = 0.9;
    /** A patch with less of the call's energy than this is raised only as if it had this much. */
    private static final double LEAST_ENERGY = 1e-6;

    private static final int ENDLESS_SECONDS = 3;
    private static final int BYTES_A_SAMPLE = 150;
    private static final int BYTES_A_SAMPLE_AND_THREAD = 60;

    private final Call call;
    private final FitOptions options;
    private final Workers workers;
    private final List<Fit.Step> history = new ArrayList<>();

    /** Whether time ran out before every syllable was sketched. */
    private boolean lacksSyllables;

    private Fitting(Call call, FitOptions options, Workers workers) {
        this.call = call;
        this.options = options;
        this.workers = workers;
    }

    /**
     * At most {@code seconds} of a sound, which may be infinite, from {@code start} on. One with no end gives three.
     */
    public static Sound stretch(Sound sound, double start, double seconds) {
        if (!(start >= 0 && start <= Limits.RENDERED_SECONDS && seconds > 0)) {
            throw new BadInputException(
                    "A stretch of %s seconds from second %s is no part of a sound. Check both.", seconds, start);
        }
        double rate = sound.format().rate();
        double length = sound.isEndless() && Double.isInfinite(seconds) ? ENDLESS_SECONDS : seconds;
        return Sounds.take(Sounds.skip(sound, Math.round(start * rate)), Math.round(length * rate));
    }

    /** Fits all of {@code target}. Once {@code job} is cancelled or out of time, it returns the best so far. */
    public static Fit fit(Sound target, FitOptions options, Job job) {
        if (options.loss() == Loss.ENVELOPE) {
            throw new BadInputException(
                    "The envelope loss compares two patches, and this is not one. Give a .bird file, or choose another loss.");
        }
        Budget time = job.budget(1);
        Call call = Call.of(target);
        Limits.requireHeap(
                "Fitting the call",
                call.samples.length * (BYTES_A_SAMPLE + (long) BYTES_A_SAMPLE_AND_THREAD * job.threads()));
        try (Workers workers = new Workers(job.threads())) {
            return new Fitting(call, options, workers).run(job, time);
        }
    }

    /** Searches for {@code target}'s own numbers under the envelope loss, or else fits its sound. */
    public static Fit fit(Patch target, FitOptions options, Job job) {
        return options.loss() == Loss.ENVELOPE ? Recovery.of(target, options, job) : fit(target.sound(), options, job);
    }

    private Fit run(Job job, Budget time) {
        Call narrow = call.narrowed();
        // Both are prepared first, so that little is left to do once the time is up.
        List<SpectralLoss> losses = workers.map(
                2,
                index -> index == 0
                        ? Loss.SPECTRAL.against(call, Spectra.OVERLAP)
                        : options.loss().against(narrow, ROUGH_OVERLAP));
        SpectralLoss spectral = losses.getFirst();
        // Scoring and saving the result take about as long as all that did. They may have up to half of what is left.
        double prepared = time.spent(0);
        Job search = job.share(prepared < 1.0 / 3 ? 1 - prepared / (1 - prepared) : 0.5);
        Patch found = options.start() == FitOptions.Start.RANDOM
                ? Baseline.search(narrow, losses.getLast(), options, search, this::note)
                : refine(evolve(narrow, losses.getLast(), search, job), spectral, search);
        // The level is set last, so that no loss can leave it wrong. A part is not raised to the level of the whole.
        SpectralLoss.Scorer judge = spectral.scorer();
        Patch tidy = found.tidied();
        double energy =
                lacksSyllables ? 1 : Math.max(judge.mismatch(tidy.samples()).energy(), LEAST_ENERGY);
        Patch patch = tidy.louder(call.peak / Math.sqrt(energy)).tidied();
        return new Fit(patch, judge.mismatch(patch.louder(1 / call.peak).samples()), history);
    }

    /** The first sketch matters too much to leave time over, and so may go on until {@code whole} ends. */
    private Draft evolve(Call narrow, SpectralLoss loss, Job job, Job whole) {
        Draft rough = new Draft(narrow, loss, new Patch(0, Segments.of(narrow)), FIRST_PRICE / budget(), job);
        Analysis.fill(rough, budget(), workers, whole, job.share(ANALYSIS_SHARE));
        lacksSyllables = rough.syllables().stream().anyMatch(Syllable::isEmpty);
        note(rough, 0);
        new Evolution(rough, budget(), workers, () -> note(rough, 0))
                .run("evolving", 0, (long) (ROUGH_SHARE * work()), job.chunk(0).share(ROUGH_SHARE));
        return rough;
    }

    private Patch refine(Draft rough, SpectralLoss spectral, Job job) {
        // Resampling may have left the narrow call a little longer or shorter.
        Patch first = new Patch(call.seconds(), rough.syllables(), rough.room.echoes);
        if (job.isOver()) {
            return first;
        }
        SpectralLoss loss =
                options.loss() == Loss.SPECTRAL ? spectral : options.loss().against(call, Spectra.OVERLAP);
        Draft fine = new Draft(call, loss, first, rough.prices.perNumber(), job);
        fine.measure();
        // With twice the overlap, each sample takes twice as long.
        long work = (long) ((1 - ROUGH_SHARE) * work() * ROUGH_OVERLAP / Spectra.OVERLAP);
        new Evolution(fine, budget(), workers, () -> note(fine, rough.evaluations()))
                .run("refining", LAST_SCHEDULE_FROM, work, job.chunk(1));
        note(fine, rough.evaluations());
        return fine.patch();
    }

    private int budget() {
        return options.budget(call.seconds());
    }

    private double work() {
        return options.effort() * WORK_A_NUMBER * Math.min(budget(), FitOptions.DEFAULT.budget(call.seconds()));
    }

    private void note(Draft draft, long earlier) {
        // The level is set last, so its part of the distance is left out.
        Mismatch level = new Mismatch(draft.mismatch.magnitude(), draft.mismatch.decibels(), 0, 1);
        Fit.Step step = new Fit.Step(earlier + draft.evaluations(), draft.loss.distance(level));
        note(new Fit(draft.patch(), draft.mismatch, List.of(step)));
    }

    private void note(Fit latest) {
        history.add(latest.last());
        options.watcher().accept(new Fit(latest.patch().louder(call.peak).tidied(), latest.mismatch(), history));
    }
}
