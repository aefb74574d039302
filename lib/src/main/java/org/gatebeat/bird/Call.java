package org.gatebeat.bird;

import java.util.Arrays;
import org.gatebeat.audio.Background;
import org.gatebeat.audio.Biquad;
import org.gatebeat.audio.Magnitudes;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/** A recording held in mono and scaled to a peak of 1, with what is known of its background. */
final class Call implements Sound {
    /** Below this a field recording holds wind and traffic. */
    static final double LOWEST_HZ = 150;

    /** Bins further below the strongest than this factor, 50 dB, are not heard. */
    static final double FLOOR = 0.00316;

    private static final double RUMBLE_HZ = 100;
    private static final double[] BUTTERWORTH = {0.5412, 1.3066};
    private static final double SETTLING_SECONDS = 0.08;
    private static final double SILENCE = 1e-6;
    private static final double SHORTEST_SECONDS = 0.01;
    private static final double LOWEST_RATE = Patch.RATE / 8.0;

    /** A lower rate may lose this share of the bins that are heard, and of the energy a tenth of its square. */
    private static final double SPARED_SHARE = 0.03;

    final float[] samples;
    final double rate;
    final Background background;
    /** Of the recording as it was given. */
    final double peak;
    /** Of the bird alone, in windows of 6 ms. */
    final Magnitudes spectra;
    /** The largest of {@link #spectra}. */
    final double strongest;

    private Call(float[] samples, double rate, Background background, double peak) {
        this.samples = samples;
        this.rate = rate;
        this.background = background;
        this.peak = peak;
        int size = Magnitudes.sizeAt(rate, 256);
        spectra = background.remove(new Magnitudes.Meter(size, size / 4, rate).measure(samples, 0, samples.length));
        double most = 0;
        for (float[] row : spectra.rows()) {
            most = Math.max(most, largest(row));
        }
        strongest = most;
    }

    /** At the rate of patches. A sound with no bird in it is refused. */
    static Call of(Sound sound) {
        int limit = Limits.FITTED_SECONDS * Patch.RATE;
        Sound resampled = Sounds.resample(Sounds.mono(sound), Patch.RATE);
        float[] samples = Sounds.monoSamples(Sounds.take(resampled, limit + 1), limit + 1);
        if (samples.length > limit) {
            throw new BadInputException(
                    "The sound is longer than the limit of %d seconds. Choose a stretch with --start and --seconds.",
                    Limits.FITTED_SECONDS);
        }
        if (samples.length < SHORTEST_SECONDS * Patch.RATE) {
            throw new BadInputException(
                    "The stretch holds %d samples, which is too short for a call. Check --start and --seconds.",
                    samples.length);
        }
        double peak = largest(samples);
        for (int index = 0; index < samples.length && peak > 0; index++) {
            samples[index] /= (float) peak;
        }
        removeRumble(samples);
        Call call = new Call(samples, Patch.RATE, Background.of(samples, Patch.RATE, LOWEST_HZ), peak);
        if (call.strongest * peak < SILENCE || call.strongest < FLOOR / 10) {
            throw new BadInputException(
                    "The sound is silent above %.0f Hz, so it holds no call. Choose another file or stretch.",
                    LOWEST_HZ);
        }
        return call;
    }

    /**
     * Strong rumble would leak into the lowest bins of short windows. It is filtered forwards and backwards, so that
     * nothing is delayed, and past the ends, where the signal is turned about its last sample so that they do not
     * thump.
     */
    private static void removeRumble(float[] samples) {
        int last = samples.length - 1;
        int margin = (int) (SETTLING_SECONDS * Patch.RATE);
        float[] padded = new float[samples.length + 2 * margin];
        System.arraycopy(samples, 0, padded, margin, samples.length);
        for (int step = 1; step <= margin; step++) {
            padded[margin - step] = 2 * samples[0] - samples[Math.min(step, last)];
            padded[margin + last + step] = 2 * samples[last] - samples[Math.max(last - step, 0)];
        }
        for (int pass = 0; pass < 2; pass++) {
            for (double q : BUTTERWORTH) {
                new Biquad(Patch.RATE).highPass(RUMBLE_HZ, q).filter(padded);
            }
            for (int low = 0, high = padded.length - 1; low < high; low++, high--) {
                float swapped = padded[low];
                padded[low] = padded[high];
                padded[high] = swapped;
            }
        }
        System.arraycopy(padded, margin, samples, 0, samples.length);
    }

    static float largest(float[] samples) {
        float largest = 0;
        for (float sample : samples) {
            largest = Math.max(largest, Math.abs(sample));
        }
        return largest;
    }

    static double energy(float[] samples) {
        double sum = 0;
        for (float sample : samples) {
            sum += sample * sample;
        }
        return sum;
    }

    double energyUnder(Syllable syllable) {
        int from = (int) (syllable.start() * rate);
        return energy(Arrays.copyOfRange(samples, from, from + (int) (syllable.seconds() * rate)));
    }

    double seconds() {
        return samples.length / rate;
    }

    /** The same call at the lowest rate that holds nearly all of it, where a search is that much faster. */
    Call narrowed() {
        double lower = rate;
        while (lower > LOWEST_RATE && fitsBelow(Synth.FADE_FROM * lower / 2)) {
            lower /= 2;
        }
        return lower == rate
                ? this
                : new Call(Sounds.monoSamples(Sounds.resample(this, lower), samples.length), lower, background, peak);
    }

    private boolean fitsBelow(double hertz) {
        double[] heard = new double[2];
        double[] energy = new double[2];
        for (float[] row : spectra.rows()) {
            for (int bin = 0; bin < row.length; bin++) {
                int side = bin * spectra.binHz() > hertz ? 1 : 0;
                heard[side] += row[bin] > FLOOR * strongest ? 1 : 0;
                energy[side] += row[bin] * row[bin];
            }
        }
        return heard[1] < SPARED_SHARE * heard[0] && energy[1] < SPARED_SHARE * SPARED_SHARE / 10 * energy[0];
    }

    @Override
    public SoundFormat format() {
        return new SoundFormat(rate, 1, SoundFormat.FLOAT);
    }

    @Override
    public boolean isEndless() {
        return false;
    }

    @Override
    public SoundReader open() {
        return SoundReader.over(
                samples.length, (first, block, frames) -> System.arraycopy(samples, first, block, 0, frames));
    }
}
