package org.gatebeat.lofi;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.gradient.LstmSampler;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.music.Change;
import org.gatebeat.music.Chord;
import org.gatebeat.music.Key;
import org.gatebeat.music.PitchClass;

/**
 * Has the model write several loops, under masks that make each fill its bars and lead back to its start, and keeps
 * one by how well it goes round.
 */
final class LoopWriter {
    private static final int DRAFTS = 20;

    /** Roots lead by a step, a fourth or a fifth. Thirds and tritones only drift. */
    private static final int LEADING = PitchClass.set(1, 2, 5, 7, 10, 11);

    /** Down a fifth or a semitone, which lead best. */
    private static final int FALLING = PitchClass.set(5, 11);

    private static final Sampling LIKELY = new Sampling(1, 0.96);

    /** Leaves every class that the masks allow some chance, whatever the model thinks. */
    private static final float LEAST = 1e-9f;

    private final LofiModel model;
    private final Key key;
    private final Optional<Mood> leaning;
    private final SplittableRandom random;

    /** What the mood multiplies each chord's chance by. */
    private final double[] liking;

    /** A loop being written, with the model ready to predict its next chord. */
    private final class Draft {
        final LstmSampler sampler;
        final ChordHistory history;
        final List<Change> changes = new ArrayList<>();

        Draft(LstmSampler sampler, ChordHistory history) {
            this.sampler = sampler;
            this.history = history;
        }

        Draft copy() {
            Draft copy = new Draft(sampler.copy(), history.copy());
            copy.changes.addAll(changes);
            return copy;
        }

        void add(Change change) {
            changes.add(change);
            history.add(ChordToken.of(change.chord(), key), change.bars());
            sampler.feed(history.inputs());
        }
    }

    LoopWriter(LofiModel model, Key key, Optional<Mood> leaning, SplittableRandom random) {
        this.model = model;
        this.key = key;
        this.leaning = leaning;
        this.random = random;
        liking = IntStream.range(0, ChordToken.COUNT)
                .mapToDouble(number -> leaning.map(
                                mood -> liking(ChordToken.numbered(number).in(key), mood))
                        .orElse(1.0))
                .toArray();
    }

    static boolean leads(Chord from, Chord to) {
        return PitchClass.isIn(LEADING, to.root() - from.root());
    }

    /** The tonic, or a chord of the key that can stand in for it. */
    static boolean isRestful(Chord chord, Key key) {
        int degree = PitchClass.of(chord.root() - key.tonic());
        boolean major = chord.quality().isMajor();
        boolean minor = chord.quality().isMinor();
        return key.minor()
                ? (minor && degree == 0) || (major && (degree == 3 || degree == 8))
                : (minor && degree == 9) || (major && (degree == 0 || degree == 5));
    }

    /** A loop that starts with {@code opening}, and contrasts with and leads back to {@code before} if there is one. */
    List<Change> loop(List<Change> opening, int bars, List<Change> before) {
        Draft start = new Draft(model.lstm().sampler(), new ChordHistory(key.minor(), false, 0));
        start.sampler.feed(start.history.inputs());
        before.forEach(start::add);
        start.changes.clear();
        opening.forEach(start::add);
        List<Draft> drafts = Stream.generate(() -> complete(start.copy(), bars, before))
                .limit(DRAFTS)
                .toList();
        return Chance.pick(drafts, draft -> merit(draft, before), random).changes;
    }

    private Draft complete(Draft draft, int bars, List<Change> before) {
        for (int left = (int) Math.round(4 * (bars - Change.bars(draft.changes))); left > 0; ) {
            ChordToken chord = nextChord(draft, left, before);
            int quarters = length(draft, chord, left);
            draft.add(new Change(chord.in(key), quarters / 4.0));
            left -= quarters;
        }
        return draft;
    }

    private ChordToken nextChord(Draft draft, int left, List<Change> before) {
        boolean first = draft.changes.isEmpty();
        float[] weights = draft.sampler.probabilities(ChordHistory.CHORD_HEAD);
        for (int number = 0; number < weights.length; number++) {
            Chord chord = ChordToken.numbered(number).in(key);
            boolean allowed = first
                    ? before.isEmpty()
                            || chord.root() != before.getFirst().chord().root()
                    : !isSame(chord, draft.changes.getLast().chord()) && (left > 2 || closes(draft, chord));
            double chance = weights[number] + LEAST;
            chance = first && leaning.isPresent() ? asOpening(chord, chance) : chance;
            weights[number] = allowed ? (float) (chance * liking[number]) : 0;
        }
        return ChordToken.numbered(LIKELY.draw(weights, random));
    }

