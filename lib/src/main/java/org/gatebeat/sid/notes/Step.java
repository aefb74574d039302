package org.gatebeat.sid.notes;

import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * One frame of a {@link Wavetable}.
 *
 * @param waveform the control register, whose gate bit is left out
 * @param pitch semitones above the note, or a MIDI pitch if {@code fixed}
 */
public record Step(int waveform, double pitch, boolean fixed) {
    static final int TRIANGLE = 0x10;
    static final int SAW = 0x20;
    static final int PULSE = 0x40;
    static final int NOISE = 0x80;

    static final int GATE = 0x01;
    static final int TEST = 0x08;

    /** The bits that make a voice's sound depend on its neighbour's: sync and ring modulation. */
    static final int COUPLING = 0x06;

    public Step {
        waveform = Limits.within("A waveform", waveform, 0, 0xFF) & ~GATE;
        if (!Double.isFinite(pitch)) {
            throw new BadInputException("A step's pitch is %s, but must be a number.", pitch);
        }
    }

    /** So many semitones above the note. */
    static Step above(int waveform, double semitones) {
        return new Step(waveform, semitones, false);
    }

    /** At one pitch whatever the note, as in a drum. */
    static Step at(int waveform, double pitch) {
        return new Step(waveform, pitch, true);
    }

    Timbre timbre() {
        return Timbre.of(waveform);
    }

    /** Whether it sounds the note, or an interval from it. */
    boolean follows() {
        return !fixed && timbre() == Timbre.PITCHED;
    }
}
