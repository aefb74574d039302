package org.gatebeat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gatebeat.audio.Sound;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.lofi.ScoreSound;
import org.gatebeat.music.Chart;
import org.gatebeat.music.Key;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Part;
import org.gatebeat.music.Score;

/** A MIDI file, played on the lo-fi instruments. */
final class MidiKind implements FileKind {
    @Override
    public String extension() {
        return MidiFile.EXTENSIONS.getFirst();
    }

    @Override
    public boolean recognises(Path file) {
        return MidiFile.EXTENSIONS.contains(SafeFiles.extension(file)) || MidiFile.recognises(file);
    }

    @Override
    public Sound open(Path file, OpenOptions options) {
        return options.resample(ScoreSound.of(MidiFile.read(file)));
    }

    @Override
    public Map<String, Object> describe(Path file) {
        Score score = MidiFile.read(file);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", "midi");
        facts.put("seconds", Math.round(1000 * score.seconds()) / 1000.0);
        facts.put("bpm", Math.round(100 * score.tempo().changes().getFirst().bpm()) / 100.0);
        facts.put("parts", score.parts().stream().map(Part::name).toList());
        facts.put("notes", score.pitchedNotes().count() + score.drumNotes().count());
        facts.put("drum_notes", score.drumNotes().count());
        if (score.pitchedNotes().findAny().isPresent()) {
            facts.put(
                    "key", Chart.of(score).map(Chart::key).orElse(Key.of(score)).toString());
        }
        return facts;
    }
}
