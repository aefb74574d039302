package org.gatebeat.sid.compose;

import java.util.Optional;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.music.Score;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.TuneSound;
import org.gatebeat.sid.pack.Packed;

/**
 * A finished tune.
 *
 * @param tune absent if it is only samples
 * @param packed present if it was packed from register writes, and so can run on a real machine by itself
 * @param seconds less than was asked for, if no more fits in the machine's memory
 * @param sharedPassage the length of the longest passage that a training tune has too, in the representation's units
 * @param draws 1, and one more for each that copied too much
 */
public record Composition(
        Draft draft,
        Optional<Tune> tune,
        Optional<Packed> packed,
        double seconds,
        Trial trial,
        int sharedPassage,
        int draws) {
    /** Finite. That of a tune that crashed is refused. */
    public Sound sound() {
        if (draft.content() instanceof Draft.Audio(Sound samples)) {
            return samples;
        }
        Sound endless = new TuneSound(tune.orElseThrow());
        return Sounds.take(endless, Math.round(seconds * endless.format().rate()));
    }

    /** The .sid file. */
    public byte[] bytes() {
        return tune.orElseThrow().toBytes();
    }

    /** Its notes, if it was composed as notes. */
    public Optional<Score> score() {
        return draft.score();
    }
}
