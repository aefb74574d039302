package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** An envelope of a syllable, with how much the loss minds a change of it in each cell. */
final class Curve {
    /** A change of pitch that is briefer than this hardly shows in a spectrum, as it only shifts the phase. */
    private static final double BLUR_SECONDS = 0.004;

    /** Seconds beyond any syllable. */
    private static final double AFAR = 100 * Role.TIME.most;

    final Envelope envelope;
    final Role role;
    /** The envelope as it sounds, which for a level has a point at each end of the syllable. */
    final Envelope course;

    final Cells cells;
    final double[] values;
    /** The loss's second derivative for the value in each cell. */
    final double[] stiffness;

    Curve(Envelope envelope, Role role, Syllable syllable, Cells cells) {
        this.envelope = envelope;
        this.role = role;
        this.cells = cells;
        course = role == Role.LEVEL ? envelope.gated(syllable.seconds()) : envelope;
        values = cells.sample(course);
        stiffness = new double[cells.count()];
    }

    /** The syllable with some of its envelopes replaced. The map must go by identity. */
    static Syllable replace(Syllable syllable, Map<Envelope, Envelope> changes) {
        return replace(syllable, envelope -> changes.getOrDefault(envelope, envelope));
    }

    static Syllable replace(Syllable syllable, UnaryOperator<Envelope> change) {
        List<Band> noise = new ArrayList<>(syllable.noise());
        noise.replaceAll(band -> band.withLevel(change.apply(band.level())));
        return syllable.withNoise(noise)
                .withEachVoice(voice -> voice.withEnvelopes(
                        change.apply(voice.pitch()),
                        change.apply(voice.level()),
                        voice.partials().stream().map(change).toList()));
    }

    /** Its syllable with another envelope in its place. */
    Syllable replacedIn(Syllable syllable, Envelope other) {
        IdentityHashMap<Envelope, Envelope> change = new IdentityHashMap<>();
        change.put(envelope, other);
        return replace(syllable, change);
    }

    /** The share of its stiffness that a change keeps if it rises and falls over about this long. */
    double brevity(double seconds) {
        return role == Role.PITCH ? seconds / (seconds + BLUR_SECONDS) : 1;
    }

    /** The loss that silencing it would add. */
    double worth() {
        double sum = 0;
        for (int cell = 0; cell < values.length; cell++) {
            sum += stiffness[cell] * values[cell] * values[cell];
        }
        return sum / 2;
    }

    /** Values for it to follow. */
    Track towards(double[] wanted) {
        double[] weights = new double[wanted.length];
        double share = brevity(3 * BLUR_SECONDS) / 2;
        for (int cell = 0; cell < weights.length; cell++) {
            weights[cell] = stiffness[cell] * share;
        }
        return new Track(cells, wanted, weights);
    }

    /** The cheapest envelope for this role that follows these values. */
    Envelope redrawn(double[] wanted, double price) {
        return role == Role.LEVEL
                ? towards(wanted).gated(price)
                : towards(wanted).open(price);
    }

    /** Where a step of Newton's method would take each cell, given the loss's slopes, smoothed over {@code radius}. */
    double[] improved(Map<Envelope, double[]> pulls, int radius) {
        double[] pull = Track.smoothed(pulls.getOrDefault(envelope, new double[values.length]), radius);
        double[] firmness = Track.smoothed(stiffness, radius);
        double furthest = (role == Role.PITCH ? 0.05 : 0.5) * course.peak();
        double[] wanted = new double[values.length];
        for (int cell = 0; cell < wanted.length; cell++) {
            double step = -pull[cell] / (firmness[cell] + Double.MIN_NORMAL);
            wanted[cell] = role.clamp(values[cell] + Math.clamp(step, -furthest, furthest));
        }
        return wanted;
    }

    /** The sum over cells of an amount times a triangle of height 1, raised to the first or second power. */
    double under(double[] amounts, double from, double peak, double to, boolean squared) {
        double sum = 0;
        for (int cell = cells.from(from), end = cells.from(to); cell < end; cell++) {
            double time = cells.middle(cell);
            double height = time < peak ? (time - from) / (peak - from) : (to - time) / (to - peak);
            sum += amounts[cell] * (squared ? height * height : height);
        }
        return sum;
    }

    /** The time of the point before this one of the course. Before the first the course is flat, as if from afar. */
    double before(int point) {
        return point > 0 ? course.time(point - 1) : role == Role.LEVEL ? 0 : -AFAR;
    }

    double after(int point) {
        return point + 1 < course.size() ? course.time(point + 1) : role == Role.LEVEL ? course.time(point) : AFAR;
    }
}
