package org.gatebeat.music;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.job.Limits;

/** Cuts a score into the stretches of whole beats, each with one chord, that together explain its notes best. */
final class ChordFinder {
    /** A chord that may be heard. {@code needed} must sound, {@code colours} may, and {@code doubt} counts against it. */
    private record Template(Chord chord, int needed, int colours, double doubt) {}

    private record Stretch(int start, int end, Chord chord, double merit) {}

    private static final List<Template> TEMPLATES = IntStream.range(0, PitchClass.COUNT)
            .boxed()
            .flatMap(root -> Stream.of(
                    template(root, Quality.MAJOR, 0, 2),
                    template(root, Quality.MINOR, 0, 2, 5),
                    template(root, Quality.MAJOR_SEVENTH, 0.02, 2, 9, 6),
                    template(root, Quality.MINOR_SEVENTH, 0.02, 2, 5),
                    template(root, Quality.DOMINANT, 0.02, 2, 9),
                    template(root, Quality.HALF_DIMINISHED, 0.05, 5),
                    template(root, Quality.SIXTH, 0.06, 2),
                    template(root, Quality.MINOR_SIXTH, 0.08, 2),
                    template(root, Quality.SUSPENDED, 0.08, 2, 9),
                    template(root, Quality.ALTERED, 0.08, 3, 8),
                    template(root, Quality.DIMINISHED, 0.08),
                    template(root, Quality.MINOR_MAJOR_SEVENTH, 0.1, 2),
                    template(root, Quality.AUGMENTED, 0.12)))
            .toList();

    private static final int SILENT = Integer.MAX_VALUE;

    /** In beats. */
    private static final int LONGEST_STRETCH = 8;

    private static final int LONGEST_NOTE = 64;

    /** From this pitch up a note is likely the tune, which says less about the harmony than what lies under it. */
    private static final int TUNE = 77;

    /** Players strike a little off the beat and let go late, so a beat is heard from just after it to before the next. */
    private static final double EDGE = 0.12;

    /** Merits, in units of one beat that has only the chord's own tones. */
    private static final double COLOUR = 0.6;

    private static final double CLASH = -0.9;
    private static final double MISSING = 0.2;
    private static final double ROOT_IN_BASS = 0.4;
    private static final double CHANGE_ON_BAR = 0.15;
    private static final double CHANGE_ON_HALF_BAR = 0.35;
    private static final double CHANGE_ELSEWHERE = 0.6;

    /** A tone with this share of what sounds is not missed at all. */
    private static final double HEARD_SHARE = 0.07;

    /** [beat][pitch class]: its share of what sounds in that beat. */
    private final double[][] heard;

    /** The lowest pitch in each beat. */
    private final int[] lowest;

    private final double beatsPerBar;

    private ChordFinder(List<Note> notes, int beats, double beatsPerBar) {
        // Files that were played with no click often declare one beat to the bar.
        this.beatsPerBar = beatsPerBar < 2 ? 4 : beatsPerBar;
        heard = new double[beats][PitchClass.COUNT];
        lowest = new int[beats];
        Arrays.fill(lowest, SILENT);
        notes.forEach(this::hear);
        for (double[] beat : heard) {
            double sum = Arrays.stream(beat).sum();
            Arrays.setAll(beat, pitch -> sum == 0 ? 0 : beat[pitch] / sum);
        }
    }

    static List<Change> changes(Score score) {
        List<Note> notes = score.pitchedNotes().toList();
        if (score.parts().stream().allMatch(part -> part.isDrums() || isMelody(part.notes()))
                && score.parts().stream().filter(part -> !part.isDrums()).count() < 3) {
            return List.of();
        }
        double end = notes.stream().mapToDouble(Note::end).max().orElse(0);
        int beats = Limits.within("Its length in beats", (long) Math.ceil(end - EDGE), 0, Limits.PIECE_BEATS);
        return new ChordFinder(notes, beats, score.beatsPerBar()).cut();
    }

    /** One note at a time and largely by step, unlike a broken chord. */
    private static boolean isMelody(List<Note> notes) {
        long steps = IntStream.range(1, notes.size())
                .filter(index ->
                        Math.abs(notes.get(index).pitch() - notes.get(index - 1).pitch()) <= 2)
                .filter(index -> notes.get(index - 1).end() <= notes.get(index).start() + 2 * EDGE)
                .count();
        return 2 * steps >= notes.size() - 1;
    }

    private static Template template(int root, Quality quality, double doubt, int... colours) {
        Chord chord = Chord.of(root, quality.type());
        boolean fifthOptional = Integer.bitCount(chord.tones()) > 3;
        int needed = chord.tones() & ~(fifthOptional ? PitchClass.set(root + 7) : 0);
        return new Template(chord, needed, PitchClass.transpose(PitchClass.set(colours), root), doubt);
    }

