package org.gatebeat.formula;

import java.util.Locale;

/** How a bytebeat's result becomes a sample. */
public enum Mode {
    /** Its low eight bits, with silence at 128. */
    BYTE,
    /** Its low eight bits in two's complement. */
    SIGNED,
    /** A number from -1 to 1. */
    FLOAT,
    /** The text runs once and returns a function of the time in seconds and the rate, which gives -1 to 1. */
    FUNC;

    public boolean isEightBit() {
        return this == BYTE || this == SIGNED;
    }

    /** The name that {@code --mode} takes. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
