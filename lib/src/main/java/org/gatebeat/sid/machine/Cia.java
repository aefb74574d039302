package org.gatebeat.sid.machine;

/** The timers and the interrupt line of a 6526. It catches up with the clock only when it is touched. */
final class Cia {
    static final int PORT_A = 0x0;
    static final int TIMER_A = 0x4;
    static final int INTERRUPTS = 0xD;
    static final int CONTROL_A = 0xE;

    private static final int KEYBOARD = 0x1;
    private static final int TIMER_B = 0x6;
    private static final int CONTROL_B = 0xF;
    private static final int COUNTS_UNDERFLOWS = 0x40;
    private static final int RAISED = 0x80;

    private final Timer a = new Timer();
    private final Timer b = new Timer();

    /** The ports, the clock and the serial register only hold what was written. */
    private final int[] others = new int[16];

    private int flags;
    private int enabled;
    private long time;
    private long raisedAt = Commodore64.NEVER;
    private long lastRaisedAt = -1;

    /** When the interrupt line went active, or else when it will if nothing is written. */
    long interruptAt() {
        if (raisedAt != Commodore64.NEVER) {
            return raisedAt;
        }
        long first = (enabled & 1) == 0 ? Commodore64.NEVER : a.ticksTo(1);
        long second = (enabled & 2) == 0 || !b.isRunning()
                ? Commodore64.NEVER
                : isChained() ? a.ticksTo(b.ticksTo(1)) : b.ticksTo(1);
        return Math.min(Commodore64.NEVER, time + Math.min(first, second));
    }

    /** When the line first goes active after {@code cycle}. An NMI follows even if it was acknowledged since. */
    long edgeAfter(long cycle) {
        long edge = lastRaisedAt > cycle ? lastRaisedAt : interruptAt();
        return edge > cycle ? edge : Commodore64.NEVER;
    }

    /** The first underflow of timer A after {@code cycle}. If it is stopped, the one that it would have had. */
    long underflowAfter(long cycle) {
        catchUp(cycle);
        return time + (a.isRunning() ? a.ticksTo(1) : period());
    }

    /** Whether timer A has run out since this was last asked. */
    boolean takeUnderflow(long cycle) {
        return (read(INTERRUPTS, cycle) & 1) != 0;
    }

    int period() {
        return a.latch + 1;
    }

    int read(int register, long cycle) {
        catchUp(cycle);
        return switch (register) {
            case PORT_A -> others[PORT_A] | 0x1F; // The joystick is at rest.
            case KEYBOARD -> 0xFF;
            case TIMER_A -> a.counter() & 0xFF;
            case TIMER_A + 1 -> a.counter() >> 8;
            case TIMER_B -> b.counter() & 0xFF;
            case TIMER_B + 1 -> b.counter() >> 8;
            case INTERRUPTS -> acknowledge();
            case CONTROL_A -> a.control;
            case CONTROL_B -> b.control;
            default -> others[register];
        };
    }

    void write(int register, int value, long cycle) {
        catchUp(cycle);
        switch (register) {
            case TIMER_A -> a.setLow(value);
            case TIMER_A + 1 -> a.setHigh(value);
            case TIMER_B -> b.setLow(value);
            case TIMER_B + 1 -> b.setHigh(value);
            case INTERRUPTS -> {
                enabled = (value & RAISED) != 0 ? enabled | value : enabled & ~value;
                if ((enabled & flags) != 0) {
                    raisedAt = Math.min(raisedAt, cycle);
                }
            }
            case CONTROL_A -> a.setControl(value, true);
            case CONTROL_B -> b.setControl(value, (value & COUNTS_UNDERFLOWS) == 0);
            default -> others[register] = value;
        }
    }

    private int acknowledge() {
        int value = flags | (raisedAt == Commodore64.NEVER ? 0 : RAISED);
        flags = 0;
        lastRaisedAt = raisedAt < time ? raisedAt : lastRaisedAt;
        raisedAt = Commodore64.NEVER;
        return value;
    }

    private boolean isChained() {
        return (b.control & COUNTS_UNDERFLOWS) != 0;
    }

    private void catchUp(long cycle) {
        if (cycle <= time) {
            return;
        }
        long due = interruptAt();
        if (due <= cycle) {
            raisedAt = due;
        }
        long underflows = a.advance(cycle - time);
        flags |= (underflows > 0 ? 1 : 0) | (b.advance(isChained() ? underflows : cycle - time) > 0 ? 2 : 0);
        time = cycle;
    }
}
