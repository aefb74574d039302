package org.gatebeat.sid.machine;

/** One 16-bit timer of a {@link Cia}. It counts ticks, which are cycles or another timer's underflows. */
final class Timer {
    private static final int START = 0x01;
    private static final int ONE_SHOT = 0x08;
    private static final int LOAD = 0x10;

    int latch = 0xFFFF;
    int control;

    /** What the counter last started from. It shows this for two cycles, and never shows 0 while it runs. */
    private int loaded = 0xFFFF;

    private int ticksLeft;

    boolean isRunning() {
        return (control & START) != 0;
    }

    int counter() {
        return isRunning() ? Math.min(loaded, ticksLeft) : loaded;
    }

    /** Ticks from now to the {@code count}-th underflow. */
    long ticksTo(long count) {
        return !isRunning() || (count > 1 && (control & ONE_SHOT) != 0)
                ? Commodore64.NEVER
                : ticksLeft + (count - 1) * (latch + 1);
    }

    /** Returns the number of underflows. */
    long advance(long ticks) {
        if (!isRunning()) {
            return 0;
        }
        long past = ticks - ticksLeft;
        if (past < 0) {
            ticksLeft = (int) -past;
            return 0;
        }
        loaded = latch;
        if ((control & ONE_SHOT) != 0) {
            control &= ~START;
            return 1;
        }
        ticksLeft = latch + 1 - (int) (past % (latch + 1));
        return 1 + past / (latch + 1);
    }

    void setLow(int value) {
        latch = (latch & 0xFF00) | value;
    }

    void setHigh(int value) {
        latch = value << 8 | (latch & 0xFF);
        if (!isRunning()) {
            loaded = latch;
        }
    }

    /** Starting and loading each take a cycle, which delays only a timer that {@code countsCycles}. */
    void setControl(int value, boolean countsCycles) {
        boolean loads = (value & LOAD) != 0;
        if (loads || ((value ^ control) & START) != 0) {
            loaded = loads ? latch : counter();
            ticksLeft = loaded + 1 + (countsCycles ? (loads ? 2 : 1) : 0);
        }
        control = value & ~LOAD;
    }
}
