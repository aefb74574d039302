package org.gatebeat.lofi;

import java.util.Comparator;
import java.util.List;
import org.gatebeat.music.Note;
import org.gatebeat.music.Score;

/** A note that starts at a frame of the track, and is held for so many seconds. */
record Cue(long frame, Patch patch, int channel, Note note, double seconds) {
    /** The pitched notes of a score, in order. */
    static List<Cue> of(Score score) {
        return score.parts().stream()
                .filter(part -> !part.isDrums())
                .flatMap(part -> part.notes().stream()
                        .map(note -> new Cue(
                                Band.frame(score, note.start()),
                                Patch.of(part.program()),
                                part.channel(),
                                note,
                                score.tempo().seconds(note.end())
                                        - score.tempo().seconds(note.start()))))
                .sorted(Comparator.comparingLong(Cue::frame))
                .toList();
    }
}
