package org.gatebeat.sid.notes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.job.Limits;

/**
 * What each voice is doing in a pattern. The model is told it, so that a new tune can be asked for a full band and does
 * not wander off into an introduction.
 *
 * @param voices for each, four times a grade of how busy it is, plus 2 for drums and 1 for chords
 * @param centres for each, its median pitch
 */
record Texture(List<Integer> voices, List<Integer> centres) {
    /** The shares of rows with a note at which each grade above silence starts. */
    private static final double[] GRADES = {0.001, 0.1, 0.2, 0.35, 0.55, 0.8};

    private static final int DRUMS = 2;
    private static final int CHORDS = 1;
    private static final List<Integer> USUAL_CENTRES = List.of(40, 60, 72);
    private static final int HIGHEST_BASS = 52;

    /** Semitones to either side of a voice's centre. */
    private static final int REACH = 14;

    static final int KINDS = 4 * (GRADES.length + 1);

    Texture {
        voices = List.copyOf(voices);
        centres = List.copyOf(centres);
        Limits.within("The number of a texture's voices", voices.size(), Arrangement.VOICES, Arrangement.VOICES);
        Limits.within("The number of a texture's centres", centres.size(), Arrangement.VOICES, Arrangement.VOICES);
        voices.forEach(kind -> Limits.within("A voice's texture", kind, 0, KINDS - 1));
        centres.forEach(pitch -> Limits.within("A voice's centre", pitch, Cell.LOWEST, Cell.LOWEST + Cell.PITCHES - 1));
    }

    static Texture of(int[] pattern) {
        List<int[]> voices = IntStream.range(0, Arrangement.VOICES)
                .mapToObj(voice -> Cell.voice(pattern, voice))
                .toList();
        return new Texture(
                voices.stream().map(Texture::kind).toList(),
                IntStream.range(0, Arrangement.VOICES)
                        .mapToObj(voice -> centre(voices.get(voice), USUAL_CENTRES.get(voice)))
                        .toList());
    }

    /** The number of voices that play. */
    int players() {
        return (int) voices.stream().filter(kind -> kind > 0).count();
    }

    /** Whether all voices play, with a real bass and a melody. */
    boolean isFull() {
        return players() == Arrangement.VOICES
                && centres.get(Sheet.BASS) <= HIGHEST_BASS
                && ((voices.get(Sheet.BASS) | voices.get(Sheet.LEAD)) & CHORDS) == 0
                && grade(Sheet.LEAD) > 1;
    }

    /** How busy a voice is, from 0. */
    int grade(int voice) {
        return voices.get(voice) / 4;
    }

    boolean hasDrums() {
        return voices.stream().anyMatch(kind -> (kind & DRUMS) != 0);
    }

    /** Whether a cell, whose pitch may be yet to come, is in character for a voice. */
    boolean suits(int voice, int cell) {
        int needs = Cell.isDrum(cell) ? DRUMS : Cell.isChord(cell) ? CHORDS : 0;
        return (voices.get(voice) & needs) == needs
                && (Cell.pitch(cell) == 0 || Math.abs(Cell.pitch(cell) - centres.get(voice)) <= REACH);
    }

    private static int kind(int[] cells) {
        long notes = Arrays.stream(cells).filter(Cell::starts).count();
        long drums = Arrays.stream(cells).filter(Cell::isDrum).count();
        long chords = Arrays.stream(cells).filter(Cell::isChord).count();
        int grade = (int) Arrays.stream(GRADES)
                .filter(share -> notes >= share * cells.length)
                .count();
        return 4 * grade + (10 * drums > notes ? DRUMS : 0) + (6 * chords > notes ? CHORDS : 0);
    }

    private static int centre(int[] cells, int otherwise) {
        int[] pitches = Arrays.stream(cells)
                .filter(Cell::isPitched)
                .map(Cell::pitch)
                .sorted()
                .toArray();
        return pitches.length == 0 ? otherwise : pitches[pitches.length / 2];
    }
}
