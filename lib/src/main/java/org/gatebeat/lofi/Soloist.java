package org.gatebeat.lofi;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.gatebeat.lofi.Section.Kind;
import org.gatebeat.music.Chord;
import org.gatebeat.music.Key;
import org.gatebeat.music.Note;
import org.gatebeat.music.PitchClass;

/** Plays a sparse melody: a motif, room or an answer, the motif varied, and a close, all bent to fit the chords. */
final class Soloist {
    private static final int MOTIF_BEATS = 2 * Section.BEATS;
    private static final double LONGEST_BEATS = 3;
    private static final double LATE_SECONDS = 0.018;

    /** A note this near a change belongs to the chord that comes. */
    private static final double ANTICIPATION = 0.3;

    private final TreeMap<Double, Span> spans = new TreeMap<>();
    private final Key key;
    private final Feel feel;
    private final SplittableRandom random;
    private final int pentatonic;

    /** The pitches of the pentatonic scale from the bottom up, and the rung that the melody keeps near. */
    private final List<Integer> ladder;

    private final int centre;
    private final boolean answers;
    private final List<Note> notes = new ArrayList<>();

    Soloist(List<Span> spans, Key key, Mood mood, Feel feel, SplittableRandom random) {
        spans.forEach(span -> this.spans.put(span.start(), span));
        this.key = key;
        this.feel = feel;
        this.random = random;
        pentatonic = PitchClass.transpose(PitchClass.set(0, 2, 4, 7, 9), key.relativeMajor());
        ladder = IntStream.range(56, 104)
                .filter(pitch -> PitchClass.isIn(pentatonic, pitch))
                .boxed()
                .toList();
        centre = random.nextInt(8, 10);
        answers = Chance.of(0.3 + 0.6 * mood.energy, random);
    }

    List<Note> play(List<Section> sections) {
        Motif main = Motif.draw(random);
        Motif contrast = Motif.draw(random);
        boolean stated = false;
        for (Section section : sections) {
            Kind kind = section.kind();
            if (kind == Kind.INTRO || kind == Kind.GROOVE || kind == Kind.ENDING) {
                continue;
            }
            Motif motif = kind == Kind.B ? contrast : main;
            for (int start = section.start(); start < section.end(); start += MOTIF_BEATS) {
                int turn = (start - section.start()) / MOTIF_BEATS % 4;
                if (turn == 0) {
                    sing(motif, start, section);
                } else if (turn == 2) {
                    sing(stated || kind == Kind.B ? motif.varied(random) : motif, start, section);
                } else if (turn == 3 || kind == Kind.OUTRO) {
                    sing(motif.settling(stated ? 3 : 2, -1), start, section);
                } else if (answers && kind != Kind.BREAK) {
                    sing(motif.settling(2, 0), start + 2, section);
                }
            }
            stated |= kind == Kind.A;
        }
        return notes;
    }

    private void sing(Motif motif, int start, Section section) {
        List<Motif.Tone> tones = motif.tones();
        int sung = 0;
        for (int index = 0; index < tones.size(); index++) {
            Motif.Tone tone = tones.get(index);
            double from = start + tone.step() / 4.0;
            boolean last = index == tones.size() - 1;
            double to = Math.min(
                    section.end(),
                    last ? from + LONGEST_BEATS : start + tones.get(index + 1).step() / 4.0);
            if (from >= section.end() - ANTICIPATION) {
                return;
            }
            Span span = spanAt(from + ANTICIPATION);
            // B lies a step above a low melody, and a step below a high one.
            int aim = ladder.get(centre + tone.height() + (section.kind() == Kind.B ? 2 * (8 - centre) + 1 : 0));
            sung = fit(aim, span.chord(), to - from >= 1 || from % 2 == 0, sung);
            if (to > span.end() && !PitchClass.isIn(spanAt(span.end()).chord().tones(), sung)) {
                to = span.end();
            }
            double velocity = (section.kind().hasBeat() ? 74 : 64) + 2 * tone.height() - (tone.step() % 2 == 1 ? 8 : 0);
            notes.add(feel.play(from, to - 0.03, sung, velocity, LATE_SECONDS));
        }
    }

    /** The nearest pitch that does not rub against the chord, or repeat the one before. A weighty note is in the chord. */
    private int fit(int aim, Chord chord, boolean weighty, int before) {
        int tones = chord.tones();
        int rubbing = PitchClass.transpose(tones, 1) | PitchClass.transpose(tones, -1);
        int good = tones | (weighty ? 0 : pentatonic & ~rubbing);
        int allowed = good & ~(chord.type().has(11) || chord.type().has(1) ? PitchClass.set(chord.root()) : 0);
        return Collections.min(
                IntStream.rangeClosed(aim - 6, aim + 6)
                        .filter(pitch -> PitchClass.isIn(allowed, pitch))
                        .boxed()
                        .toList(),
                Comparator.comparingDouble(
                        pitch -> Math.abs(pitch - aim) + (pitch == before ? 3 : 0) + (key.contains(pitch) ? 0 : 1.5)));
    }

    private Span spanAt(double beat) {
        return Objects.requireNonNull(spans.floorEntry(beat)).getValue();
    }
}
