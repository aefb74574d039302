package org.gatebeat.sid.compose;

import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.BadInputException;
import org.gatebeat.sid.Player;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.TuneSound;

/** What came of playing something that was generated. */
public enum Trial {
    CRASHED,
    SILENT,
    SOUNDING;

    /** Five frames of the machine's time. Real players take a tenth of one. */
    private static final int CYCLE_BUDGET = 100_000;

    private static final double HEARD_SECONDS = 10;
    private static final int BLOCKS_A_SECOND = 10;

    /** The blocks in which the chip clicks as its volume is set. */
    private static final int CLICK_BLOCKS = 3;

    /** -50 dB of full scale. */
    private static final double LEAST_POWER = 1e-5;

    private static final double LEAST_SHARE = 0.1;

    /** A tune must run for all of {@code frames}, and for the next that a recording reaches. Then it is listened to. */
    static Trial of(Tune tune, int frames, double seconds) {
        try {
            Player player = new Player(tune, CYCLE_BUDGET);
            boolean wrote = false;
            for (int frame = 0; frame <= frames + 1; frame++) {
                player.nextFrame();
                wrote |= player.writes() > 0;
            }
            return wrote ? of(new TuneSound(tune), seconds) : SILENT;
        } catch (BadInputException _) {
            return CRASHED;
        }
    }

    /** Sounding takes a tenth of the first ten seconds, so that a click does not count. */
    static Trial of(Sound sound, double seconds) {
        long heard = (long) (Math.min(seconds, HEARD_SECONDS) * sound.format().rate());
        return soundingShare(Sounds.take(sound, heard)) >= LEAST_SHARE ? SOUNDING : SILENT;
    }

    /** The share of a finite sound's tenths of a second that vary audibly. */
    static double soundingShare(Sound sound) {
        float[] block = new float[(int) (sound.format().rate() / BLOCKS_A_SECOND)];
        int blocks = 0;
        int sounding = 0;
        try (SoundReader reader = Sounds.mono(sound).open()) {
            for (; reader.read(block, block.length) == block.length; blocks++) {
                double sum = 0;
                double squares = 0;
                for (float sample : block) {
                    sum += sample;
                    squares += sample * sample;
                }
                double power = (squares - sum * sum / block.length) / block.length;
                sounding += blocks >= CLICK_BLOCKS && power > LEAST_POWER ? 1 : 0;
            }
        }
        return (double) sounding / Math.max(1, blocks - CLICK_BLOCKS);
    }
}
