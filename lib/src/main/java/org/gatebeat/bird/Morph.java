package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * A bird between two others. Their notes are paired in order; what only one of them has fades in or out. Pitches move
 * evenly in semitones, and times and levels in a straight line.
 */
public final class Morph {
    private static final Envelope SILENT = Envelope.constant(0);

    private final double share;
    private final double fromSeconds;
    private final double toSeconds;

    private Morph(double share, Syllable from, Syllable to) {
        this.share = share;
        fromSeconds = from.seconds();
        toSeconds = to.seconds();
    }

    /** With a {@code share} of 0 it is {@code from}, and with 1 {@code to}. */
    public static Patch between(Patch from, Patch to, double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new BadInputException("The share of the second bird is %s, but must be from 0 to 1.", share);
        }
        return mixed(from.requireSound(), to.requireSound(), share);
    }

    /** Of two patches that are known to sound. */
    static Patch mixed(Patch from, Patch to, double share) {
        if (share == 0 || share == 1) {
            return share == 0 ? from : to;
        }
        List<Syllable> ours = from.notes();
        List<Syllable> theirs = to.notes();
        int count = Math.max(ours.size(), theirs.size());
        List<Syllable> notes = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            Syllable one = partner(ours, index, count);
            Syllable other = partner(theirs, index, count);
            notes.add(new Morph(share, one, other).blend(one, other));
        }
        return new Patch(from.seconds() + share * (to.seconds() - from.seconds()), notes, echoes(from, to, share))
                .tidied();
    }

    /** Even steps that start with {@code from} and end with {@code to}. A lone step is the half way. */
    public static List<Patch> steps(Patch from, Patch to, int count) {
        Limits.within("The number of steps", count, 1, Limits.BROOD);
        from.requireSound();
        to.requireSound();
        return IntStream.range(0, count)
                .mapToObj(step -> mixed(from, to, count == 1 ? 0.5 : (double) step / (count - 1)))
                .toList();
    }

    /** One's fade out as the other's fade in. Only the loudest stay, so that they grow no more in number. */
    private static List<Reflection> echoes(Patch from, Patch to, double share) {
        if (from.echoes().equals(to.echoes())) {
            return from.echoes();
        }
        return Stream.concat(
                        from.echoes().stream().map(echo -> echo.withGain((1 - share) * echo.gain())),
                        to.echoes().stream().map(echo -> echo.withGain(share * echo.gain())))
                .sorted(Comparator.comparingDouble(echo -> -Math.abs(echo.gain())))
                .limit(Math.max(from.echoes().size(), to.echoes().size()))
                .toList();
    }

    /** Of the shorter song each note has several partners, and is silent for all but the first. */
    private static Syllable partner(List<Syllable> notes, int index, int count) {
        int own = (int) ((long) index * notes.size() / count);
        boolean isFirst = index == 0 || own != (long) (index - 1) * notes.size() / count;
        return isFirst ? notes.get(own) : notes.get(own).alone(new Repeat(0, 0, 0));
    }

    private Syllable blend(Syllable from, Syllable to) {
        List<Voice> voices = new ArrayList<>();
        for (int index = 0; index < Math.max(from.voices().size(), to.voices().size()); index++) {
            voices.add(blend(voice(from, to, index), voice(to, from, index)));
        }
        List<Band> noise = new ArrayList<>();
        for (int index = 0; index < Math.max(from.noise().size(), to.noise().size()); index++) {
            Band one = band(from, to, index);
            Band other = band(to, from, index);
            noise.add(new Band(
                    ratio(one.centre(), other.centre()),
                    ratio(one.width(), other.width()),
                    level(one.level(), other.level())));
        }
        return new Syllable(mix(from.start(), to.start()), mix(fromSeconds, toSeconds), voices, noise, List.of());
    }

    private static Voice voice(Syllable own, Syllable other, int index) {
        if (index < own.voices().size()) {
            return own.voices().get(index);
        }
        Voice lent = other.fitted(own.seconds()).voices().get(index);
        return lent.withEnvelopes(lent.pitch(), SILENT, lent.partials());
    }

    private static Band band(Syllable own, Syllable other, int index) {
        return index < own.noise().size()
                ? own.noise().get(index)
                : other.noise().get(index).withLevel(SILENT);
    }

    private Voice blend(Voice from, Voice to) {
        List<Envelope> partials = new ArrayList<>();
        for (int index = 0;
                index < Math.max(from.harmonics().size(), to.harmonics().size());
                index++) {
            partials.add(blend(partial(from, index), partial(to, index), false));
        }
        Roughness one = from.roughness();
        Roughness other = to.roughness();
        return new Voice(
                blend(from.pitch(), to.pitch(), true),
                level(from.level(), to.level()),
                partials,
                blend(from.vibrato(), to.vibrato()),
                blend(from.tremolo(), to.tremolo()),
                new Roughness(ratio(one.width(), other.width()), mix(one.depth(), other.depth())));
    }

    private static Envelope partial(Voice voice, int index) {
        return index < voice.harmonics().size() ? voice.harmonics().get(index) : SILENT;
    }

    private Wobble blend(Wobble from, Wobble to) {
        return new Wobble(ratio(from.rate(), to.rate()), mix(from.depth(), to.depth()), mix(from.phase(), to.phase()));
    }

    private Envelope level(Envelope from, Envelope to) {
        return blend(from.gated(fromSeconds), to.gated(toSeconds), false).inner();
    }

    /**
     * It has no more points than the larger of the two, so that patches do not swell from one generation to the next.
     */
    private Envelope blend(Envelope from, Envelope to, boolean isPitch) {
        double seconds = mix(fromSeconds, toSeconds);
        DoubleUnaryOperator blended = time -> {
            double one = from.at(time / seconds * fromSeconds);
            double other = to.at(time / seconds * toSeconds);
            return isPitch ? ratio(one, other) : mix(one, other);
        };
        Envelope both = Envelope.sampling(
                blended,
                DoubleStream.concat(
                        from.times().map(time -> time / fromSeconds * seconds),
                        to.times().map(time -> time / toSeconds * seconds)));
        return both.thinned(Math.max(from.size(), to.size()));
    }

    private double mix(double from, double to) {
        return from + share * (to - from);
    }

    /** A frequency of 0 stands for one that is absent, and takes the other's. */
    private double ratio(double from, double to) {
        return from == 0 || to == 0 ? from + to : from * StrictMath.pow(to / from, share);
    }
}
