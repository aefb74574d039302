package org.gatebeat.sid.notes;

import static org.gatebeat.sid.notes.Step.NOISE;
import static org.gatebeat.sid.notes.Step.PULSE;
import static org.gatebeat.sid.notes.Step.SAW;
import static org.gatebeat.sid.notes.Step.TRIANGLE;
import static org.gatebeat.sid.notes.Step.above;
import static org.gatebeat.sid.notes.Step.at;

import java.util.List;

/** Gatebeat's own instruments. */
public final class StockInstruments {
    /** A wide pulse that slowly thins, and sings once it is held. */
    public static final Instrument PULSE_LEAD = Instrument.of(Adsr.of(0x09A8), singing(above(PULSE, 0)))
            .withPulse(new Sweep(0x780, -28, 0x240, 0x780, true));

    public static final Instrument SAW_LEAD = Instrument.of(Adsr.of(0x09A8), singing(above(PULSE, 0), above(SAW, 0)));
    public static final Instrument REED = Instrument.of(Adsr.of(0x28B6), singing(above(PULSE, 0)))
            .withPulse(new Sweep(0x1C0, 10, 0x1C0, 0x380, true));
    public static final Instrument FLUTE = Instrument.of(Adsr.of(0x38E8), singing(above(TRIANGLE, 0)));
    public static final Instrument BRASS = Instrument.of(Adsr.of(0x39B6), singing(above(SAW, 0)));
    public static final Instrument ORGAN = Instrument.of(Adsr.of(0x0594), Wavetable.of(above(PULSE, 0)));
    public static final Instrument STRINGS = Instrument.of(Adsr.of(0x6A99), singing(above(PULSE, 0)))
            .withPulse(new Sweep(0x300, 44, 0x300, 0xD00, true));

    /** Struck, and dying away to a third. */
    public static final Instrument PIANO = Instrument.of(Adsr.of(0x0A58), Wavetable.of(above(PULSE, 0)))
            .withPulse(new Sweep(0x280, 56, 0x280, 0x800, false));

    public static final Instrument BELL =
            Instrument.of(Adsr.of(0x0A6A), Wavetable.of(above(PULSE, 0), above(PULSE, 0), above(TRIANGLE, 0)));
    public static final Instrument PLUCK = Instrument.of(Adsr.of(0x0948), Wavetable.of(above(PULSE, 0), above(SAW, 0)));

    /** The filter closes over each note. */
    public static final Instrument ROUND_BASS = Instrument.of(Adsr.of(0x08C5), Wavetable.of(above(PULSE, 0)))
            .withPulse(new Sweep(0x400, 48, 0x400, 0x900, true))
            .withFilter(new Filter(Filter.LOW_PASS, 10, new Sweep(0x500, -80, 0x240, 0x500, false)));

    public static final Instrument ACID_BASS = Instrument.of(Adsr.of(0x09C4), Wavetable.of(above(SAW, 0)))
            .withFilter(new Filter(Filter.LOW_PASS, 15, new Sweep(0x640, -110, 0x280, 0x640, false)));

    /** A click of noise stands in for a hi-hat. */
    public static final Instrument SLAP_BASS = Instrument.of(
                    Adsr.of(0x08A6), Wavetable.of(at(NOISE, 100), above(PULSE, 0)))
            .withPulse(new Sweep(0x200, 96, 0x200, 0x700, true));

    /** For arpeggios, which sit behind the tune. */
    public static final Instrument SHIMMER =
            Instrument.of(Adsr.of(0x0869), arpeggio(PULSE)).withPulse(new Sweep(0x300, 64, 0x300, 0xA00, true));

    public static final Instrument GLASS = Instrument.of(Adsr.of(0x09A9), arpeggio(TRIANGLE));
    public static final Instrument BUZZ = Instrument.of(Adsr.of(0x0868), arpeggio(SAW));

    public static final Instrument KICK = Instrument.of(
                    Adsr.of(0x07E5),
                    Wavetable.of(
                            at(NOISE, 96),
                            at(PULSE, 52),
                            at(PULSE, 45),
                            at(PULSE, 39),
                            at(TRIANGLE, 35),
                            at(TRIANGLE, 31)))
            .withGate(4);
    public static final Instrument SNARE = Instrument.of(
                    Adsr.of(0x06C8),
                    Wavetable.of(at(NOISE, 100), at(PULSE, 57), at(PULSE, 53), at(NOISE, 97), at(NOISE, 101)))
            .withGate(3);
    public static final Instrument HAT =
            Instrument.of(Adsr.of(0x0343), Wavetable.of(at(NOISE, 106))).withGate(2);

    /** By General MIDI's families of eight programs. */
    private static final List<Instrument> FAMILIES = List.of(
            PIANO,
            BELL,
            ORGAN,
            PLUCK,
            ROUND_BASS,
            STRINGS,
            STRINGS,
            BRASS,
            REED,
            FLUTE,
            PULSE_LEAD,
            STRINGS,
            BELL,
            PLUCK,
            BELL,
            PLUCK);

    private static final int SAW_PROGRAM = 81;

    private StockInstruments() {}

    /** The nearest to a General MIDI program, counted from 0. */
    static Instrument forProgram(int program) {
        return program == SAW_PROGRAM ? SAW_LEAD : FAMILIES.get(program / 8);
    }

    static Instrument forDrum(Drum drum) {
        return switch (drum) {
            case KICK -> KICK;
            case SNARE -> SNARE;
            case HAT -> HAT;
        };
    }

    private static Wavetable singing(Step... steps) {
        return Wavetable.of(steps).withVibrato(new Vibrato(12, 8, 0.25));
    }

    private static Wavetable arpeggio(int waveform) {
        return new Wavetable(List.of(above(waveform, 0), above(waveform, 4), above(waveform, 7)), 0, Vibrato.NONE);
    }
}
