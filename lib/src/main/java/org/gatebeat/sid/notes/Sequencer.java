package org.gatebeat.sid.notes;

import java.util.Arrays;
import java.util.List;
import org.gatebeat.music.Note;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.chip.Registers;
import org.jspecify.annotations.Nullable;

/** Plays a song as a tune's player would, writing only the registers that change. */
final class Sequencer {
    /** An oscillator's phase has 24 bits, and gains its frequency register on every cycle. */
    static final double PHASES = 1 << 24;

    /** Below about 16 Hz an oscillator only clicks, and its frequency register ends short of 4 kHz. */
    static final int LOWEST_PITCH = 12;

    static final int HIGHEST_PITCH = 106;

    private final Arrangement song;
    private final Grid grid;
    private final WriteLog.Builder log = new WriteLog.Builder();
    private final int[] written = new int[Registers.MOST_CHIPS * Registers.SPAN];

    private Sequencer(Arrangement song) {
        this.song = song;
        grid = song.grid();
        Arrays.fill(written, -1);
    }

    static WriteLog play(Arrangement song) {
        return new Sequencer(song).play();
    }

    /** The first of a voice's registers, with the voices of all chips counted through. */
    static int firstRegister(int voice) {
        return voice / Arrangement.VOICES * Registers.SPAN + voice % Arrangement.VOICES * Registers.VOICE_SPAN;
    }

    private WriteLog play() {
        Voice[] voices = new Voice[song.voices().size()];
        Arrays.setAll(voices, voice -> new Voice(song.voices().get(voice), firstRegister(voice)));
        for (int frame = 0; frame < grid.frames(); frame++) {
            for (Voice voice : voices) {
                voice.play(frame);
            }
            for (int first = 0; first < voices.length; first += Arrangement.VOICES) {
                filter(voices, first, frame);
            }
            log.frame();
        }
        return log.timing(grid.video(), grid.frameCycles()).build();
    }

    private void filter(Voice[] voices, int first, int frame) {
        Filter filter = Filter.NONE;
        int since = -1;
        int routing = 0;
        for (int place = 0; place < Arrangement.VOICES; place++) {
            Tone struck = voices[first + place].struck;
            if (struck != null && struck.instrument().filter().mode() != 0) {
                routing |= 1 << place;
                if (grid.start(struck) > since) {
                    since = grid.start(struck);
                    filter = struck.instrument().filter();
                }
            }
        }
        int chip = firstRegister(first);
        // A change of mode or cutoff thumps on a 6581, so they stay as they are while nothing is filtered.
        if (routing != 0 || frame == 0) {
            int cutoff = filter.cutoff().at(frame - since);
            write(chip + Registers.CUTOFF_LOW, cutoff & 7);
            write(chip + Registers.CUTOFF_HIGH, cutoff >> 3);
            write(chip + Registers.MODE_VOLUME, Math.max(filter.mode(), Filter.LOW_PASS) << 4 | Registers.FULL_VOLUME);
        }
        write(chip + Registers.RESONANCE_ROUTING, filter.resonance() << 4 | routing);
    }

    private void write(int register, int value) {
        if (written[register] != value) {
            written[register] = value;
            log.poke(register, value);
        }
    }

    private void writeWord(int register, int value) {
        write(register, value & 0xFF);
        write(register + 1, value >> 8);
    }

    private final class Voice {
        private final List<Tone> tones;
        private final int base;
        private int next;

        /** The last note that was not tied. */
        private @Nullable Tone struck;

        Voice(List<Tone> tones, int base) {
            this.tones = tones;
            this.base = base;
        }

        void play(int frame) {
            while (next < tones.size() && grid.start(tones.get(next)) <= frame) {
                Tone tone = tones.get(next++);
                if (!tone.tied() || struck == null) {
                    struck = tone;
                    write(base + Registers.CONTROL, Math.max(0, written[base + Registers.CONTROL]) & ~Step.GATE);
                }
            }
            if (struck == null) {
                for (int register = 0; register < Registers.VOICE_SPAN; register++) {
                    write(base + register, 0);
                }
            } else {
                sound(tones.get(next - 1), struck.instrument(), frame - grid.start(struck), frame);
            }
        }

        private void sound(Tone tone, Instrument instrument, int sinceStruck, int frame) {
            int age = frame - grid.start(tone);
            Wavetable wavetable = tone.instrument().wavetable();
            double hertz = Note.hertz(wavetable.pitch(tone.pitch(), age) + song.tuning());
            writeWord(
                    base + Registers.FREQUENCY_LOW,
                    Math.clamp(Math.round(hertz * PHASES / grid.video().clock()), 1, 0xFFFF));
            writeWord(base + Registers.WIDTH_LOW, instrument.pulse().at(sinceStruck));
            boolean restarting = isRestarting(frame, age);
            boolean open =
                    !restarting && age < tone.gate() && (instrument.gate() == 0 || sinceStruck < instrument.gate());
            // The gate goes first: a slow release that is set before it would bring back the envelope's delay.
            write(base + Registers.CONTROL, wavetable.step(age).waveform() | (open ? Step.GATE : 0));
            write(
                    base + Registers.ATTACK_DECAY,
                    restarting ? 0 : instrument.envelope().attackDecay());
            write(
                    base + Registers.SUSTAIN_RELEASE,
                    restarting ? 0 : instrument.envelope().sustainRelease());
        }

        /** A short note gives up less than half of its frames to the next one's restart. */
        private boolean isRestarting(int frame, int age) {
            if (next == tones.size() || tones.get(next).tied()) {
                return false;
            }
            int left = grid.start(tones.get(next)) - frame;
            return left <= tones.get(next).instrument().restart() && left <= age;
        }
    }
}
