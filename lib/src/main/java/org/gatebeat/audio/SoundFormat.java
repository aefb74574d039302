package org.gatebeat.audio;

import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * The shape of a sound's samples.
 *
 * @param rate frames a second, which may be fractional
 * @param bits the depth that holds every sample exactly: 8, 16 or 24 for whole steps of 2^(1 - bits), and {@link
 *     #FLOAT} for anything else
 */
public record SoundFormat(double rate, int channels, int bits) {
    /** The depth of samples that lie on no integer grid. */
    public static final int FLOAT = 32;

    public SoundFormat {
        requireRate(rate);
        Limits.within("The number of channels", channels, 1, Limits.CHANNELS);
        if (bits != 8 && bits != 16 && bits != 24 && bits != FLOAT) {
            throw new BadInputException("The depth is %d bits, but must be 8, 16, 24 or 32.", bits);
        }
    }

    /** Refuses a rate that no sound can have. */
    public static void requireRate(double rate) {
        if (!(rate >= 1 && rate <= Limits.SAMPLE_RATE)) {
            throw new BadInputException("The rate is %s Hz, but must be from 1 to %,d.", rate, Limits.SAMPLE_RATE);
        }
    }
}
