package org.gatebeat.sid;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.chip.Registers;
import org.gatebeat.sid.machine.Video;

/** Writes to the chips' registers, in order and in frames of equal length. Immutable. */
public final class WriteLog {
    /** The cycles of a frame must fit the machine's 16-bit timer. */
    private static final int LONGEST_FRAME = 0x10000;

    /** Collects a log: the writes of a frame, then {@link #frame}. */
    public static final class Builder {
        private char[] pokes = new char[1024];
        private int[] starts = new int[64];
        private int size;
        private int frames;
        private Video video = Video.PAL;
        private int frameCycles = Video.PAL.frameCycles();

        public Builder poke(int register, int value) {
            if (!Registers.isWritable(register)) {
                throw new BadInputException(
                        "The register is 0x%x, but must be from 0x0 to 0x18, or 0x20 or 0x40 above for further chips.",
                        register);
            }
            Limits.within("The value", value, 0, 0xFF);
            if (size == pokes.length) {
                pokes = Arrays.copyOf(pokes, grown("The number of writes", size, Limits.TUNE_WRITES));
            }
            pokes[size++] = (char) (register << 8 | value);
            return this;
        }

        /** Ends a frame. */
        public Builder frame() {
            if (frames + 1 == starts.length) {
                starts = Arrays.copyOf(starts, grown("The number of frames", frames, Limits.TUNE_FRAMES) + 1);
            }
            starts[++frames] = size;
            return this;
        }

        /** Sets the clock and the cycles of a frame, which are otherwise PAL's. */
        public Builder timing(Video standard, int cycles) {
            video = standard;
            frameCycles = Limits.within("The number of cycles in a frame", cycles, 1, LONGEST_FRAME);
            return this;
        }

        /** Writes after the last {@link #frame} make one more. */
        public WriteLog build() {
            if (size > starts[frames]) {
                frame();
            }
            return new WriteLog(Arrays.copyOf(pokes, size), Arrays.copyOf(starts, frames + 1), video, frameCycles);
        }

        private static int grown(String what, int count, int limit) {
            Limits.within(what, count + 1L, 0, limit);
            Limits.requireHeap("Holding the writes", 12L * count);
            return Math.min(limit, 2 * count);
        }
    }

    private final char[] pokes;
    private final int[] starts;
    private final Video video;
    private final int frameCycles;

    private WriteLog(char[] pokes, int[] starts, Video video, int frameCycles) {
        this.pokes = pokes;
        this.starts = starts;
        this.video = video;
        this.frameCycles = frameCycles;
    }

    /** The first {@code frames} frames of a tune, as {@link Player} gives them. A varying frame length is averaged. */
    public static WriteLog record(Tune tune, int frames) {
        Limits.within("The number of frames", frames, 0, Limits.TUNE_FRAMES);
        Player player = new Player(tune);
        Builder log = new Builder();
        for (int frame = 0; frame < frames; frame++) {
            player.nextFrame();
            for (int write = 0; write < player.writes(); write++) {
                log.poke(player.register(write), player.value(write));
            }
            log.frame();
        }
        return log.timing(tune.header().video(), player.meanFrameCycles()).build();
    }

    public int frames() {
        return starts.length - 1;
    }

    /** The number of writes. */
    public int size() {
        return starts[frames()];
    }

    /** The index of a frame's first write. */
    public int start(int frame) {
        return starts[frame];
    }

    /** The index after a frame's last write. */
    public int end(int frame) {
        return starts[frame + 1];
    }

    public int register(int write) {
        return pokes[write] >> 8;
    }

    public int value(int write) {
        return pokes[write] & 0xFF;
    }

    public Video video() {
        return video;
    }

    public int frameCycles() {
        return frameCycles;
    }

    /** Frames a second. */
    public double frameRate() {
        return (double) video.clock() / frameCycles;
    }

    public double seconds() {
        return frames() / frameRate();
    }

    /** Whether any write goes to this register. */
    public boolean writes(int register) {
        return IntStream.range(0, size()).anyMatch(write -> register(write) == register);
    }

    /** How many chips it takes to play. */
    public int chips() {
        int highest = 0;
        for (int write = 0; write < size(); write++) {
            highest = Math.max(highest, register(write));
        }
        return highest / Registers.SPAN + 1;
    }

    /** The first chip's 25 registers after each frame, one frame after another. */
    public byte[] states() {
        return states(0);
    }

    /** As {@link #states()}, for a chip counted from 0. */
    public byte[] states(int chip) {
        Limits.within("The chip", chip, 0, Registers.MOST_CHIPS - 1);
        byte[] states = new byte[frames() * Registers.COUNT];
        byte[] now = new byte[Registers.MOST_CHIPS * Registers.SPAN];
        for (int frame = 0; frame < frames(); frame++) {
            for (int write = start(frame); write < end(frame); write++) {
                now[register(write)] = (byte) value(write);
            }
            System.arraycopy(now, chip * Registers.SPAN, states, frame * Registers.COUNT, Registers.COUNT);
        }
        return states;
    }

    /** Its first {@code count} frames, or all of a shorter log. */
    public WriteLog first(int count) {
        Limits.within("The number of frames", count, 0, Integer.MAX_VALUE);
        return count >= frames() ? this : new WriteLog(pokes, Arrays.copyOf(starts, count + 1), video, frameCycles);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof WriteLog log
                && video == log.video
                && frameCycles == log.frameCycles
                && Arrays.equals(starts, log.starts)
                && Arrays.equals(pokes, 0, size(), log.pokes, 0, size());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(starts);
    }
}
