package org.gatebeat.sid.chip;

/** The SID's registers, counted from its first. Voice n's seven start at {@code n * VOICE_SPAN}. */
public final class Registers {
    public static final int FREQUENCY_LOW = 0;
    public static final int FREQUENCY_HIGH = 1;
    public static final int WIDTH_LOW = 2;
    public static final int WIDTH_HIGH = 3;
    public static final int CONTROL = 4;
    public static final int ATTACK_DECAY = 5;
    public static final int SUSTAIN_RELEASE = 6;
    public static final int VOICE_SPAN = 7;
    public static final int CUTOFF_LOW = 0x15;
    public static final int CUTOFF_HIGH = 0x16;
    public static final int RESONANCE_ROUTING = 0x17;
    public static final int MODE_VOLUME = 0x18;
    public static final int PADDLE_X = 0x19;
    public static final int PADDLE_Y = 0x1A;
    public static final int OSCILLATOR_3 = 0x1B;
    public static final int ENVELOPE_3 = 0x1C;

    /** Those that can be written. */
    public static final int COUNT = 25;

    /** The addresses that a chip takes up. A second and a third chip's registers are numbered on in steps of this. */
    public static final int SPAN = 32;

    public static final int MOST_CHIPS = 3;

    /** The volume that players set before they start a tune. */
    public static final int FULL_VOLUME = 0x0F;

    /** In {@link #MODE_VOLUME}, it mutes the third voice unless that is filtered. */
    public static final int THIRD_VOICE_OFF = 0x80;

    private Registers() {}

    /** The 11 bits of the filter's cutoff, from its two registers. */
    public static int cutoff(int low, int high) {
        return high << 3 | (low & 7);
    }

    /** Whether {@code register} can be written, on any of three chips. */
    public static boolean isWritable(int register) {
        return register >= 0 && register < MOST_CHIPS * SPAN && register % SPAN < COUNT;
    }
}
