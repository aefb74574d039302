package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;
import org.gatebeat.audio.Mismatch;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.Spectra;
import org.gatebeat.audio.SpectralLoss;
import org.gatebeat.job.BadInputException;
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

    /** Of a number, over one share of the budget. It rises if the first tracks take too many. */
    private static final double FIRST_PRICE = 0.2;

    private static final double LAST_SCHEDULE_FROM = 0.9;
    private static final int ENDLESS_SECONDS = 3;
    private static final int BYTES_A_SAMPLE = 120;
    private static final int BYTES_A_SAMPLE_AND_THREAD = 60;

    private final Call call;
    private final FitOptions options;
    private final List<Fit.Step> history = new ArrayList<>();

    private Fitting(Call call, FitOptions options) {
        this.call = call;
        this.options = options;
    }

    /** At most {@code seconds} of a sound, which may be infinite, from {@code start} on. One with no end gives three. */
    public static Sound stretch(Sound sound, double start, double seconds) {
        if (!(start >= 0 && start <= Limits.RENDERED_SECONDS && seconds > 0)) {
            throw new BadInputException(
                    "A stretch of %s seconds from second %s is no part of a sound. Check both.", seconds, start);
        }
        double rate = sound.format().rate();
        double length = sound.isEndless() && Double.isInfinite(seconds) ? ENDLESS_SECONDS : seconds;
        return Sounds.take(Sounds.skip(sound, Math.round(start * rate)), Math.round(length * rate));
    }

    /** Fits all of {@code target}. Once {@code job} is cancelled, it returns the best so far. */
    public static Fit fit(Sound target, FitOptions options, Job job) {
        if (options.loss() == Loss.ENVELOPE) {
            throw new BadInputException(
                    "The envelope loss compares two patches, and this is not one. Give a .bird file, or choose another loss.");
        }
        Call call = Call.of(target);
        Limits.requireHeap(
                "Fitting the call",
                call.samples.length * (BYTES_A_SAMPLE + (long) BYTES_A_SAMPLE_AND_THREAD * job.threads()));
        Fitting fitting = new Fitting(call, options);
        Patch found = options.start() == FitOptions.Start.RANDOM
                ? Baseline.search(call.narrowed(), options, job, fitting::note)
                : fitting.evolve(job);
        SpectralLoss.Scorer judge = Loss.SPECTRAL.against(call, Spectra.OVERLAP).scorer();
        // The level is set last, so that no loss can leave it wrong.
        double energy = judge.mismatch(found.tidied().samples()).energy();
        Patch patch = found.tidied()
                .louder(call.peak / Math.sqrt(Math.max(energy, 1e-6)))
                .tidied();
        return new Fit(patch, judge.mismatch(patch.louder(1 / call.peak).samples()), fitting.history);
    }

    /** Searches for {@code target}'s own numbers under the envelope loss, or else fits its sound. */
    public static Fit fit(Patch target, FitOptions options, Job job) {
        return options.loss() == Loss.ENVELOPE ? Recovery.of(target, options, job) : fit(target.sound(), options, job);
    }

    private Patch evolve(Job job) {
        int budget = options.budget(call.seconds());
        double work = options.effort() * WORK_A_NUMBER * Math.min(budget, FitOptions.DEFAULT.budget(call.seconds()));
        try (Workers workers = new Workers(job.threads())) {
            Call narrow = call.narrowed();
            Draft rough = new Draft(
                    narrow, options.loss().against(narrow, 2), Segments.of(narrow), FIRST_PRICE / budget, job);
            Analysis.fill(rough, budget, workers, job.share(0.5));
            note(rough, 0);
            new Evolution(rough, budget, workers, () -> note(rough, 0))
                    .run(
                            "evolving",
                            0,
                            (long) (ROUGH_SHARE * work),
                            job.chunk(0).share(ROUGH_SHARE));
            if (job.isOver()) {
                return new Patch(call.seconds(), rough.syllables());
            }
            SpectralLoss loss = options.loss().against(call, Spectra.OVERLAP);
            Draft fine = new Draft(call, loss, rough.syllables(), rough.prices.perNumber(), job);
            new Evolution(fine, budget, workers, () -> note(fine, rough.evaluations()))
                    .run("refining", LAST_SCHEDULE_FROM, (long) ((1 - ROUGH_SHARE) * work / 2), job.chunk(1));
            note(fine, rough.evaluations());
            return new Patch(call.seconds(), fine.syllables());
        }
    }

    private void note(Draft draft, long earlier) {
        // The level is set last, so its part of the distance is left out.
        Mismatch level = new Mismatch(draft.mismatch.magnitude(), draft.mismatch.decibels(), 0, 1);
        Fit.Step step = new Fit.Step(earlier + draft.evaluations(), draft.loss.distance(level));
        note(new Fit(new Patch(call.seconds(), draft.syllables()), draft.mismatch, List.of(step)));
    }

    private void note(Fit latest) {
        history.add(latest.last());
        options.watcher().accept(new Fit(latest.patch().louder(call.peak).tidied(), latest.mismatch(), history));
    }
}
