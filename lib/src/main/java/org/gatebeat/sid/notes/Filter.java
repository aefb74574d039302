package org.gatebeat.sid.notes;

import org.gatebeat.job.Limits;

/**
 * How an instrument sets the chip's one filter. Of the notes that go through it, the latest sets it for all.
 *
 * @param mode the sum of 1 for low-pass, 2 for band-pass and 4 for high-pass, or 0 for a voice that goes round it
 * @param resonance from 0 to 15
 * @param cutoff from 0 to 2,047
 */
public record Filter(int mode, int resonance, Sweep cutoff) {
    static final int LOW_PASS = 1;
    public static final Filter NONE = new Filter(0, 0, Sweep.still(0));

    static final int HIGHEST_CUTOFF = 0x7FF;

    public Filter {
        Limits.within("A filter's mode", mode, 0, 7);
        Limits.within("A filter's resonance", resonance, 0, 15);
        Limits.within("A filter's cutoff", cutoff.high(), 0, HIGHEST_CUTOFF);
    }
}
