package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.gatebeat.Gatebeat;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.Limits;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Names a sound, and which stretch of it to take. */
final class SoundOptions {
    @Parameters(
            arity = "0..1",
            paramLabel = "SOUND",
            description = "A WAV, AIFF, FLAC, MP3, Ogg Vorbis or .gates file.")
    @Nullable
    Path file;

    @Option(
            names = "--rate",
            order = 100,
            paramLabel = "HZ",
            converter = Numbers.Positive.class,
            description = "The clock of a machine. A recording is resampled to it.")
    @Nullable
    Double rate;

    @Option(
            names = "--start",
            order = 101,
            paramLabel = "SECONDS",
            converter = Numbers.NotNegative.class,
            description = "Skip this much.")
    double start;

    @Option(
            names = "--seconds",
            order = 102,
            paramLabel = "S",
            converter = Numbers.Positive.class,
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

    @Spec(Spec.Target.MIXEE)
    CommandSpec command;

    boolean isGiven() {
        return file != null;
    }

    /** The files that must not be overwritten. */
    List<Path> inputs() {
        return file == null ? List.of() : List.of(file);
    }

    /** What to call the sound in messages and pictures. */
    String name() {
        return String.valueOf(file);
    }

    /** The start of a default output name. */
    String stem() {
        return file == null ? "sound" : Outputs.stem(file);
    }

    /** The sound from {@code --start} on. */
    Sound open() {
        if (file == null) {
            throw new ParameterException(command.commandLine(), "Missing required parameter: 'SOUND'");
        }
        return fromStart(Gatebeat.open(file, rate == null ? OptionalDouble.empty() : OptionalDouble.of(rate)));
    }

    Sound fromStart(Sound sound) {
        Limits.within("--start, in seconds,", (long) Math.ceil(start), 0, Limits.RENDERED_SECONDS);
        return Sounds.skip(sound, Math.round(start * sound.format().rate()));
    }

    /** The length that the user asked for, in samples at {@code atRate}. */
    OptionalLong length(double atRate) {
        if (seconds != null && samples != null) {
            throw new ParameterException(command.commandLine(), "Give --seconds or --samples, not both.");
        }
        if (seconds != null) {
            return OptionalLong.of(Math.max(1, Math.round(seconds * atRate)));
        }
        return samples == null ? OptionalLong.empty() : OptionalLong.of(samples);
    }
}
