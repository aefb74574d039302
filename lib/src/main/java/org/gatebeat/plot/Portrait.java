package org.gatebeat.plot;

import java.util.Arrays;
import org.gatebeat.audio.Blocks;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.Spectra;
import org.jspecify.annotations.Nullable;

/** The outline and the spectra of a sound's mono mix, from one reading of it and in bounded memory. */
final class Portrait {
    /** The frames over which loudness is measured. */
    static final int STRETCH = 200;

    /** Loudness leaves out a running mean, which follows what is too slow to show a cycle in a stretch. */
    private static final double TREND_SPEED = 4 * Math.PI / STRETCH;

    private static final int SMALLEST_WINDOW = 64;
    private static final int LARGEST_WINDOW = 1024;

    /** Samples held back until it is known how long a window suits the sound. */
    private static final int OPENING = LARGEST_WINDOW * LARGEST_WINDOW / 4;

    private final double rate;
    private final Timeline extremes = new Timeline(Math::max);
    private final Timeline powers = new Timeline(Double::sum);
    private final float[] opening = new float[OPENING];
    private final double[] downAndUp = new double[2];
    private @Nullable Spectra spectra;
    private int window;
    private long frames;
    private double peak;
    private double trend;
    private double stretchPower;
    private double loudestPower;
    private long loudestStart;

    Portrait(Sound sound) {
        rate = sound.format().rate();
        Blocks.eachSample(Sounds.mono(Blocks.requireFinite(sound)), this::add);
        if (frames == 0) {
            add(0);
        }
        spectra().finish();
    }

    double rate() {
        return rate;
    }

    double seconds() {
        return frames / rate;
    }

    double peak() {
        return peak;
    }

    /** When the loudest stretch starts. A constant offset, such as a resting bytebeat has, is not loud. */
    double loudestSeconds() {
        return loudestStart / rate;
    }

    /** How far the wave reaches below zero and above it, between two times. */
    double[] reach(double from, double to) {
        return extremes.between(from * rate, to * rate);
    }

    /** The mean power of each frequency between two times, from 0 Hz to half the rate. */
    double[] spectrum(double from, double to) {
        double first = windowAt(from);
        double last = windowAt(to);
        long windows = powers.momentsBetween(first, last);
        return Arrays.stream(powers.between(first, last))
                .map(sum -> sum / windows)
                .toArray();
    }

    /** The first window ends one hop into the sound, so the second is centred on its start. */
    private double windowAt(double seconds) {
        return seconds * rate * Spectra.OVERLAP / window + 1.5;
    }

    private void add(double sample) {
        peak = Math.max(peak, Math.abs(sample));
        weigh(sample);
        downAndUp[0] = -sample;
        downAndUp[1] = sample;
        extremes.add(downAndUp);
        if (frames < OPENING) {
            opening[(int) frames] = (float) sample;
        } else {
            spectra().add(sample);
        }
        frames++;
    }

    private void weigh(double sample) {
        trend = frames == 0 ? sample : trend + TREND_SPEED * (sample - trend);
        stretchPower = (frames % STRETCH == 0 ? 0 : stretchPower) + (sample - trend) * (sample - trend);
        if (stretchPower > loudestPower) {
            loudestPower = stretchPower;
            loudestStart = frames - frames % STRETCH;
        }
    }

    /** A window near the square root of the length resolves time and frequency about equally. */
    private Spectra spectra() {
        if (spectra == null) {
            window = Math.clamp(
                    Integer.highestOneBit((int) (3 * Math.sqrt((double) frames))), SMALLEST_WINDOW, LARGEST_WINDOW);
            spectra = new Spectra(window, powers::add);
            for (int frame = 0; frame < frames; frame++) {
                spectra.add(opening[frame]);
            }
        }
        return spectra;
    }
}
