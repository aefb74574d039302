package org.gatebeat.sid.notes;

import java.util.List;
import org.gatebeat.job.BadInputException;
import org.gatebeat.music.Score;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.chip.Registers;

/**
 * A tune as a tracker holds it: rows, and in each at most one note for each voice.
 *
 * <pre>{@code
 * Arrangement song = Transcription.of(Tune.read(Path.of("song.sid")), 60).song();
 * MidiFile.write(song.score(), Path.of("song.mid"));
 * byte[] again = Packer.pack(song.writes(), PackOptions.DEFAULT).sid();
 * }</pre>
 *
 * @param tuning the semitones by which its A lies above 440 Hz
 * @param voices three for each chip, each with its notes in order
 */
public record Arrangement(Grid grid, Meter meter, double tuning, List<List<Tone>> voices) {
    /** The voices of one chip. */
    public static final int VOICES = 3;

    public Arrangement {
        voices = voices.stream().map(List::copyOf).toList();
        if (voices.isEmpty() || voices.size() % VOICES != 0 || voices.size() > VOICES * Registers.MOST_CHIPS) {
            throw new BadInputException(
                    "A song has %d voices, but needs three for each of one to three chips.", voices.size());
        }
        for (List<Tone> tones : voices) {
            int row = -1;
            for (Tone tone : tones) {
                if (tone.row() <= row || tone.row() >= grid.rows()) {
                    throw new BadInputException(
                            "A voice has a note in row %d, but its next must be from row %d to %d.",
                            tone.row(), row + 1, grid.rows() - 1);
                }
                row = tone.row();
            }
        }
    }

    /** Those that its notes use. */
    public List<Instrument> instruments() {
        return voices.stream()
                .flatMap(List::stream)
                .map(Tone::instrument)
                .distinct()
                .toList();
    }

    public double seconds() {
        return grid.frames() / grid.frameRate();
    }

    /** Beats a minute, on average. */
    public double bpm() {
        return 60 / (grid.rowSeconds() * meter.rowsPerBeat());
    }

    /** What it writes to the chip when it is played. */
    public WriteLog writes() {
        return Sequencer.play(this);
    }

    /** Its notes for a MIDI file: a part for each voice, with arpeggios as chords, and one for the drums. */
    public Score score() {
        return Notation.score(this);
    }

    /**
     * The time in the song at which its score starts, on a bar line. It is negative if the song opens with an upbeat.
     */
    public double scoreStart() {
        return Notation.start(this);
    }
}
