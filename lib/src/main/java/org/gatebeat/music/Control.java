package org.gatebeat.music;

import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * From this beat on, all that a channel plays is so many semitones higher and so many times as loud.
 *
 * @param gain 1 at MIDI's usual volume of 100
 */
public record Control(double beat, int channel, double semitones, double gain) {
    public Control {
        Limits.within("A MIDI channel", channel, 0, Part.CHANNELS - 1);
        if (!(beat >= 0 && gain >= 0 && Double.isFinite(beat + semitones + gain))) {
            throw new BadInputException(
                    "A control at beat %s bends by %s with a gain of %s, but they must be numbers, and only the bend"
                            + " may be negative.",
                    beat, semitones, gain);
        }
    }
}
