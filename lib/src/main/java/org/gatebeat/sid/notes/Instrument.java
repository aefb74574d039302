package org.gatebeat.sid.notes;

import java.util.List;
import org.gatebeat.job.Limits;

/**
 * A short program for one voice's registers, which runs from the start of each note.
 *
 * @param pulse the pulse width, from 0 to 4,095
 * @param gate the most frames for which it keeps the gate open, or 0 for as long as the note lasts
 * @param restart the frames before each note in which the envelope is cleared, so that the attack comes on time
 */
public record Instrument(Adsr envelope, Wavetable wavetable, Sweep pulse, Filter filter, int gate, int restart) {
    /** Two frames outlast the 33 ms for which the chip can keep an envelope waiting. */
    static final int FULL_RESTART = 2;

    private static final Sweep SQUARE = Sweep.still(0x800);

    public Instrument {
        Limits.within("An instrument's gate", gate, 0, Integer.MAX_VALUE);
        Limits.within("An instrument's restart", restart, 0, FULL_RESTART);
    }

    /** With a square pulse, no filter, and a full restart. */
    static Instrument of(Adsr envelope, Wavetable wavetable) {
        return new Instrument(envelope, wavetable, SQUARE, Filter.NONE, 0, FULL_RESTART);
    }

    /** The same sound as an arpeggio of so many semitones above the note. */
    public Instrument playing(List<Integer> intervals) {
        return withWavetable(wavetable.playing(intervals));
    }

    Instrument withWavetable(Wavetable value) {
        return new Instrument(envelope, value, pulse, filter, gate, restart);
    }

    Instrument withPulse(Sweep value) {
        return new Instrument(envelope, wavetable, value, filter, gate, restart);
    }

    Instrument withFilter(Filter value) {
        return new Instrument(envelope, wavetable, pulse, value, gate, restart);
    }

    Instrument withGate(int frames) {
        return new Instrument(envelope, wavetable, pulse, filter, frames, restart);
    }

    Instrument withRestart(int frames) {
        return new Instrument(envelope, wavetable, pulse, filter, gate, frames);
    }
}