    private void hear(Note note) {
        double end = Math.clamp(note.end(), note.start() + 2 * EDGE, note.start() + LONGEST_NOTE);
        double weight = note.pitch() >= TUNE ? 0.5 : 1;
        for (int beat = (int) note.start(); beat < Math.min(end, heard.length); beat++) {
            double overlap = Math.min(end, beat + 1 - EDGE) - Math.max(note.start(), beat + EDGE);
            if (overlap > 0) {
                heard[beat][PitchClass.of(note.pitch())] += weight * overlap;
                lowest[beat] = Math.min(lowest[beat], note.pitch());
            }
        }
    }

    private List<Change> cut() {
        int first = 0;
        while (first < heard.length && lowest[first] == SILENT) {
            first++;
        }
        // The last stretch of the best way to each beat, with the merit of that whole way.
        Stretch[] best = new Stretch[heard.length + 1];
        best[first] = new Stretch(first, first, TEMPLATES.getFirst().chord(), 0);
        for (int end = first + 1; end <= heard.length; end++) {
            for (int start = end - 1; start >= Math.max(first, end - LONGEST_STRETCH); start--) {
                Stretch stretch = fit(start, end, best[start].chord());
                double merit = best[start].merit() + stretch.merit() - cost(start);
                if (start == end - 1 || merit > best[end].merit()) {
                    best[end] = new Stretch(start, end, stretch.chord(), merit);
                }
            }
        }
        List<Stretch> way = new ArrayList<>();
        for (int end = heard.length; end > first; end = best[end].start()) {
            way.add(best[end]);
        }
        return inWholeBars(way.reversed());
    }

    /** A player may come in late or stop short, but a chart runs from bar line to bar line, or a loop of it would drift. */
    private List<Change> inWholeBars(List<Stretch> way) {
        List<Change> changes = new ArrayList<>();
        for (int index = 0; index < way.size(); index++) {
            Stretch stretch = way.get(index);
            double start = stretch.start() / beatsPerBar;
            double end = stretch.end() / beatsPerBar;
            start = index == 0 ? Math.min(Math.ceil(start - 0.5), Math.ceil(end) - 1) : start;
            end = index == way.size() - 1 ? Math.max(Math.floor(end + 0.5), Math.floor(start) + 1) : end;
            changes.add(new Change(stretch.chord(), end - start));
        }
        return Change.joined(changes);
    }

    private double cost(int beat) {
        double place = beat % beatsPerBar;
        return place == 0 ? CHANGE_ON_BAR : place == beatsPerBar / 2 ? CHANGE_ON_HALF_BAR : CHANGE_ELSEWHERE;
    }

    /** The best chord for some beats. Through silence the one before holds. */
    private Stretch fit(int start, int end, Chord before) {
        double[] tones = new double[PitchClass.COUNT];
        double[] basses = new double[PitchClass.COUNT];
        int floor = Arrays.stream(lowest, start, end).min().orElse(0);
        int sounding = 0;
        for (int beat = start; beat < end; beat++) {
            if (lowest[beat] != SILENT) {
                sounding++;
                // In a broken chord the bass is still the note that it rose from.
                boolean rose = lowest[start] == floor && lowest[beat] - floor > 2;
                basses[PitchClass.of(rose ? floor : lowest[beat])]++;
                for (int pitch = 0; pitch < PitchClass.COUNT; pitch++) {
                    tones[pitch] += heard[beat][pitch];
                }
            }
        }
        Stretch best = new Stretch(start, end, before, sounding == 0 ? 0 : Double.NEGATIVE_INFINITY);
        for (int index = 0; sounding > 0 && index < TEMPLATES.size(); index++) {
            Template template = TEMPLATES.get(index);
            double merit = merit(template, tones, sounding)
                    + ROOT_IN_BASS * basses[template.chord().root()];
            best = merit > best.merit() ? new Stretch(start, end, template.chord(), merit) : best;
        }
        return best;
    }

    private static double merit(Template template, double[] tones, int beats) {
        int members = template.chord().tones();
        double merit = -template.doubt() * beats;
        for (int pitch = 0; pitch < PitchClass.COUNT; pitch++) {
            int bit = 1 << pitch;
            merit += tones[pitch] * ((members & bit) != 0 ? 1 : (template.colours() & bit) != 0 ? COLOUR : CLASH);
            if ((template.needed() & bit) != 0) {
                merit -= MISSING * Math.max(0, beats - tones[pitch] / HEARD_SHARE);
            }
        }
        return merit;
    }
}
