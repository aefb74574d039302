package org.gatebeat.sid.chip;

/** The digital half of a SID: three oscillators, each with an envelope and each tied to the one before it. */
public final class Voices {
    static final int COUNT = 3;

    final Oscillator[] oscillators = new Oscillator[COUNT];
    final Envelope[] envelopes = new Envelope[COUNT];

    public Voices(ChipModel model) {
        for (int voice = 0; voice < COUNT; voice++) {
            oscillators[voice] = new Oscillator(model);
            envelopes[voice] = new Envelope();
        }
    }

    /** Writes one of the first 21 registers. */
    public void write(int register, int value) {
        int voice = register / Registers.VOICE_SPAN;
        int own = register % Registers.VOICE_SPAN;
        if (own <= Registers.CONTROL) {
            oscillators[voice].write(own, value, source(voice));
        }
        envelopes[voice].write(own, value);
    }

    /** Lets time pass without making sound. */
    public void skip(long cycles) {
        for (long left = cycles; left > 0; ) {
            int span = untilSync((int) Math.min(left, 1 << 20));
            int restarts = restartsAfter(span);
            for (int voice = 0; voice < COUNT; voice++) {
                oscillators[voice].advance(span);
                envelopes[voice].skip(span);
            }
            restart(restarts);
            left -= span;
        }
    }

    /** What register $1B reads as. */
    public int thirdOscillator() {
        return oscillators[2].output(source(2).phase) >> 4;
    }

    /** What register $1C reads as. */
    public int thirdEnvelope() {
        return envelopes[2].level();
    }

    /** The oscillator that synchronises and ring-modulates this voice. */
    Oscillator source(int voice) {
        return oscillators[(voice + COUNT - 1) % COUNT];
    }

    /** The cycles, up to {@code most}, for which no oscillator restarts another. */
    int untilSync(int most) {
        int span = most;
        for (int voice = 0; voice < COUNT; voice++) {
            if (oscillators[voice].isSynced()) {
                span = Math.min(span, source(voice).cyclesToSync());
            }
        }
        return span;
    }

    /** A bit for each voice that restarts at the end of the coming span. */
    int restartsAfter(int span) {
        int restarts = 0;
        for (int voice = 0; voice < COUNT; voice++) {
            if (oscillators[voice].isSynced() && source(voice).cyclesToSync() == span) {
                restarts |= 1 << voice;
            }
        }
        // A source that is itself restarted in that cycle never shows its top bit.
        return restarts & ~(restarts << 1 | restarts >> (COUNT - 1));
    }

    void restart(int restarts) {
        for (int voice = 0; voice < COUNT; voice++) {
            if ((restarts >> voice & 1) != 0) {
                oscillators[voice].phase = 0;
            }
        }
    }
}
