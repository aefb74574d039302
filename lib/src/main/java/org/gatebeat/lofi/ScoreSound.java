package org.gatebeat.lofi;

import java.util.Map;
import org.gatebeat.audio.Sound;
import org.gatebeat.job.Limits;
import org.gatebeat.music.Score;

/** Plays any score on the lo-fi instruments. */
public final class ScoreSound {
    private static final long RING_FRAMES = 2L * Band.RATE;

    /** The level of a long piece is set by its start, so that it can be heard at once. */
    private static final long MEASURED_FRAMES = 300L * Band.RATE;

    private ScoreSound() {}

    /** In 16-bit stereo at 44.1 kHz, with two seconds for the last notes to ring. */
    public static Sound of(Score score) {
        Limits.within("Its length in seconds", (long) score.seconds(), 0, Limits.RENDERED_SECONDS);
        long frames = Math.round(score.seconds() * Band.RATE) + RING_FRAMES;
        Band band = new Band(score, Hit.of(score, Map.of()), Tone.PLAIN, Bed.NONE);
        Recording recording = new Recording(band, band.gain(Math.min(frames, MEASURED_FRAMES)), frames);
        return new Playlist(_ -> recording, 1, true, Band.EVERYONE).limited();
    }
}
