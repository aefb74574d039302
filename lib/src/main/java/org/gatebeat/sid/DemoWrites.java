package org.gatebeat.sid;

import org.gatebeat.music.Note;
import org.gatebeat.sid.chip.Registers;
import org.gatebeat.sid.machine.Video;

/** Four bars of bass, chords and a drum, for trying things with no tune at hand. */
public final class DemoWrites {
    private static final int ROW_FRAMES = 12;
    private static final int BAR_ROWS = 8;

    /** A minor, F, C and G, in MIDI notes. */
    private static final int[][] CHORDS = {{69, 72, 76}, {65, 69, 72}, {67, 72, 76}, {67, 71, 74}};

    private static final int[] ROOTS = {33, 29, 36, 31};

    /** For a sawtooth, a pulse and noise: the waveform, attack and decay, and sustain and release. */
    private static final int[][] INSTRUMENTS = {{0x20, 0x09, 0x69}, {0x40, 0x0A, 0x49}, {0x80, 0x04, 0x04}};

    private DemoWrites() {}

    public static WriteLog log() {
        WriteLog.Builder log = new WriteLog.Builder()
                .poke(Registers.RESONANCE_ROUTING, 0xC1)
                .poke(Registers.MODE_VOLUME, 0x1F)
                .poke(Registers.VOICE_SPAN + Registers.WIDTH_HIGH, 0x06);
        for (int voice = 0; voice < INSTRUMENTS.length; voice++) {
            log.poke(voice * Registers.VOICE_SPAN + Registers.ATTACK_DECAY, INSTRUMENTS[voice][1]);
            log.poke(voice * Registers.VOICE_SPAN + Registers.SUSTAIN_RELEASE, INSTRUMENTS[voice][2]);
        }
        for (int frame = 0; frame < CHORDS.length * BAR_ROWS * ROW_FRAMES; frame++) {
            int row = frame / ROW_FRAMES;
            int age = frame % ROW_FRAMES;
            int[] notes = {
                ROOTS[row / BAR_ROWS] + row % 2 * 12, CHORDS[row / BAR_ROWS][age % 3], row % 4 == 2 ? 84 : 105
            };
            for (int voice = 0; voice < notes.length; voice++) {
                double hertz = Note.hertz(notes[voice]);
                int frequency = (int) Math.round(hertz * (1 << 24) / Video.PAL.clock());
                log.poke(voice * Registers.VOICE_SPAN + Registers.FREQUENCY_LOW, frequency & 0xFF);
                log.poke(voice * Registers.VOICE_SPAN + Registers.FREQUENCY_HIGH, frequency >> 8);
                log.poke(voice * Registers.VOICE_SPAN + Registers.CONTROL, INSTRUMENTS[voice][0] | (age < 8 ? 1 : 0));
            }
            log.poke(Registers.CUTOFF_HIGH, 0x70 - 5 * age).frame();
        }
        return log.build();
    }
}
