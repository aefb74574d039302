package org.gatebeat.bird;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Renders syllables on one thread. */
final class Synth {
    /** A partial fades out between these shares of the rate, which leaves its sidebands room below half of it. */
    static final double FADE_FROM = 0.41;

    static final double FADE_TO = 0.46;

    private final Sounding at;

    Synth(double rate) {
        at = new Sounding(rate);
    }

    /** The first sample that lies at or after {@code time}. */
    long frame(double time) {
        return at.frame(time);
    }

    /** Adds these takes of a syllable to the samples of a patch, times {@code sign}. */
    void mix(Syllable syllable, List<Repeat> takes, float sign, float[] samples) {
        for (int index = 0; index < takes.size(); index++) {
            float[] take = render(syllable, takes.get(index), index);
            int start = (int) at.first;
            int fitting = Math.min(at.count, samples.length - start);
            for (int sample = 0; sample < fitting; sample++) {
                samples[start + sample] += sign * take[sample];
            }
        }
    }

    /** One take from its first {@link #frame} on, in an array that is lent until the next call. */
    float[] render(Syllable syllable, Repeat take, int index) {
        at.begin(syllable, take, index);
        Arrays.fill(at.sum, 0, at.count, 0);
        for (int number = 0; number < syllable.voices().size(); number++) {
            Voice voice = syllable.voices().get(number);
            Sounding.Signals own = at.signals(number);
            oscillate(voice, take, own);
            at.draw(voice.level().gated(syllable.seconds()), 1, at.line);
            at.flutter(voice, at.line, true, true);
            Waves.multiplyAdd(at.line, own.wave, (float) take.gain(), at.sum, at.count);
        }
        for (Band band : syllable.noise()) {
            at.draw(band.level().gated(syllable.seconds()), 1, at.line);
            float gain = at.hiss(band, take);
            Waves.multiplyAdd(at.line, at.sines, gain, at.sum, at.count);
        }
        return at.sum;
    }

    /**
     * The slope for each number of the syllable that was last mixed, given that for each sample.
     *
     * @param pulls gets, for each envelope, the slope for raising it in each of the syllable's {@link Cells}
     */
    Ledger back(Syllable syllable, List<Repeat> takes, float[] gradient, @Nullable Map<Envelope, double[]> pulls) {
        Ledger slopes = new Ledger();
        for (int index = 0; index < takes.size(); index++) {
            at.begin(syllable, takes.get(index), index);
            int fitting = Math.clamp(gradient.length - at.first, 0, at.count);
            if (fitting > 0) {
                System.arraycopy(gradient, (int) at.first, at.sum, 0, fitting);
                Arrays.fill(at.sum, fitting, at.count, 0);
                new WayBack(at, syllable, takes.get(index), slopes, pulls).run();
            }
        }
        return slopes;
    }

    private void oscillate(Voice voice, Repeat take, Sounding.Signals own) {
        at.draw(voice.pitch(), take.ratio(), own.hertz);
        if (voice.vibrato().isPresent()) {
            at.swing(voice.vibrato());
            Waves.modulate(own.hertz, at.sines, (float) voice.vibrato().depth(), at.count);
        }
        Waves.integrate(own.hertz, own.hertz[0] * at.lead, 1 / at.rate, own.sines, at.count);
        Waves.circle(own.sines, own.cosines, at.count);
        Arrays.fill(own.wave, 0, at.count, 0);
        Arrays.fill(own.steepness, 0, at.count, 0);
        for (int harmonic = 1; harmonic <= voice.harmonics().size(); harmonic++) {
            at.rise(harmonic, own);
            at.draw(weights(voice.harmonics().get(harmonic - 1)), 1, at.line);
            at.fade(at.line, harmonic, voice, take, own);
            Waves.multiplyAdd(at.line, at.cosines, 1, own.wave, at.count);
            Waves.multiplyAdd(at.line, at.sines, -harmonic, own.steepness, at.count);
        }
    }

    /** A partial may not jump either. */
    private static Envelope weights(Envelope partial) {
        return partial.size() == 1 ? partial : partial.spread(partial.time(0), Double.MAX_VALUE, Numbers.GAP_SECONDS);
    }
}
