package org.gatebeat.sid.chip;

/** A voice's ADSR: an 8-bit level, stepped by a rate counter and, on the way down, a divider that bends it. */
public final class Envelope {
    private enum Stage {
        ATTACK,
        DECAY,
        RELEASE
    }

    /** Cycles to a step of the attack. A 256th of the data sheet's times, as the chip rounds them. */
    private static final int[] PERIODS = {
        9, 32, 63, 95, 149, 220, 267, 313, 392, 977, 1954, 3126, 3907, 11720, 19532, 31251
    };

    /**
     * The rate counter is only ever compared for equality. If the period drops below it, it has to go all the way
     * round: the delay of up to 33 ms that players avoid with a "hard restart".
     */
    private static final int COUNTER_STATES = 0x7FFF;

    private Stage stage = Stage.RELEASE;
    private int attackDecay;
    private int sustainRelease;
    private int level;
    private int counter;
    private int divider = 1;
    private int divided;
    private boolean frozen = true;

    /** From 0 to 255. */
    public int level() {
        return level;
    }

    /** Takes a write to one of the voice's seven registers, and passes over any that is not its own. */
    public void write(int register, int value) {
        switch (register) {
            case Registers.CONTROL -> setGate((value & 1) == 1);
            case Registers.ATTACK_DECAY -> attackDecay = value;
            case Registers.SUSTAIN_RELEASE -> sustainRelease = value;
            default -> {}
        }
    }

    /** Lets time pass. */
    public void skip(int cycles) {
        for (int left = cycles; left > 0; ) {
            left -= advance(left);
        }
    }

    private void setGate(boolean open) {
        if (!open) {
            stage = Stage.RELEASE;
        } else if (stage == Stage.RELEASE) {
            stage = Stage.ATTACK;
            frozen = false;
        }
    }

    /** Runs until the level may have changed, for {@code most} cycles at most, and returns how many that took. */
    int advance(int most) {
        int period = period();
        int toTick = period - counter + (counter < period ? 0 : COUNTER_STATES);
        boolean holds = frozen || (stage == Stage.DECAY && level == (sustainRelease >> 4) * 0x11);
        int ticksToStep = stage == Stage.ATTACK ? 1 : Math.max(1, divider - divided);
        int toStep = toTick + (ticksToStep - 1) * period;
        if (!holds && toStep <= most) {
            counter = 0;
            divided = 0;
            step();
            return toStep;
        }
        if (most < toTick) {
            counter = (counter + most) % COUNTER_STATES;
        } else {
            counter = (most - toTick) % period;
            divided = (divided + 1 + (most - toTick) / period) % divider;
        }
        return most;
    }

    private int period() {
        return PERIODS[
                switch (stage) {
                    case ATTACK -> attackDecay >> 4;
                    case DECAY -> attackDecay & 0xF;
                    case RELEASE -> sustainRelease & 0xF;
                }];
    }

    private void step() {
        level = level + (stage == Stage.ATTACK ? 1 : -1) & 0xFF;
        if (stage == Stage.ATTACK && level == 0xFF) {
            stage = Stage.DECAY;
        }
        frozen = level == 0;
        // The divider changes as the level passes these marks, whichever way it is going.
        divider = switch (level) {
            case 0xFF, 0x00 -> 1;
            case 0x5D -> 2;
            case 0x36 -> 4;
            case 0x1A -> 8;
            case 0x0E -> 16;
            case 0x06 -> 30;
            default -> divider;
        };
    }
}
