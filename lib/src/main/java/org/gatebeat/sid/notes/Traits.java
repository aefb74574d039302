package org.gatebeat.sid.notes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.gatebeat.music.Key;
import org.gatebeat.music.Note;
import org.gatebeat.music.PitchClass;
import org.gatebeat.music.Score;

/**
 * Figures by which songs can be compared.
 *
 * @param notes those of all voices, with an arpeggio or a drum as one
 * @param keyShare the share of pitches, those of arpeggios too, on the major scale that has most of them
 * @param barRepetition the share of the voices' bars that are the same as an earlier bar of that voice, empty ones
 *     apart
 */
public record Traits(Key key, int notes, double notesPerSecond, double keyShare, double barRepetition) {
    public static Traits of(Arrangement song) {
        Score score = song.score();
        List<Integer> pitches = score.pitchedNotes().map(Note::pitch).toList();
        long inKey = IntStream.range(0, PitchClass.COUNT)
                .mapToLong(tonic ->
                        pitches.stream().filter(new Key(tonic, false)::contains).count())
                .max()
                .orElseThrow();
        int notes = 0;
        int bars = 0;
        int repeats = 0;
        for (List<Tone> tones : song.voices()) {
            List<Held> held = Held.of(tones, song.grid());
            List<List<Integer>> own = bars(held, song.meter());
            notes += held.size();
            bars += own.size();
            repeats += own.size() - new HashSet<>(own).size();
        }
        return new Traits(
                Key.of(score),
                notes,
                notes / song.seconds(),
                pitches.isEmpty() ? 1 : (double) inKey / pitches.size(),
                (double) repeats / Math.max(1, bars));
    }

    /** For each bar that has any, its notes' rows and pitches. */
    private static List<List<Integer>> bars(List<Held> notes, Meter meter) {
        Map<Integer, List<Integer>> bars = new TreeMap<>();
        for (Held note : notes) {
            int row = note.tone().row() - meter.firstRow();
            bars.computeIfAbsent(Math.floorDiv(row, meter.rowsPerBar()), _ -> new ArrayList<>())
                    .add(Math.floorMod(row, meter.rowsPerBar()) << 8
                            | (note.tone().isDrum() ? 0 : note.tone().pitch()));
        }
        return List.copyOf(bars.values());
    }
}