    /** Songs start on the tonic, but lo-fi starts as readily on any major or minor chord of its key. */
    private double asOpening(Chord chord, double chance) {
        boolean settled = chord.quality().isMajor() || chord.quality().isMinor();
        return settled && foreignTones(chord) == 0 ? Math.sqrt(chance) : chance / 10;
    }

    /** In quarters of a bar. A chord stays in its bar or ends on a bar line, and only one that leads home may be last. */
    private int length(Draft draft, ChordToken chord, int left) {
        BitSet classes = ChordHistory.lengthsOf(chord);
        float[] chances = draft.sampler.probabilities(ChordHistory.LENGTH_HEAD, classes);
        float[] weights = new float[ChordHistory.LENGTHS.size()];
        for (int index = 0; index < weights.length; index++) {
            int quarters = ChordHistory.LENGTHS.get(index);
            int after = left - quarters;
            boolean fits = after >= 0 && quarters <= 8 && (after % 4 == 0 || after / 4 == (left - 1) / 4);
            if (fits && (after > 0 || closes(draft, chord.in(key)))) {
                double pace = leaning.map(mood -> pace(quarters, mood)).orElse(1.0);
                weights[index] = (float) ((chances[classes.nextSetBit(0) + index] + LEAST) * pace);
            }
        }
        return ChordHistory.LENGTHS.get(Sampling.PLAIN.draw(weights, random));
    }

    private double merit(Draft draft, List<Change> before) {
        Chord first = draft.changes.getFirst().chord();
        Chord last = draft.changes.getLast().chord();
        float[] next = draft.sampler.probabilities(ChordHistory.CHORD_HEAD);
        double returns = IntStream.range(0, next.length)
                .filter(number -> isSame(ChordToken.numbered(number).in(key), first))
                .mapToDouble(number -> next[number])
                .sum();
        double merit = Math.sqrt(returns) + LEAST;
        merit *= PitchClass.isIn(FALLING, first.root() - last.root()) ? 1.5 : 1;
        merit *= leaning.isPresent() ? shapeliness(draft.changes) : 1;
        merit *= draft.changes.stream().anyMatch(change -> isRestful(change.chord(), key)) ? 1 : 0.1;
        if (!before.isEmpty()) {
            merit *= leads(last, before.getFirst().chord()) ? 1 : 0.15;
            merit *= roots(before).containsAll(roots(draft.changes)) ? 0.02 : 1;
        }
        return merit;
    }

    /** Left alone, the model likes to rock between two chords, or to leave the key for good. */
    private double shapeliness(List<Change> loop) {
        int different = roots(loop).size();
        long far =
                loop.stream().filter(change -> foreignTones(change.chord()) > 1).count();
        return StrictMath.pow(0.15, Math.max(0, 4 - different) + Math.max(0, far - 1.0))
                * StrictMath.pow(0.6, loop.size() - different);
    }

    /** Standards run on dominants. Lo-fi lingers on the major and minor sevenths of its key, IV and iii above all. */
    private double liking(Chord chord, Mood mood) {
        int degree = PitchClass.of(chord.root() - key.relativeMajor());
        double favour = switch (chord.quality()) {
            case MAJOR_SEVENTH -> degree == 5 ? 4 : 1.4;
            case MINOR_SEVENTH -> degree == 4 || degree == 9 ? 1.8 : 1;
            case SUSPENDED -> 1.5;
            case DOMINANT, ALTERED, HALF_DIMINISHED, DIMINISHED -> mood.wandering;
            case AUGMENTED, MINOR_MAJOR_SEVENTH -> mood.wandering / 2;
            default -> 1;
        };
        return favour * StrictMath.pow(mood.wandering, foreignTones(chord));
    }

    private int foreignTones(Chord chord) {
        int leading = key.minor() && chord.quality().isDominant() ? PitchClass.set(key.tonic() - 1) : 0;
        return Integer.bitCount(chord.tones() & ~key.scale() & ~leading);
    }

    private static double pace(int quarters, Mood mood) {
        return switch (quarters) {
            case 4 -> 1;
            case 2 -> mood.pace;
            case 1, 3 -> mood.pace / 5;
            default -> 0.25;
        };
    }

    private static boolean closes(Draft draft, Chord chord) {
        return !draft.changes.isEmpty() && leads(chord, draft.changes.getFirst().chord());
    }

    /** Whether the two would sound alike once they are given sevenths and ninths. */
    private static boolean isSame(Chord one, Chord other) {
        return one.root() == other.root()
                && (one.quality() == other.quality()
                        || (one.quality().isMajor() && other.quality().isMajor())
                        || (one.quality().isMinor() && other.quality().isMinor()));
    }

    private static Set<Integer> roots(List<Change> changes) {
        return changes.stream().map(change -> change.chord().root()).collect(Collectors.toSet());
    }
}
