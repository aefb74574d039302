package org.gatebeat.audio;

import java.util.Arrays;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;

/**
 * Cuts, mixes, resamples and collects sounds. Those that return a {@link Sound} do their work only as it is read.
 *
 * <pre>{@code
 * Sound telephone = Sounds.resample(Sounds.mono(AudioFiles.open(file)), 8000);
 * ByteSound firstSecond = Sounds.toBytes(Sounds.take(telephone, 8000), 8000);
 * }</pre>
 */
public final class Sounds {
    private Sounds() {}

    /** The first {@code frames} frames, or all of a shorter sound. */
    public static Sound take(Sound sound, long frames) {
        requireCount(frames);
        return new Derived(sound, sound.format(), false, input -> new SoundReader() {
            private long left = frames;

            @Override
            public int read(float[] block, int wanted) {
                int count = left == 0 ? 0 : input.read(block, (int) Math.min(wanted, left));
                left -= count;
                return count;
            }
        });
    }

    /** What follows the first {@code frames} frames. */
    public static Sound skip(Sound sound, long frames) {
        requireCount(frames);
        return new Derived(sound, sound.format(), sound.isEndless(), input -> new SoundReader() {
            private final float[] discarded =
                    new float[Blocks.FRAMES * sound.format().channels()];
            private long left = frames;

            @Override
            public int read(float[] block, int wanted) {
                while (left > 0) {
                    int count = input.read(discarded, (int) Math.min(Blocks.FRAMES, left));
                    left = count == 0 ? 0 : left - count;
                }
                return input.read(block, wanted);
            }
        });
    }

    /** The mean of the channels. */
    public static Sound mono(Sound sound) {
        int channels = sound.format().channels();
        if (channels == 1) {
            return sound;
        }
        SoundFormat format = new SoundFormat(sound.format().rate(), 1, SoundFormat.FLOAT);
        return new Derived(sound, format, sound.isEndless(), input -> {
            float[] wide = new float[Blocks.FRAMES * channels];
            return (block, wanted) -> mix(input, wide, block, wanted);
        });
    }

    /**
     * The same sound at another rate, with no delay, in {@code round(frames * ratio)} frames. It is flat up to 0.9 of
     * the lower Nyquist frequency, and what lies above that frequency is at least 90 dB down.
     */
    public static Sound resample(Sound sound, double rate) {
        SoundFormat from = sound.format();
        if (rate == from.rate()) {
            return sound;
        }
        SoundFormat format = new SoundFormat(rate, from.channels(), SoundFormat.FLOAT);
        SincFilter filter = new SincFilter(from, rate);
        return new Derived(sound, format, sound.isEndless(), input -> new Resampler(input, from, rate, filter));
    }

    /**
     * Reports progress as it is read, and ends early once {@code job} is cancelled.
     *
     * @param expectedFrames the length that counts as done, or 0 if it is unknown
     */
    public static Sound watched(Sound sound, long expectedFrames, String stage, Job job) {
        return new Derived(sound, sound.format(), sound.isEndless(), input -> new SoundReader() {
            private long done;

            @Override
            public int read(float[] block, int wanted) {
                int count = job.isCancelled() ? 0 : input.read(block, wanted);
                done += count;
                double share = expectedFrames > 0 ? Math.min(1, (double) done / expectedFrames) : 0;
                job.report(new Progress(stage, share, done, "samples", ""));
                return count;
            }
        });
    }

    /** The length of a finite sound, found by reading it. */
    public static long frames(Sound sound) {
        return Blocks.each(Blocks.requireFinite(sound), (_, _) -> {});
    }

    /** The whole sound mixed to mono. One of more than {@code limit} frames is refused. */
    public static float[] monoSamples(Sound sound, int limit) {
        var collected = new Blocks.Sink<RuntimeException>() {
            float[] samples = {};
            int count;

            @Override
            public void accept(float[] block, int frames) {
                if (frames > limit - count) {
                    throw new BadInputException(
                            "The sound is longer than the limit of %,d samples. Use a part of it, or a lower rate.",
                            limit);
                }
                if (frames > samples.length - count) {
                    int capacity = (int) Math.min(limit, 2L * count + frames);
                    Limits.requireHeap("Holding the sound", 2L * Float.BYTES * capacity);
                    samples = Arrays.copyOf(samples, capacity);
                }
                System.arraycopy(block, 0, samples, count, frames);
                count += frames;
            }
        };
        Blocks.each(mono(sound), collected);
        return Arrays.copyOf(collected.samples, collected.count);
    }

    /** The whole sound as 8-bit mono at its own rate. One of more than {@code limit} frames is refused. */
    public static ByteSound toBytes(Sound sound, int limit) {
        float[] samples = monoSamples(sound, limit);
        byte[] bytes = new byte[samples.length];
        for (int index = 0; index < samples.length; index++) {
            bytes[index] = (byte) ByteSound.quantise(samples[index]);
        }
        return new ByteSound(bytes, sound.format().rate());
    }

    private static int mix(SoundReader input, float[] wide, float[] block, int wanted) {
        int channels = wide.length / Blocks.FRAMES;
        int done = 0;
        for (int count = Blocks.FRAMES; count == Blocks.FRAMES && done < wanted; done += count) {
            count = input.read(wide, Math.min(Blocks.FRAMES, wanted - done));
            for (int frame = 0; frame < count; frame++) {
                double sum = 0;
                for (int channel = 0; channel < channels; channel++) {
                    sum += wide[frame * channels + channel];
                }
                block[done + frame] = (float) (sum / channels);
            }
        }
        return done;
    }

    private static void requireCount(long frames) {
        if (frames < 0) {
            throw new BadInputException("The number of samples is %,d, but must not be negative.", frames);
        }
    }
}
