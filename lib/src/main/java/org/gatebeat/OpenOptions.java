package org.gatebeat;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.bird.Patch;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;

/**
 * How a {@link Source} becomes a sound.
 *
 * @param rate the clock of a machine, or the rate of what is synthesised; a recording is resampled to it
 * @param seed for whatever the sound draws at random
 * @param mode of a bytebeat, in place of its own
 * @param subtune of a SID file, from 1
 * @param performance of a bird patch
 */
public record OpenOptions(
        OptionalDouble rate, long seed, Optional<Mode> mode, OptionalInt subtune, Performance performance) {
    /** Plays the source as it is. */
    public static final OpenOptions PLAIN =
            new OpenOptions(OptionalDouble.empty(), 1, Optional.empty(), OptionalInt.empty(), Performance.PLAIN);

    /**
     * How a bird patch departs from what is written.
     *
     * @param transpose the semitones that are added
     * @param stretch how many times longer it lasts
     * @param vary how far it strays at random, from 0 to 1
     */
    public record Performance(double transpose, double stretch, double vary) {
        static final Performance PLAIN = new Performance(0, 1, 0);
    }

    /** An option that only some kinds of sound take. */
    enum Setting {
        MODE("--mode is for bytebeats, whose files end in .js"),
        SUBTUNE("--subtune is for SID files"),
        PERFORMANCE("--transpose, --stretch and --vary are for bird patches");

        private final String use;

        Setting(String use) {
            this.use = use;
        }
    }

    public OpenOptions withRate(double hertz) {
        return new OpenOptions(OptionalDouble.of(hertz), seed, mode, subtune, performance);
    }

    public OpenOptions withSeed(long other) {
        return new OpenOptions(rate, other, mode, subtune, performance);
    }

    public OpenOptions withMode(Mode other) {
        return new OpenOptions(rate, seed, Optional.of(other), subtune, performance);
    }

    public OpenOptions withSubtune(int number) {
        return new OpenOptions(rate, seed, mode, OptionalInt.of(number), performance);
    }

    public OpenOptions withPerformance(Performance other) {
        return new OpenOptions(rate, seed, mode, subtune, other);
    }

    /** Refuses any setting but these, for the sound called {@code name}. */
    void requireOnly(Set<Setting> taken, String name) {
        for (Setting setting : Setting.values()) {
            if (has(setting) && !taken.contains(setting)) {
                throw new BadInputException("%s: %s. Leave that out.", name, setting.use);
            }
        }
    }

    Song applyTo(Song song) {
        return new Song(song.code(), mode.orElse(song.mode()), rate.orElse(song.rate()));
    }

    Patch applyTo(Patch patch) {
        return patch.performed(performance.transpose(), performance.stretch(), performance.vary(), seed);
    }

    /** For a sound that has no clock to set. */
    Sound resample(Sound sound) {
        return Sounds.resample(sound, rate.orElse(sound.format().rate()));
    }

    private boolean has(Setting setting) {
        return switch (setting) {
            case MODE -> mode.isPresent();
            case SUBTUNE -> subtune.isPresent();
            case PERFORMANCE -> !performance.equals(Performance.PLAIN);
        };
    }
}
