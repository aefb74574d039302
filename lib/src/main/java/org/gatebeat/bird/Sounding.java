package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The take of a syllable that is being rendered or traced back, with the signals and buffers that both ways use. */
final class Sounding {
    private static final double NOISE_MARGIN_SECONDS = 0.005;

    /** The signals of one voice in one take, which the way back needs again. */
    static final class Signals {
        final float[] hertz;
        final float[] cosines;
        final float[] sines;
        final float[] wave;
        /** Of the wave, for each radian of phase. */
        final float[] steepness;

        Signals(int capacity) {
            hertz = new float[capacity];
            cosines = new float[capacity];
            sines = new float[capacity];
            wave = new float[capacity];
            steepness = new float[capacity];
        }
    }

    final double rate;
    final RampKernel ramps = new RampKernel();

    /** Its first sample in the patch. */
    long first;

    int count;

    /** The time of its first sample, from its start. */
    double lead;

    // Buffers that hold at least its samples.
    float[] sum = {};
    float[] line = {};
    float[] cosines = {};
    float[] sines = {};
    float[] pull = {};
    float[] carried = {};

    private final Noise noise;
    private final List<Signals> signals = new ArrayList<>();
    private int place;

    Sounding(double rate) {
        this.rate = rate;
        noise = new Noise(rate, (int) (NOISE_MARGIN_SECONDS * rate));
    }

    /** The first sample that lies at or after {@code time}. */
    long frame(double time) {
        return (long) Math.ceil(time * rate);
    }

    /** Moves to the take with this index among those that are rendered together. */
    void begin(Syllable syllable, Repeat take, int index) {
        double start = syllable.start() + take.delay();
        place = index;
        first = frame(start);
        count = (int) (frame(start + syllable.seconds()) - first);
        lead = first / rate - start;
        if (sum.length < count + RampKernel.SLACK) {
            sum = new float[capacity()];
            line = new float[capacity()];
            cosines = new float[capacity()];
            pull = new float[capacity()];
            carried = new float[capacity()];
            sines = new float[capacity()];
        }
    }

    Signals signals(int voice) {
        int slot = place * Syllable.VOICES + voice;
        while (signals.size() <= slot) {
            signals.add(new Signals(0));
        }
        if (signals.get(slot).wave.length < count + RampKernel.SLACK) {
            signals.set(slot, new Signals(capacity()));
        }
        return signals.get(slot);
    }

    /** Moves {@link #cosines} and {@link #sines} on to this harmonic from the one below. */
    void rise(int harmonic, Signals own) {
        if (harmonic == 1) {
            System.arraycopy(own.cosines, 0, cosines, 0, count);
            System.arraycopy(own.sines, 0, sines, 0, count);
        } else {
            Waves.turn(cosines, sines, own.cosines, own.sines, count);
        }
    }

    /** Fades a harmonic where it nears the Nyquist frequency. */
    void fade(float[] samples, int harmonic, Voice voice, Repeat take, Signals own) {
        double highest = voice.pitch().peak()
                * take.ratio()
                * (1 + Math.abs(voice.vibrato().depth()));
        if (harmonic * highest > Synth.FADE_FROM * rate) {
            double span = Synth.FADE_TO - Synth.FADE_FROM;
            Waves.fade(samples, own.hertz, (float) (Synth.FADE_TO / span), (float) (-harmonic / rate / span), count);
        }
    }

    /** Applies the voice's tremolo and roughness, or one of them. */
    void flutter(Voice voice, float[] samples, boolean tremolo, boolean roughness) {
        if (tremolo && voice.tremolo().isPresent()) {
            swing(voice.tremolo());
            Waves.modulate(samples, sines, (float) voice.tremolo().depth(), count);
        }
        if (roughness && voice.roughness().isPresent()) {
            rustle(voice.roughness());
            Waves.modulate(samples, sines, (float) voice.roughness().depth(), count);
        }
    }

    /** Leaves a wobble's angle in {@link #cosines} and {@link #sines}. */
    void swing(Wobble wobble) {
        double start = wobble.phase() + wobble.rate() * lead;
        double step = wobble.rate() / rate;
        float[] turns = sines;
        for (int index = 0; index < count; index++) {
            double here = start + index * step;
            turns[index] = (float) (here - Math.rint(here));
        }
        Waves.circle(sines, cosines, count);
    }

    /** Fills the samples with an envelope, times a factor. */
    void draw(Envelope course, double factor, float[] samples) {
        int from = index(course.time(0));
        Arrays.fill(samples, 0, from, (float) (course.value(0) * factor));
        for (int point = 0; point + 1 < course.size(); point++) {
            int to = index(course.time(point + 1));
            double slope = course.slope(point);
            double value = course.value(point) + slope * (lead + from / rate - course.time(point));
            ramps.line(samples, from, to, (float) (value * factor), (float) (slope * factor / rate));
            from = to;
        }
        Arrays.fill(samples, from, count, (float) (course.value(course.size() - 1) * factor));
    }

    /** The first of its samples that is not before this time from its start. */
    int index(double time) {
        return Math.clamp((long) Math.ceil((time - lead) * rate), 0, count);
    }

    /** Leaves a band's noise in {@link #sines}, and returns its gain. It fades as a partial at its upper edge would. */
    float hiss(Band band, Repeat take) {
        noise.fill(band.centre(), band.width(), place, first, sines, count);
        double edge = (band.centre() + band.width() / 2) / rate;
        return (float) (take.gain() * Math.clamp((Synth.FADE_TO - edge) / (Synth.FADE_TO - Synth.FADE_FROM), 0, 1));
    }

    /** Leaves the flutter of a roughness in {@link #sines}. */
    void rustle(Roughness roughness) {
        noise.fill(0, roughness.width(), place, first, sines, count);
    }

    private int capacity() {
        return count + count / 8 + RampKernel.SLACK;
    }
}
