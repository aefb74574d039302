package org.gatebeat.sid.machine;

/**
 * What a tune can notice of the video chip: the beam, its interrupt, and the cycles that it takes from the processor.
 */
final class Raster {
    static final int CONTROL = 0x11;
    static final int LINE = 0x12;

    /** On every eighth line of the picture, a "bad line", the processor stands still for this long. */
    static final int STOLEN_CYCLES = 43;

    private static final int FLAGS = 0x19;
    private static final int ENABLED = 0x1A;
    private static final int DISPLAY_ON = 0x10;
    private static final int FIRST_BAD_LINE = 0x30;
    private static final int BAD_LINES = 25;
    private static final int STEALS_AT = 11;

    private final Video video;
    private final int[] registers = new int[64];

    /** When the beam first met the compared line since the last acknowledgement, or will. */
    private long matchAt;

    Raster(Video video) {
        this.video = video;
    }

    long interruptAt() {
        return (registers[ENABLED] & 1) == 0 ? Commodore64.NEVER : matchAt;
    }

    /** The start of the first theft at or after {@code cycle}. */
    long nextTheft(long cycle) {
        if ((registers[CONTROL] & DISPLAY_ON) == 0) {
            return Commodore64.NEVER;
        }
        int within = (int) (cycle % video.frameCycles());
        int first = (FIRST_BAD_LINE + (registers[CONTROL] & 7)) * video.lineCycles + STEALS_AT;
        int row = within <= first ? 0 : Math.ceilDiv(within - first, 8 * video.lineCycles);
        return cycle - within + first + (row < BAD_LINES ? row * 8 * video.lineCycles : video.frameCycles());
    }

    int read(int register, long cycle) {
        return switch (register) {
            case CONTROL -> (registers[CONTROL] & 0x7F) | (line(cycle) >> 1 & 0x80);
            case LINE -> line(cycle) & 0xFF;
            case FLAGS -> 0x70 | (matchAt <= cycle ? 1 : 0) | (interruptAt() <= cycle ? 0x80 : 0);
            case ENABLED -> registers[ENABLED] | 0xF0;
            default -> registers[register];
        };
    }

    void write(int register, int value, long cycle) {
        int before = compared();
        registers[register] = value;
        if (register == FLAGS && (value & 1) != 0) {
            matchAt = nextMatch(cycle);
        } else if (compared() != before && matchAt > cycle) {
            matchAt = compared() == line(cycle) ? cycle : nextMatch(cycle);
        }
    }

    private int compared() {
        return registers[LINE] | (registers[CONTROL] & 0x80) << 1;
    }

    private int line(long cycle) {
        return (int) (cycle % video.frameCycles()) / video.lineCycles;
    }

    private long nextMatch(long cycle) {
        return compared() >= video.lines
                ? Commodore64.NEVER
                : cycle + 1 + Math.floorMod((long) compared() * video.lineCycles - cycle - 1, video.frameCycles());
    }
}
