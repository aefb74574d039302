package org.gatebeat.cli;

import java.util.OptionalLong;
import org.gatebeat.OpenOptions;
import org.gatebeat.Source;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Names a sound, how to play it, and which stretch of it to take. */
class SoundOptions extends SourceOptions {
    @Option(
            names = "--start",
            order = 101,
            paramLabel = "SECONDS",
            converter = Numbers.Moment.class,
            description = "Skip this much.")
    double start;

    @Option(
            names = "--seconds",
            order = 102,
            paramLabel = "SECONDS",
            converter = Numbers.Duration.class,
            description = "Take at most this long.")
    @Nullable
    Double seconds;

    @Option(
            names = "--samples",
            order = 103,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Take at most this many samples.")
    @Nullable
    Integer samples;

    @Mixin
    SubtuneOption subtune;

    @Option(
            names = "--transpose",
            order = 111,
            paramLabel = "SEMITONES",
            converter = Numbers.Any.class,
            description = "Of a bird patch: raise it this much.")
    double transpose;

    @Option(
            names = "--stretch",
            order = 112,
            paramLabel = "TIMES",
            converter = Numbers.Positive.class,
            description = "Of a bird patch: make it this many times longer.")
    double stretch = 1;

    @Option(
            names = "--vary",
            order = 113,
            paramLabel = "SHARE",
            converter = Numbers.Share.class,
            description = "Of a bird patch: stray this far from it, by --seed.")
    double vary;

    /** The sound from {@code --start} on. The job's seed is for {@code --vary} and a bytebeat's {@code random}. */
    final Sound open(Source source, Job job) {
        return fromStart(source.open(optionsFor(source).withSeed(job.seed())), job);
    }

    /** A machine is played up to {@code --start}, which can take long, so the job shows that and can end it. */
    final Sound fromStart(Sound whole, Job job) {
        BadUsage.notBoth("--seconds", seconds, "--samples", samples);
        Limits.within("--start, in seconds,", (long) Math.ceil(start), 0, Limits.RENDERED_SECONDS);

        long skipped = Math.round(start * whole.format().rate());
        Job skipping = job.withListener(progress -> {
            if (progress.count() < skipped) {
                job.report(progress);
            }
        });
        return skipped == 0 ? whole : Sounds.skip(Sounds.watched(whole, skipped, "skipping", skipping), skipped);
    }

    /** The length that the user asked for, in samples at {@code atRate}. */
    final OptionalLong length(double atRate) {
        if (seconds != null) {
            return OptionalLong.of(Math.max(1, Math.round(seconds * atRate)));
        }
        return samples == null ? OptionalLong.empty() : OptionalLong.of(samples);
    }

    @Override
    final OpenOptions asked() {
        OpenOptions options = super.asked().withPerformance(new OpenOptions.Performance(transpose, stretch, vary));
        return subtune.number == null ? options : options.withSubtune(subtune.number);
    }
}
