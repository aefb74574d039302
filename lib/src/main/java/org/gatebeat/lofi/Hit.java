package org.gatebeat.lofi;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.gatebeat.music.Note;
import org.gatebeat.music.Score;

/** A clip that starts at a frame of the track. */
record Hit(long frame, Clip clip, double gain, double pan) {
    private static final Map<Drum, Clip> KIT = new ConcurrentHashMap<>();
    private static final Map<Drum, Drum> STAND_INS = Map.of(Drum.RIM, Drum.SNARE, Drum.OPEN_HAT, Drum.HAT);

    /** The drum notes of a score in order, on the user's samples where there are any. */
    static List<Hit> of(Score score, Map<Drum, Clip> samples) {
        List<Hit> hits = new ArrayList<>();
        score.drumNotes().forEach(note -> {
            Drum drum = Drum.of(note.pitch());
            Clip own = samples.getOrDefault(drum, samples.get(STAND_INS.getOrDefault(drum, drum)));
            double force = (double) note.velocity() / Note.MOST;
            hits.add(new Hit(
                    Band.frame(score, note.start()),
                    own != null ? own : KIT.computeIfAbsent(drum, Hit::synthesised),
                    drum.peak() * force * Math.sqrt(force),
                    drum.pan()));
        });
        hits.sort(Comparator.comparingLong(Hit::frame));
        return hits;
    }

    private static Clip synthesised(Drum drum) {
        float[] stroke = drum.stroke();
        return new Clip(stroke, stroke);
    }
}
