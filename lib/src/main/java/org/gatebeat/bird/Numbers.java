package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** Walks every number of a syllable in one fixed order, its start first, and builds the syllable anew from them. */
final class Numbers {
    /** Points of a pitch or a partial lie at least this many seconds apart. */
    static final double GAP_SECONDS = 0.0003;

    /** Gives a number its new value. */
    @FunctionalInterface
    interface Change {
        double of(Role role, double value);
    }

    /**
     * A change that knows which number it has. That of an envelope has the index {@code 2 * point} for a time and one
     * more for a value; any other has its place in its record.
     */
    @FunctionalInterface
    interface Visitor {
        double visit(Role role, Object owner, int index, double value);
    }

    private Numbers() {}

    static Syllable map(Syllable syllable, Change change) {
        return walk(syllable, (role, _, _, value) -> change.of(role, value));
    }

    static Syllable walk(Syllable syllable, Visitor visitor) {
        double start = visitor.visit(Role.START, syllable, 0, syllable.start());
        double seconds = visitor.visit(Role.TIME, syllable, 1, syllable.seconds());
        List<Voice> voices = new ArrayList<>();
        for (Voice voice : syllable.voices()) {
            voices.add(walk(voice, visitor));
        }
        List<Band> noise = new ArrayList<>();
        for (Band band : syllable.noise()) {
            noise.add(new Band(
                    visitor.visit(Role.CENTRE, band, 0, band.centre()),
                    visitor.visit(Role.WIDTH, band, 1, band.width()),
                    walk(band.level(), Role.LEVEL, visitor)));
        }
        List<Repeat> repeats = new ArrayList<>();
        for (Repeat repeat : syllable.repeats()) {
            repeats.add(new Repeat(
                    visitor.visit(Role.DELAY, repeat, 0, repeat.delay()),
                    visitor.visit(Role.GAIN, repeat, 1, repeat.gain()),
                    visitor.visit(Role.SEMITONES, repeat, 2, repeat.semitones())));
        }
        return new Syllable(start, seconds, voices, noise, repeats);
    }

    /** What {@code reader} makes of each number. */
    static double[] read(Syllable syllable, Visitor reader) {
        DoubleStream.Builder read = DoubleStream.builder();
        walk(syllable, (role, owner, index, value) -> {
            read.add(reader.visit(role, owner, index, value));
            return value;
        });
        return read.build().toArray();
    }

    /** How many numbers {@link #walk} visits. A search asks this of every syllable in every round. */
    static int count(Syllable syllable) {
        int count = 2 + Repeat.NUMBERS * syllable.repeats().size();
        for (Voice voice : syllable.voices()) {
            count += count(voice.pitch())
                    + 2 * voice.level().size()
                    + (voice.vibrato().isPresent() ? 3 : 0)
                    + (voice.tremolo().isPresent() ? 3 : 0)
                    + (voice.roughness().isPresent() ? 2 : 0);
            for (Envelope partial : voice.partials()) {
                count += count(partial);
            }
        }
        for (Band band : syllable.noise()) {
            count += 2 + 2 * band.level().size();
        }
        return count;
    }

    private static int count(Envelope curve) {
        return curve.size() == 1 ? 1 : 2 * curve.size();
    }

    /** With every point inside the syllable, and clear of its neighbours. */
    static Syllable inOrder(Syllable syllable) {
        double seconds = Math.max(Syllable.SHORTEST_SECONDS, syllable.seconds());
        List<Voice> voices = new ArrayList<>();
        for (Voice voice : syllable.voices()) {
            List<Envelope> partials = new ArrayList<>();
            for (Envelope partial : voice.partials()) {
                partials.add(inOrder(partial, seconds));
            }
            voices.add(voice.withEnvelopes(
                    inOrder(voice.pitch(), seconds), voice.level().ramped(seconds), partials));
        }
        List<Band> noise = new ArrayList<>();
        for (Band band : syllable.noise()) {
            noise.add(band.withLevel(band.level().ramped(seconds)));
        }
        return new Syllable(syllable.start(), seconds, voices, noise, syllable.repeats());
    }

    private static Envelope inOrder(Envelope envelope, double seconds) {
        return envelope.size() == 1 ? Envelope.constant(envelope.value(0)) : envelope.spread(0, seconds, GAP_SECONDS);
    }

    private static Voice walk(Voice voice, Visitor visitor) {
        Envelope pitch = walk(voice.pitch(), Role.PITCH, visitor);
        Envelope level = walk(voice.level(), Role.LEVEL, visitor);
        List<Envelope> partials = new ArrayList<>();
        for (Envelope partial : voice.partials()) {
            partials.add(walk(partial, Role.PARTIAL, visitor));
        }
        Wobble vibrato = walk(voice.vibrato(), Role.VIBRATO, visitor);
        Wobble tremolo = walk(voice.tremolo(), Role.DEPTH, visitor);
        Roughness rough = voice.roughness();
        if (rough.isPresent()) {
            rough = new Roughness(
                    visitor.visit(Role.WIDTH, rough, 0, rough.width()),
                    visitor.visit(Role.DEPTH, rough, 1, rough.depth()));
        }
        return new Voice(pitch, level, partials, vibrato, tremolo, rough);
    }

    private static Wobble walk(Wobble wobble, Role depth, Visitor visitor) {
        return wobble.isPresent()
                ? new Wobble(
                        visitor.visit(Role.RATE, wobble, 0, wobble.rate()),
                        visitor.visit(depth, wobble, 1, wobble.depth()),
                        visitor.visit(Role.PHASE, wobble, 2, wobble.phase()))
                : wobble;
    }

    /** The time of a lone point means nothing, unless it is the peak of a level. */
    private static Envelope walk(Envelope envelope, Role role, Visitor visitor) {
        double[] times = new double[envelope.size()];
        double[] values = new double[envelope.size()];
        for (int point = 0; point < times.length; point++) {
            if (times.length > 1 || role == Role.LEVEL) {
                times[point] = visitor.visit(Role.TIME, envelope, 2 * point, envelope.time(point));
            }
            values[point] = visitor.visit(role, envelope, 2 * point + 1, envelope.value(point));
        }
        return new Envelope(times, values);
    }
}
