package org.gatebeat.sid.notes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.music.Key;

/**
 * A song's {@link Cell}s from a bar line on, row after row. The voices are in the order bass, middle, lead, and the
 * pitches are moved so that the key is C major or A minor. Immutable.
 */
final class Sheet {
    static final int BASS = 0;
    static final int MIDDLE = 1;
    static final int LEAD = 2;
    static final int PATTERN_BARS = 4;

    /** A bar of the lead counts as melody, which can be copied by itself, if it has so many pitches. */
    private static final int MELODY_PITCHES = 3;

    private final int[] cells;
    private final int rowsPerBar;

    Sheet(int[] cells, int rowsPerBar) {
        this.cells = cells.clone();
        this.rowsPerBar = rowsPerBar;
    }

    /** Of a song whose voices are {@link #inOrder}. */
    static Sheet of(Arrangement song, Key key) {
        Grid grid = song.grid();
        int[] cells = new int[grid.rows() * Arrangement.VOICES];
        for (int voice = 0; voice < Arrangement.VOICES; voice++) {
            for (Held held : Held.of(song.voices().get(voice), grid)) {
                Tone tone = held.tone();
                cells[tone.row() * Arrangement.VOICES + voice] = cell(tone, shift(key));
                int release = grid.rowAt((int) (held.released() + grid.rowFrames() / 2));
                if (!tone.isDrum() && release > tone.row() && held.released() < grid.frames()) {
                    cells[release * Arrangement.VOICES + voice] = Cell.RELEASE;
                }
            }
        }
        int bar = song.meter().rowsPerBar() * Arrangement.VOICES;
        int from = Math.min(cells.length, song.meter().firstRow() * Arrangement.VOICES);
        while (from + bar < cells.length
                && Arrays.stream(cells, from, from + bar).noneMatch(Cell::starts)) {
            from += bar;
        }
        return new Sheet(
                Arrays.copyOfRange(cells, from, cells.length), song.meter().rowsPerBar());
    }

    /** The first chip's voices: the lowest, then of the others the one with more drums and chords, then the last. */
    static Arrangement inOrder(Arrangement song) {
        List<List<Tone>> voices = new ArrayList<>(song.voices().subList(0, Arrangement.VOICES));
        voices.sort(Comparator.comparingDouble(Sheet::height));
        voices.subList(MIDDLE, Arrangement.VOICES)
                .sort(Comparator.comparingDouble(tones -> melodicShare(tones) * height(tones)));
        return new Arrangement(song.grid(), song.meter(), song.tuning(), voices);
    }

    /** The semitones, from -6 to 5, that take a key to C major or A minor. */
    static int shift(Key key) {
        return Pitches.nearest(tonic(key.minor()), key.tonic()) - key.tonic();
    }

    static int tonic(boolean minor) {
        return minor ? 9 : 0;
    }

    int rows() {
        return cells.length / Arrangement.VOICES;
    }

    int cell(int row, int voice) {
        return cells[row * Arrangement.VOICES + voice];
    }

    /** Its cells four bars at a time, without those that are empty or came before. A short end is left out. */
    List<int[]> patterns() {
        int size = PATTERN_BARS * rowsPerBar * Arrangement.VOICES;
        List<int[]> patterns = new ArrayList<>();
        for (int from = 0; from == 0 || from + size <= cells.length; from += size) {
            int[] pattern = Arrays.copyOfRange(cells, from, from + size);
            if (Arrays.stream(pattern).anyMatch(Cell::starts)
                    && patterns.stream().noneMatch(known -> Arrays.equals(known, pattern))) {
                patterns.add(pattern);
            }
        }
        return patterns;
    }

    /**
     * What the copy check compares: a number for the notes of each row, whichever voices have them, and then one for
     * each row of the lead alone, so that a tune is known over another accompaniment.
     *
     * @param filler stands between the two, and for bars with no melody. Sheets that are compared must differ in it
     */
    int[] units(int filler) {
        int[] units = new int[2 * rows() + 1];
        Arrays.fill(units, filler);
        for (int row = 0; row < rows(); row++) {
            units[row] = onset(row, BASS) + onset(row, MIDDLE) + onset(row, LEAD);
        }
        for (int first = 0; first < rows(); first += rowsPerBar) {
            int[] bar =
                    IntStream.range(first, Math.min(rows(), first + rowsPerBar)).toArray();
            if (Arrays.stream(bar)
                            .map(row -> Cell.pitch(cell(row, LEAD)))
                            .filter(pitch -> pitch > 0)
                            .distinct()
                            .count()
                    >= MELODY_PITCHES) {
                Arrays.stream(bar).forEach(row -> units[rows() + 1 + row] = ~onset(row, LEAD));
            }
        }
        return units;
    }

    /** A hash of 20 bits, or 0 where nothing starts. */
    private int onset(int row, int voice) {
        int cell = cell(row, voice);
        int mixed = Cell.starts(cell) ? (Cell.pitch(cell) + 1) * 0x9E3779B1 : 0;
        return ((mixed ^ (mixed >>> 15)) * 0x85EBCA6B) >>> 12;
    }

    private static int cell(Tone tone, int shift) {
        Wavetable wavetable = tone.instrument().wavetable();
        if (tone.isDrum()) {
            return Cell.of(Drum.of(wavetable));
        }
        List<Integer> chord = wavetable.chord();
        int action = chord.size() > 1
                ? Cell.chordAction(chord.stream()
                        .map(interval -> interval - chord.getFirst())
                        .toList())
                : tone.tied() ? Cell.TIE : Cell.NOTE;
        return Cell.of(action, tone.pitch() + chord.getFirst() + shift);
    }

    /** The mean pitch, and a middling one for a voice that has none. */
    private static double height(List<Tone> tones) {
        return tones.stream()
                .filter(tone -> !tone.isDrum())
                .mapToInt(Tone::pitch)
                .average()
                .orElse(60);
    }

    private static double melodicShare(List<Tone> tones) {
        long melodic = tones.stream()
                .filter(tone ->
                        !tone.isDrum() && tone.instrument().wavetable().chord().size() == 1)
                .count();
        return melodic / (tones.size() + 1.0);
    }
}
