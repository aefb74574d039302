package org.gatebeat.audio;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;

/** A sound held as interleaved floats, and the measures that tests take of one. */
public final class Samples implements Sound {
    final float[] values;
    private final SoundFormat format;

    Samples(SoundFormat format, float[] values) {
        this.format = format;
        this.values = values;
    }

    public static Samples mono(double rate, int frames, IntToDoubleFunction wave) {
        return of(new SoundFormat(rate, 1, SoundFormat.FLOAT), frames, wave);
    }

    /** Takes each interleaved sample from {@code wave}, rounded to the format's depth. */
    static Samples of(SoundFormat format, int frames, IntToDoubleFunction wave) {
        float[] values = new float[frames * format.channels()];
        double scale = Math.scalb(1.0, format.bits() - 1);
        for (int index = 0; index < values.length; index++) {
            double value = wave.applyAsDouble(index);
            values[index] = (float)
                    (format.bits() == SoundFormat.FLOAT
                            ? value
                            : Math.clamp((double) Math.round(value * scale), -scale, scale - 1) / scale);
        }
        return new Samples(format, values);
    }

    public static Samples sine(double rate, int frames, double hertz) {
        return mono(rate, frames, index -> Math.sin(2 * Math.PI * hertz * index / rate));
    }

    /** A different gliding note on each channel, with bursts of noise that make lossy encoders switch blocks. */
    static Samples music(SoundFormat format, int frames) {
        SplittableRandom random = new SplittableRandom(1);
        return of(format, frames, index -> {
            int frame = index / format.channels();
            double note = Math.sin(frame * (0.05 + 0.03 * (index % format.channels()) + 1e-6 * frame));
            return 0.4 * note + random.nextDouble(-0.3, 0.3) * Math.exp(-(frame % 5000) / 200.0);
        });
    }

    /** Reads a sound in blocks of awkward sizes. */
    static float[] read(Sound sound) {
        SplittableRandom random = new SplittableRandom(2);
        int channels = sound.format().channels();
        float[] all = {};
        try (SoundReader reader = sound.open()) {
            while (true) {
                int wanted = random.nextInt(1, random.nextBoolean() ? 10 : 20_000);
                float[] block = new float[wanted * channels];
                int count = reader.read(block, wanted);
                all = Arrays.copyOf(all, all.length + count * channels);
                System.arraycopy(block, 0, all, all.length - count * channels, count * channels);
                if (count < wanted) {
                    return all;
                }
            }
        }
    }

    /** Over the length of {@code expected}. */
    static double snrDb(float[] expected, float[] actual) {
        double signal = 0;
        double noise = 0;
        for (int index = 0; index < expected.length; index++) {
            signal += Math.pow(expected[index], 2);
            noise += Math.pow(expected[index] - actual[index], 2);
        }
        return 10 * Math.log10(signal / noise);
    }

    /** Silence that never ends. */
    public static Sound endless() {
        Sound nothing = mono(8000, 0, _ -> 0);
        return new Derived(nothing, nothing.format(), true, _ -> (block, frames) -> {
            Arrays.fill(block, 0, frames, 0);
            return frames;
        });
    }

    @Override
    public SoundFormat format() {
        return format;
    }

    @Override
    public boolean isEndless() {
        return false;
    }

    @Override
    public SoundReader open() {
        return new SoundReader() {
            private int next;

            @Override
            public int read(float[] block, int frames) {
                int count = Math.min(frames * format.channels(), values.length - next);
                System.arraycopy(values, next, block, 0, count);
                next += count;
                return count / format.channels();
            }
        };
    }
}
