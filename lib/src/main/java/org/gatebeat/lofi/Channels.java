package org.gatebeat.lofi;

import java.util.Arrays;
import org.gatebeat.music.Control;
import org.gatebeat.music.Part;
import org.gatebeat.music.PitchClass;
import org.gatebeat.music.Score;

/** How each channel of a score is bent and turned up, as the score is played through. */
final class Channels {
    private final Score score;
    private final double[] bends = new double[Part.CHANNELS];
    private final double[] gains = new double[Part.CHANNELS];
    private int next;

    Channels(Score score) {
        this.score = score;
        Arrays.fill(bends, 1);
        Arrays.fill(gains, 1);
    }

    /** Obeys the controls that come before {@code frame}. */
    void advanceTo(long frame) {
        for (; next < score.controls().size(); next++) {
            Control control = score.controls().get(next);
            if (Band.frame(score, control.beat()) >= frame) {
                return;
            }
            bends[control.channel()] = StrictMath.pow(2, control.semitones() / PitchClass.COUNT);
            gains[control.channel()] = control.gain();
        }
    }

    /** What its frequencies are multiplied by. */
    double bend(int channel) {
        return bends[channel];
    }

    double gain(int channel) {
        return gains[channel];
    }
}
