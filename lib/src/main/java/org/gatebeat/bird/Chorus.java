package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;

/**
 * A stereo soundscape of birds, each with a perch, a voice and a pace of its own. No call is sung twice the same way.
 * A bird that is further off is quieter, duller, and has more echo.
 *
 * <pre>{@code
 * AudioFiles.write(Chorus.of(Aviary.all(), 8, 7).lasting(60), Path.of("dawn.flac"));
 * }</pre>
 */
public final class Chorus implements Sound {
    private static final int USUAL_BIRDS = 8;

    private static final double NEAREST_METRES = 6;
    private static final double FURTHEST_METRES = 70;

    /** The peak of a call from the nearest perch, and that which all birds at once would have if their powers added. */
    private static final double NEAREST_PEAK = 0.5;

    private static final double CROWD_PEAK = 0.7;

    /** Peaks above this are rounded off, so that none passes full scale. */
    private static final double KNEE = 0.8;

    /**
     * Air and leaves halve the power at this frequency over one metre, and at one lower by the root of the distance.
     */
    private static final double DULLING_HZ = 40_000;

    private static final double SECONDS_BETWEEN_EARS = 0.0006;
    private static final int ECHOES = 24;
    private static final double ECHO_SECONDS = 0.5;
    private static final double VARIATION = 0.25;
    private static final double FADE_SECONDS = 0.25;
    private static final long ENDLESS = Long.MAX_VALUE;

    private final List<Patch> patches;
    private final int birds;
    private final long seed;
    private final long frames;

    private Chorus(List<Patch> patches, int birds, long seed, long frames) {
        this.patches = patches;
        this.birds = birds;
        this.seed = seed;
        this.frames = frames;
    }

    /** An endless chorus of this many birds, which take the patches in turn. */
    public static Chorus of(List<Patch> patches, int birds, long seed) {
        Limits.within("The number of birds", birds, 1, Limits.CHORUS_BIRDS);
        if (patches.isEmpty()) {
            throw new BadInputException("A chorus needs a patch. Choose one or more.");
        }
        List<Patch> alone = new ArrayList<>();
        for (Patch patch : patches) {
            Limits.within("A call's length in seconds", (long) patch.seconds(), 0, Limits.FITTED_SECONDS);
            // Each perch has echoes of its own.
            Patch dry = patch.echoing(List.of());
            alone.add(dry.louder(1 / dry.audiblePeak()));
        }
        return new Chorus(List.copyOf(alone), birds, seed, ENDLESS);
    }

    /** Eight, or one for each patch if that is more. */
    public static int usualBirds(int patches) {
        return Math.clamp(patches, USUAL_BIRDS, Limits.CHORUS_BIRDS);
    }

    /** Its start, which fades out at the end. */
    public Chorus lasting(double seconds) {
        Limits.within("The length in seconds", (long) Math.ceil(seconds), 1, Limits.RENDERED_SECONDS);
        return new Chorus(patches, birds, seed, Math.max(1, Math.round(seconds * Patch.RATE)));
    }

    @Override
    public SoundFormat format() {
        return new SoundFormat(Patch.RATE, 2, SoundFormat.FLOAT);
    }

    @Override
    public boolean isEndless() {
        return frames == ENDLESS;
    }

    @Override
    public SoundReader open() {
        Job job = Job.seeded(seed);
        int first = job.random(-1).nextInt(patches.size());
        List<Singer> singers = new ArrayList<>();
        for (int index = 0; index < birds; index++) {
            singers.add(new Singer(patches.get((first + index) % patches.size()), index, job.random(index)));
        }
        double crowd = Math.sqrt(singers.stream()
                .mapToDouble(singer -> singer.gain * singer.gain)
                .sum());
        double master = Math.min(1, CROWD_PEAK / crowd);
        Mixdown mix = new Mixdown(2, frames) {
            @Override
            void addClipsBefore(long end) {
                // In order of time, so that the sums do not depend on the size of the blocks.
                for (Singer next = earliest(singers); next.frame < end; next = earliest(singers)) {
                    next.sing(this, master);
                }
            }
        };
        long[] position = {0};
        double fade = Math.min(FADE_SECONDS * Patch.RATE, frames / 4.0);
        return (block, wanted) -> {
            int count = mix.read(block, wanted);
            for (int index = 0; index < 2 * count; index++) {
                block[index] = (float) (rounded(block[index]) * Math.min(1, (frames - position[0] - index / 2) / fade));
            }
            position[0] += count;
            return count;
        };
    }

    private static Singer earliest(List<Singer> singers) {
        return singers.stream()
                .reduce((one, other) -> other.frame < one.frame ? other : one)
                .orElseThrow();
    }

    private static double rounded(double sample) {
        double excess = Math.abs(sample) - KNEE;
        return excess <= 0 ? sample : Math.copySign(KNEE + excess / (1 + excess / (1 - KNEE)), sample);
    }

    private final class Singer {
        private final RandomGenerator random;
        private final Patch patch;
        private final double metres;
        private final double gain;
        /** From -1 on the left to 1 on the right. */
        private final double side;

        private final double restSeconds;
        /** When it next sings. */
        private long frame;

        Singer(Patch species, int index, RandomGenerator random) {
            this.random = random;
            patch = species.transposed(random.nextDouble(-1.5, 1.5));
            // Each has its own band of distance, so that there are always near ones and far ones.
            double depth = (index + random.nextDouble() * Math.min(1, birds / 4.0)) / birds;
            metres = NEAREST_METRES * StrictMath.pow(FURTHEST_METRES / NEAREST_METRES, depth);
            gain = NEAREST_PEAK * NEAREST_METRES / metres;
            side = (index % 2 == 0 ? 1 : -1) * random.nextDouble(0.1, 0.9);
            restSeconds = random.nextDouble(1.5, 4) + patch.seconds();
            frame = (long) (random.nextDouble() * (index == 0 ? 0.2 : restSeconds) * Patch.RATE);
        }

        void sing(Mixdown mix, double master) {
            Patch call = Variation.of(patch, VARIATION, random);
            float[] samples = call.samples();
            double follow = 1 - StrictMath.exp(-2 * Math.PI * DULLING_HZ / Math.sqrt(metres) / Patch.RATE);
            for (int index = 1; index < samples.length; index++) {
                double next = samples[index - 1] + follow * (samples[index] - samples[index - 1]);
                samples[index] = Math.abs(next) < 1e-20 ? 0 : (float) next;
            }
            double level = master * gain * random.nextDouble(0.7, 1);
            double echo = level * Math.sqrt(metres / FURTHEST_METRES / ECHOES);
            for (int channel = 0; channel < 2; channel++) {
                double towards = channel == 0 ? -side : side;
                long late = Math.round(Math.max(0, -towards) * SECONDS_BETWEEN_EARS * Patch.RATE);
                mix.add(samples, samples.length, frame + late, channel, (float) (level * Math.sqrt((1 + towards) / 2)));
                for (int count = 0; count < ECHOES; count++) {
                    double share = random.nextDouble(0.03, 1);
                    long delay = (long) (share * share * ECHO_SECONDS * Patch.RATE);
                    mix.add(samples, samples.length, frame + delay, channel, (float) (echo * (1 - share)));
                }
            }
            double rest = restSeconds * (0.3 + 0.7 * random.nextExponential());
            frame += samples.length + (long) (rest * Patch.RATE);
        }
    }
}
