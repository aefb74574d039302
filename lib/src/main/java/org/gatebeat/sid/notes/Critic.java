package org.gatebeat.sid.notes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.gatebeat.music.Key;
import org.gatebeat.music.PitchClass;

/** Judges takes of a pattern by a few rules of thumb. Each rule is worth about 1. */
final class Critic {
    private static final Key SCALE = new Key(0, false);

    /** Semitones, tritones and major sevenths. */
    private static final int CLASHES = PitchClass.set(1, 6, 11);

    /** The pitch classes that each voice needs, not to be dull. */
    private static final int[] ENOUGH_CLASSES = {3, 3, 5};

    private static final int WIDEST_STEP = 9;

    private final Style style;

    /** The lead's bars so far. */
    private final Set<List<Integer>> heard = new HashSet<>();

    Critic(Style style) {
        this.style = style;
    }

    void remember(int[] pattern) {
        heard.addAll(leadBars(pattern));
    }

    double merit(int[] pattern, Texture wanted) {
        Texture played = Texture.of(pattern);
        double merit = 0;
        for (int voice = 0; voice < Arrangement.VOICES; voice++) {
            long classes = Arrays.stream(pitches(pattern, voice))
                    .map(PitchClass::of)
                    .distinct()
                    .count();
            merit += (voice == Sheet.MIDDLE ? 0.5 : 1) * Math.min(1, (double) classes / ENOUGH_CLASSES[voice]);
            merit -= 0.2 * Math.abs(played.grade(voice) - wanted.grade(voice));
        }
        merit += 0.2
                * leadBars(pattern).stream()
                        .distinct()
                        .filter(bar -> !heard.contains(bar))
                        .count();
        return merit
                + 2 * grooveShare(pattern)
                + 0.5 * chordChanges(pattern)
                - 4 * strayShare(pattern)
                - 2 * clashShare(pattern)
                - leapShare(pitches(pattern, Sheet.LEAD));
    }

    private static double strayShare(int[] pattern) {
        return Arrays.stream(pattern)
                .filter(Cell::isPitched)
                .map(cell -> Cell.pitches(cell).allMatch(SCALE::contains) ? 0 : 1)
                .average()
                .orElse(0);
    }

    /** From 0 to 2, by the commonest pitch class of the bass in each bar. */
    private int chordChanges(int[] pattern) {
        Set<Integer> roots = new HashSet<>();
        for (int first = 0; first < pattern.length; first += style.barSize()) {
            int[] bass = pitches(Arrays.copyOfRange(pattern, first, first + style.barSize()), Sheet.BASS);
            Pitches.commonest(Arrays.stream(bass).map(PitchClass::of).toArray()).ifPresent(roots::add);
        }
        return Math.clamp(roots.size() - 1, 0, 2);
    }

    /** Of the accompaniment's notes after the first bar, those that keep the rhythm of the bar before. */
    private double grooveShare(int[] pattern) {
        int bar = style.barSize();
        return IntStream.range(bar, pattern.length)
                .filter(place -> place % Arrangement.VOICES != Sheet.LEAD
                        && (Cell.starts(pattern[place]) || Cell.starts(pattern[place - bar])))
                .map(place -> Cell.starts(pattern[place]) == Cell.starts(pattern[place - bar])
                                && Cell.isDrum(pattern[place]) == Cell.isDrum(pattern[place - bar])
                        ? 1
                        : 0)
                .average()
                .orElse(0);
    }

    /** Of the beats, those on which two voices' last notes clash. */
    private double clashShare(int[] pattern) {
        int[] held = new int[Arrangement.VOICES];
        int beat = style.meter().rowsPerBeat() * Arrangement.VOICES;
        int clashes = 0;
        for (int place = 0; place < pattern.length; place++) {
            held[place % Arrangement.VOICES] =
                    Cell.isPitched(pattern[place]) ? pattern[place] : held[place % Arrangement.VOICES];
            if (place % beat == Sheet.LEAD) {
                int notes = PitchClass.set(Arrays.stream(held)
                        .filter(Cell::isPitched)
                        .flatMap(Cell::pitches)
                        .toArray());
                clashes += Arrays.stream(held)
                                .filter(Cell::isPitched)
                                .anyMatch(cell -> (PitchClass.transpose(CLASHES, Cell.pitch(cell)) & notes) != 0)
                        ? 1
                        : 0;
            }
        }
        return (double) clashes * beat / pattern.length;
    }

    private static double leapShare(int[] pitches) {
        int leaps = 0;
        for (int note = 1; note < pitches.length; note++) {
            leaps += Math.abs(pitches[note] - pitches[note - 1]) > WIDEST_STEP ? 1 : 0;
        }
        return (double) leaps / Math.max(1, pitches.length);
    }

    private static int[] pitches(int[] pattern, int voice) {
        return Arrays.stream(Cell.voice(pattern, voice))
                .filter(Cell::isPitched)
                .map(Cell::pitch)
                .toArray();
    }

    private List<List<Integer>> leadBars(int[] pattern) {
        int[] lead = Cell.voice(pattern, Sheet.LEAD);
        int rows = style.meter().rowsPerBar();
        List<List<Integer>> bars = new ArrayList<>();
        for (int first = 0; first < lead.length; first += rows) {
            bars.add(Arrays.stream(lead, first, first + rows)
                    .map(Cell::pitch)
                    .boxed()
                    .toList());
        }
        return bars;
    }
}
