package org.gatebeat.sid.notes;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.gatebeat.music.Note;
import org.gatebeat.music.Part;
import org.gatebeat.music.Score;
import org.gatebeat.music.Tempo;

/** Writes a song as a score. Each bar gets the tempo that makes it last as long as its rows do. */
final class Notation {
    private static final int SQUARE_LEAD = 80;
    private static final int SAW_LEAD = 81;
    private static final int OCARINA = 79;
    private static final int VELOCITY = 100;
    private static final int TIED_VELOCITY = 80;
    private static final double DRUM_BEATS = 0.25;

    private final Arrangement song;
    private final Grid grid;

    /** The number of the bar that starts at each frame, to one past the song's last. */
    private final TreeMap<Double, Integer> bars = new TreeMap<>();

    private final List<Tempo.Change> tempo = new ArrayList<>();
    private final List<Note> drums = new ArrayList<>();

    private Notation(Arrangement song) {
        this.song = song;
        grid = song.grid();
        int first = song.meter().firstRow();
        int step = song.meter().rowsPerBar();
        boolean pickup = song.voices().stream()
                .anyMatch(tones -> !tones.isEmpty() && tones.getFirst().row() < first);
        for (int row = pickup ? first - step : first; bars.isEmpty() || bars.lastKey() <= grid.frames(); row += step) {
            double bpm = 60 * grid.frameRate() * song.meter().beatsPerBar() / (frame(row + step) - frame(row));

            if (tempo.isEmpty() || Math.abs(bpm - tempo.getLast().bpm()) > 1e-6) {
                tempo.add(new Tempo.Change((double) bars.size() * song.meter().beatsPerBar(), bpm));
            }
            bars.put(frame(row), bars.size());
        }
    }

    static Score score(Arrangement song) {
        return new Notation(song).score();
    }

    static double start(Arrangement song) {
        return new Notation(song).bars.firstKey() / song.grid().frameRate();
    }

    private Score score() {
        List<Part> parts = new ArrayList<>();
        for (int voice = 0; voice < song.voices().size(); voice++) {
            List<Tone> tones = song.voices().get(voice);
            parts.add(new Part("Voice " + (voice + 1), voice, program(tones), notes(tones)));
        }
        if (!drums.isEmpty()) {
            parts.add(new Part("Drums", Part.DRUMS, 0, drums));
        }
        return new Score(parts, new Tempo(tempo), song.meter().beatsPerBar(), beat(grid.frames()));
    }

    private List<Note> notes(List<Tone> tones) {
        List<Note> notes = new ArrayList<>();
        for (Held held : Held.of(tones, grid)) {
            Tone tone = held.tone();
            double start = beat(held.start());
            Wavetable wavetable = tone.instrument().wavetable();
            if (tone.isDrum()) {
                drums.add(new Note(start, DRUM_BEATS, Drum.of(wavetable).key, VELOCITY));
                continue;
            }
            for (int interval : wavetable.chord()) {
                int pitch = Math.clamp((long) tone.pitch() + interval, 0, Note.MOST);
                notes.add(new Note(start, beat(held.faded()) - start, pitch, tone.tied() ? TIED_VELOCITY : VELOCITY));
            }
        }
        return notes;
    }

    /** The General MIDI instrument that is nearest to the waveform of most notes. */
    private static int program(List<Tone> tones) {
        Map<Integer, Integer> votes = new TreeMap<>();
        for (Tone tone : tones) {
            int waveform = tone.instrument().wavetable().sustained().waveform();
            int program = (waveform & Step.PULSE) != 0 ? SQUARE_LEAD : (waveform & Step.SAW) != 0 ? SAW_LEAD : OCARINA;
            votes.merge(program, tone.isDrum() ? 0 : 1, Integer::sum);
        }
        return votes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(SQUARE_LEAD);
    }

    /** Where a row starts, or would if the song went on to either side. */
    private double frame(int row) {
        int nearest = Math.clamp(row, 0, grid.rows() - 1);
        return grid.start(nearest) + (row - nearest) * grid.rowFrames();
    }

    private double beat(int frame) {
        Map.Entry<Double, Integer> bar = bars.floorEntry((double) frame);
        Double next = bars.higherKey((double) frame);
        if (bar == null || next == null) {
            return 0;
        }
        return (bar.getValue() + (frame - bar.getKey()) / (next - bar.getKey()))
                * song.meter().beatsPerBar();
    }
}
