package org.gatebeat.sid.notes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.music.PitchClass;

/** What one voice does in one row, for the model: an action and perhaps a pitch, packed into an int. */
final class Cell {
    static final int HOLD = 0;
    static final int RELEASE = 1;
    private static final int FIRST_DRUM = 2;
    static final int TIE = FIRST_DRUM + Drum.ALL.size();
    static final int NOTE = TIE + 1;
    private static final int FIRST_CHORD = NOTE + 1;

    /** The arpeggios that have an action, as semitones above their lowest note. Larger ones come later. */
    private static final List<List<Integer>> CHORDS = Arrays.stream(
                    ("0c 03 04 05 07 08 09 025 027 035 036 039 057 05a 037 038 047 049 058 059"
                                    + " 0259 0358 0379 037a 047a 047b")
                            .split(" "))
            .map(chord ->
                    chord.chars().mapToObj(digit -> Character.digit(digit, 16)).toList())
            .toList();

    static final int ACTIONS = FIRST_CHORD + CHORDS.size();
    static final int LOWEST = 12;
    static final int PITCHES = 96;

    private Cell() {}

    static int of(int action, int pitch) {
        return Pitches.fold(pitch, LOWEST, LOWEST + PITCHES - 1) << 8 | action;
    }

    static int of(Drum drum) {
        return FIRST_DRUM + Drum.ALL.indexOf(drum);
    }

    /** The largest known chord that has no notes but these. */
    static int chordAction(List<Integer> intervals) {
        int notes =
                PitchClass.set(intervals.stream().mapToInt(Integer::intValue).toArray());
        for (int chord = CHORDS.size() - 1; chord > 0; chord--) {
            if (CHORDS.get(chord).stream().allMatch(interval -> PitchClass.isIn(notes, interval))) {
                return FIRST_CHORD + chord;
            }
        }
        return FIRST_CHORD;
    }

    static int action(int cell) {
        return cell & 0xFF;
    }

    static int pitch(int cell) {
        return cell >> 8;
    }

    static boolean starts(int cell) {
        return action(cell) >= FIRST_DRUM;
    }

    static boolean isDrum(int cell) {
        return starts(cell) && !isPitched(cell);
    }

    static boolean isPitched(int cell) {
        return action(cell) >= TIE;
    }

    static boolean isChord(int cell) {
        return action(cell) >= FIRST_CHORD;
    }

    static Drum drum(int cell) {
        return Drum.ALL.get(action(cell) - FIRST_DRUM);
    }

    /** All that a cell with a pitch sounds. */
    static IntStream pitches(int cell) {
        return isChord(cell)
                ? chord(cell).stream().mapToInt(interval -> pitch(cell) + interval)
                : IntStream.of(pitch(cell));
    }

    /** One voice's cells, out of rows of all three. */
    static int[] voice(int[] rows, int voice) {
        return IntStream.range(0, rows.length / Arrangement.VOICES)
                .map(row -> rows[row * Arrangement.VOICES + voice])
                .toArray();
    }

    static List<Integer> chord(int cell) {
        return CHORDS.get(action(cell) - FIRST_CHORD);
    }
}
