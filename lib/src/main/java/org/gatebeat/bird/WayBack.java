package org.gatebeat.bird;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Carries the slope of a loss back from a syllable's samples to its numbers, by the chain rule.
 *
 * <p>Slopes of times are for times on the patch's timeline: that of a syllable's start is for moving the start alone,
 * while its points and its end stay where they are.
 */
final class WayBack {
    private static final double TURN = 2 * Math.PI;

    private final Sounding at;
    private final Syllable syllable;
    private final Repeat take;
    private final Ledger slopes;
    private final @Nullable Map<Envelope, double[]> pulls;
    private final float[] pull;
    private final float[] carried;

    /** For the take that {@code at} is on, whose {@code sum} holds the slope for each sample. */
    WayBack(Sounding at, Syllable syllable, Repeat take, Ledger slopes, @Nullable Map<Envelope, double[]> pulls) {
        this.at = at;
        this.syllable = syllable;
        this.take = take;
        this.slopes = slopes;
        this.pulls = pulls;
        pull = at.pull;
        carried = at.carried;
    }

    void run() {
        for (int number = 0; number < syllable.voices().size(); number++) {
            Voice voice = syllable.voices().get(number);
            Sounding.Signals own = at.signals(number);
            throughLevel(voice, own);
            throughPartials(voice, own);
            throughPitch(voice, own);
        }
        for (Band band : syllable.noise()) {
            float gain = at.hiss(band, take);
            Waves.multiply(at.sum, at.sines, gain, pull, at.count);
            level(band.level());
        }
    }

    /** Leaves the slope for the voice's wave in {@link #carried}. */
    private void throughLevel(Voice voice, Sounding.Signals own) {
        float gain = (float) take.gain();
        at.draw(voice.level().gated(syllable.seconds()), 1, at.line);
        Waves.multiply(at.sum, at.line, gain, carried, at.count);
        if (voice.tremolo().isPresent()) {
            Waves.multiply(carried, own.wave, 1, pull, at.count);
            at.flutter(voice, pull, false, true);
            wobble(voice.tremolo());
        }
        if (voice.roughness().isPresent()) {
            Waves.multiply(carried, own.wave, 1, pull, at.count);
            at.flutter(voice, pull, true, false);
            at.rustle(voice.roughness());
            slopes.add(voice.roughness(), 1, dot(pull, at.sines));
        }
        System.arraycopy(at.sum, 0, carried, 0, at.count);
        at.flutter(voice, carried, true, true);
        Waves.multiply(carried, own.wave, gain, pull, at.count);
        level(voice.level());
        at.draw(voice.level().gated(syllable.seconds()), 1, at.line);
        Waves.multiply(carried, at.line, gain, carried, at.count);
    }

    private void throughPartials(Voice voice, Sounding.Signals own) {
        for (int harmonic = 1; harmonic <= voice.partials().size(); harmonic++) {
            Envelope partial = voice.partials().get(harmonic - 1);
            at.rise(harmonic, own);
            Waves.multiply(carried, at.cosines, 1, pull, at.count);
            at.fade(pull, harmonic, voice, take, own);
            envelope(partial, partial, 1);
        }
    }

    private void throughPitch(Voice voice, Sounding.Signals own) {
        Waves.multiply(carried, own.steepness, (float) TURN, pull, at.count);
        double perTurn = Waves.integrateBack(pull, 1 / at.rate, at.count);
        delay(-perTurn * own.hertz[0]);
        slopes.add(take, 2, dot(pull, own.hertz) * Math.log(2) / 12);
        if (voice.vibrato().isPresent()) {
            System.arraycopy(pull, 0, carried, 0, at.count);
            at.draw(voice.pitch(), take.ratio(), at.line);
            Waves.multiply(carried, at.line, 1, pull, at.count);
            wobble(voice.vibrato());
            System.arraycopy(carried, 0, pull, 0, at.count);
            Waves.modulate(pull, at.sines, (float) voice.vibrato().depth(), at.count);
        }
        envelope(voice.pitch(), voice.pitch(), take.ratio());
    }

    /** From the slope for its factor, in {@link #pull}. */
    private void wobble(Wobble wobble) {
        at.swing(wobble);
        slopes.add(wobble, 1, dot(pull, at.sines));
        double perTurn = TURN * wobble.depth() * dot(pull, at.cosines);
        slopes.add(wobble, 2, perTurn);
        slopes.add(wobble, 0, perTurn * at.lead + TURN * wobble.depth() * at.ramps.moment / at.rate);
        delay(-perTurn * wobble.rate());
    }

    private void level(Envelope level) {
        Envelope course = level.gated(syllable.seconds());
        double[] found = envelope(level, course, 1);
        for (int point = 0; point < course.size() && take.gain() > 0; point++) {
            slopes.add(take, 1, found[2 * point + 1] * course.value(point) / take.gain());
        }
    }

    /** From the slope for each of its samples, in {@link #pull}. */
    private double[] envelope(Envelope curve, Envelope course, double factor) {
        double[] found = new double[2 * course.size()];
        int from = at.index(course.time(0));
        at.ramps.moments(pull, 0, from);
        found[1] = at.ramps.sum * factor;
        for (int point = 0; point + 1 < course.size(); point++) {
            int to = at.index(course.time(point + 1));
            if (to > from) {
                at.ramps.moments(pull, from, to);
                double later = factor
                        * (at.ramps.sum * (at.lead + from / at.rate - course.time(point)) + at.ramps.moment / at.rate)
                        / (course.time(point + 1) - course.time(point));
                double earlier = factor * at.ramps.sum - later;
                found[2 * point] -= course.slope(point) * earlier;
                found[2 * point + 1] += earlier;
                found[2 * point + 2] -= course.slope(point) * later;
                found[2 * point + 3] += later;
                slopes.add(take, 0, -course.slope(point) * (earlier + later));
            }
            from = to;
        }
        at.ramps.moments(pull, from, at.count);
        found[found.length - 1] += at.ramps.sum * factor;
        slopes.add(syllable, curve, found);
        if (pulls != null) {
            Cells cells = Cells.of(syllable);
            double[] sliced = pulls.computeIfAbsent(curve, _ -> new double[cells.count()]);
            for (int cell = 0; cell < sliced.length; cell++) {
                at.ramps.moments(pull, at.index(cell * cells.step()), at.index((cell + 1) * cells.step()));
                sliced[cell] += at.ramps.sum * factor;
            }
        }
        return found;
    }

    /** For a phase that counts from the start of the take. */
    private void delay(double slope) {
        slopes.add(syllable, 0, slope);
        slopes.add(take, 0, slope);
    }

    private double dot(float[] some, float[] others) {
        Waves.multiply(some, others, 1, at.line, at.count);
        at.ramps.moments(at.line, 0, at.count);
        return at.ramps.sum;
    }
}
