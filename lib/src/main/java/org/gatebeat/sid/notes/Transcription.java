package org.gatebeat.sid.notes;

import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.pack.PackOptions;
import org.gatebeat.sid.pack.Packed;
import org.gatebeat.sid.pack.Packer;

/** A tune, what it writes to the chip, and the notes that were found in that. */
public record Transcription(Tune tune, WriteLog log, Arrangement song) {
    /** Enough for a tune's timer to have settled. */
    private static final int PROBE_FRAMES = 64;

    /** Transcribes the start of a tune, and refuses one that plays no note in that time. */
    public static Transcription of(Tune tune, double seconds) {
        Transcription found = evenIfSilent(tune, seconds);
        if (found.song.instruments().isEmpty()) {
            throw new BadInputException(
                    "%s: it plays no notes in its first %.3g seconds, though it may play samples. Try another"
                            + " subtune, or more seconds.",
                    tune.name(), seconds);
        }
        return found;
    }

    /** As {@link #of}, but the song may have no notes. */
    public static Transcription evenIfSilent(Tune tune, double seconds) {
        double rate = WriteLog.record(tune, PROBE_FRAMES).frameRate();
        if (!(seconds > 0 && seconds * rate <= Limits.TRANSCRIBED_FRAMES)) {
            throw new BadInputException(
                    "%s: the length is %s seconds, but must be above 0 and, at this tune's speed, at most %,d.",
                    tune.name(), seconds, (long) (Limits.TRANSCRIBED_FRAMES / rate));
        }
        WriteLog log = WriteLog.record(tune, (int) Math.ceil(seconds * rate));
        return new Transcription(tune, log, Transcriber.transcribe(log));
    }

    /** How well the song, played again, keeps the tune's pitches. */
    public Fidelity fidelity() {
        return Fidelity.of(log, song.writes());
    }

    /** The song as a tune with the same credits and chip, as far as it fits. */
    public Packed replay() {
        return Packer.pack(
                song.writes(),
                PackOptions.DEFAULT
                        .withCredits(tune.header().credits())
                        .withModel(tune.header().model())
                        .withCut(true));
    }
}
