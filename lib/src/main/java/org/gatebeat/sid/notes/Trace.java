package org.gatebeat.sid.notes;

import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.music.Note;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.chip.Envelope;
import org.gatebeat.sid.chip.Registers;

/** What one voice of a write log does in each frame. */
final class Trace {

    /** Semitones a frame that a held note may move by, and that a new one must. */
    private static final double DRIFT = 0.5;

    private static final double LEAP = 0.75;

    final Timbre[] timbre;

    /** MIDI pitches, at first with A at 440 Hz. */
    final float[] pitch;

    /** Whether the gate opened in the frame, if only for a moment. */
    final boolean[] struck;

    private final byte[] states;
    private final int place;

    private Trace(WriteLog log, byte[] states, int voice) {
        this.states = states;
        place = voice % Arrangement.VOICES;
        timbre = new Timbre[log.frames()];
        pitch = new float[log.frames()];
        struck = new boolean[log.frames()];
        double unitPitch = semitones(log.video().clock() / Sequencer.PHASES / Note.hertz(0));
        int base = Sequencer.firstRegister(voice);
        int volume = Sequencer.firstRegister(voice - place) + Registers.MODE_VOLUME;
        Envelope envelope = new Envelope();
        boolean open = false;
        boolean turnedDown = false;
        for (int frame = 0; frame < log.frames(); frame++) {
            for (int write = log.start(frame); write < log.end(frame); write++) {
                int value = log.value(write);
                envelope.write(log.register(write) - base, value);
                if (log.register(write) == base + Registers.CONTROL) {
                    struck[frame] |= !open && (value & Step.GATE) != 0;
                    open = (value & Step.GATE) != 0;
                }
                turnedDown = log.register(write) == volume ? (value & Registers.FULL_VOLUME) == 0 : turnedDown;
            }
            envelope.skip(log.frameCycles());
            pitch[frame] = (float) (unitPitch + semitones(Math.max(1, word(frame, Registers.FREQUENCY_LOW))));
            // A fresh note counts as sounding while the chip keeps its envelope waiting.
            boolean sounds = envelope.level() > 0 || (open && (struck[frame] || (frame > 0 && struck[frame - 1])));
            timbre[frame] =
                    !sounds || turnedDown ? Timbre.FADED : isMuted(frame) ? Timbre.MUTE : Timbre.of(waveform(frame));
        }
    }

    /** One for each voice of each chip. */
    static List<Trace> of(WriteLog log) {
        List<byte[]> chips =
                IntStream.range(0, log.chips()).mapToObj(log::states).toList();
        return IntStream.range(0, chips.size() * Arrangement.VOICES)
                .mapToObj(voice -> new Trace(log, chips.get(voice / Arrangement.VOICES), voice))
                .toList();
    }

    /** The semitones, from -0.5 to 0.5, by which the pitches of all these lie above the scale. */
    static double tuning(List<Trace> traces) {
        int[] cents = new int[100];
        for (Trace trace : traces) {
            for (int frame = 0; frame < trace.frames(); frame++) {
                if (trace.isPitched(frame)) {
                    cents[Math.round(100 * trace.pitch[frame]) % 100]++;
                }
            }
        }
        // The peak, since a vibrato that stays above its note would pull a mean up.
        int best = 0;
        long most = 0;
        for (int cent = 0; cent < 100; cent++) {
            long near = 0;
            for (int away = -4; away <= 4; away++) {
                near += (5L - Math.abs(away)) * cents[Math.floorMod(cent + away, 100)];
            }
            if (near > most) {
                most = near;
                best = cent;
            }
        }
        return (best > 50 ? best - 100 : best) / 100.0;
    }

    void retune(double tuning) {
        for (int frame = 0; frame < frames(); frame++) {
            pitch[frame] -= (float) tuning;
        }
    }

    int frames() {
        return timbre.length;
    }

    boolean isPitched(int frame) {
        return timbre[frame] == Timbre.PITCHED;
    }

    /** Whether one held pitch gives way to another here, as in legato. An arpeggio's steps are too short to count. */
    boolean leaps(int frame) {
        return frame >= 2
                && frame + 3 < frames()
                && Math.abs(pitch[frame] - pitch[frame - 1]) > LEAP
                && holds(frame - 1)
                && holds(frame + 1)
                && holds(frame + 2)
                && holds(frame + 3);
    }

    int waveform(int frame) {
        return own(frame, Registers.CONTROL) & ~Step.GATE;
    }

    boolean isOpen(int frame) {
        return (own(frame, Registers.CONTROL) & Step.GATE) != 0;
    }

    Adsr envelope(int frame) {
        return Adsr.of(own(frame, Registers.ATTACK_DECAY) << 8 | own(frame, Registers.SUSTAIN_RELEASE));
    }

    Sweep pulse(int from, int to) {
        return Sweep.through(IntStream.range(from, to)
                .map(frame -> word(frame, Registers.WIDTH_LOW) & Sweep.MOST)
                .toArray());
    }

    boolean isFiltered(int frame) {
        return (shared(frame, Registers.RESONANCE_ROUTING) >> place & 1) == 1;
    }

    Filter filter(int from, int to) {
        int settled = Math.min(from + 1, to - 1);
        if (!isFiltered(settled)) {
            return Filter.NONE;
        }
        int[] cutoffs = IntStream.range(settled, to)
                .map(frame ->
                        Registers.cutoff(shared(frame, Registers.CUTOFF_LOW), shared(frame, Registers.CUTOFF_HIGH)))
                .toArray();
        return new Filter(
                shared(settled, Registers.MODE_VOLUME) >> 4 & 7,
                shared(settled, Registers.RESONANCE_ROUTING) >> 4,
                Sweep.through(cutoffs));
    }

    private boolean holds(int frame) {
        return isPitched(frame) && isPitched(frame - 1) && Math.abs(pitch[frame] - pitch[frame - 1]) < DRIFT;
    }

    private boolean isMuted(int frame) {
        return pitch[frame] < Sequencer.LOWEST_PITCH - DRIFT
                || (place == 2
                        && (shared(frame, Registers.MODE_VOLUME) & Registers.THIRD_VOICE_OFF) != 0
                        && !isFiltered(frame));
    }

    private int word(int frame, int register) {
        return own(frame, register) | own(frame, register + 1) << 8;
    }

    private int own(int frame, int register) {
        return shared(frame, place * Registers.VOICE_SPAN + register);
    }

    private int shared(int frame, int register) {
        return states[frame * Registers.COUNT + register] & 0xFF;
    }

    private static double semitones(double ratio) {
        return 12 * StrictMath.log(ratio) / StrictMath.log(2);
    }
}
