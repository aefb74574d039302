package org.gatebeat.bytebeat;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.RhinoException;

/**
 * The process that plays one song, so that whatever the song does to it harms nothing else.
 *
 * <p>It reads the mode, rate, seed and code, and lives until its input closes. It writes messages that start with an
 * int: a positive number of frames, then whether the song is stereo and a left and right float for each; or {@link
 * #FAULT}, then the reason.
 */
final class SongHost implements Runnable {
    static final int FAULT = -1;
    static final int FRAMES = 1024;

    /** How many times the limit a stall may last by the clock, which also covers time spent collecting garbage. */
    private static final int PATIENCE = 4;

    private static final int TICKS_A_SECOND = 10;
    private static final long TICK_NANOS = 1_000_000_000 / TICKS_A_SECOND;

    private final DataOutputStream out =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
    private final ByteBuffer frames = ByteBuffer.allocate(2 * FRAMES * Float.BYTES);
    private final Song song;
    private final long seed;

    /** Room to report that memory ran out. */
    @SuppressWarnings("UnusedVariable")
    private byte[] reserve = new byte[1 << 20];

    private boolean stereo;
    private boolean begun;
    private long time;
    private int stalledTicks;
    private long stallStart;
    private volatile long playingThread = Long.MAX_VALUE;

    private SongHost(Song song, long seed) {
        this.song = song;
        this.seed = seed;
    }

    public static void main(String[] none) throws IOException {
        // Ctrl-C reaches this process too, but the parent may want more samples while it saves its work.
        Runtime.getRuntime().addShutdownHook(new Thread(SongHost::sleep));
        try {
            DataInputStream in = new DataInputStream(System.in);
            Mode mode = Mode.valueOf(in.readUTF());
            double rate = in.readDouble();
            long seed = in.readLong();
            String code = ByteBuffer.wrap(in.readNBytes(Character.BYTES * in.readInt()))
                    .asCharBuffer()
                    .toString();
            SongHost host = new SongHost(new Song(code, mode, rate), seed);
            SongThread.start(host);
            SongThread.start(host::watch);
            in.transferTo(OutputStream.nullOutputStream());
        } finally {
            Runtime.getRuntime().halt(0);
        }
    }

    @Override
    public void run() {
        playingThread = Thread.currentThread().threadId();
        try (Context context = Sandbox.create()) {
            Mender mender = Mender.of(song);
            Player player = new Player(context, song, mender, seed);
            player.within(() -> play(player, mender));
        } catch (Syntax.Fault fault) {
            fail(String.valueOf(new Source(song).explain(fault).getMessage()));
        } catch (BadInputException fault) {
            fail(String.valueOf(fault.getMessage()));
        } catch (RhinoException error) {
            fail("line " + Math.max(1, error.lineNumber()) + ", at t = " + time + ": "
                    + Player.shorten(error.details()));
        } catch (StackOverflowError _) {
            failNow("its recursion or nesting is too deep. Look for a function that calls itself without end.");
        } catch (OutOfMemoryError _) {
            reserve = new byte[0];
            failNow("it needs more than " + Limits.SONG_MEGABYTES
                    + " MB of memory. Look for an array or string that grows without end.");
        } catch (RuntimeException | LinkageError failure) {
            failNow("the JavaScript engine cannot run it: " + Player.shorten(failure.toString()));
        }
    }

    private void play(Player player, Mender mender) {
        fill(player);
        restartWatch();
        stereo = player.isStereo() || Scout.findsStereo(song, mender);
        while (true) {
            send();
            fill(player);
        }
    }

    private void fill(Player player) {
        try {
            for (int frame = 0; frame < FRAMES; frame++, time++) {
                float[] samples = player.play(time);
                frames.putFloat(samples[0]).putFloat(samples[1]);
            }
        } finally {
            stereo |= !begun && player.isStereo();
        }
        if (!player.hasSounded()) {
            frames.clear();
            throw new BadInputException("it makes no sound, and only throws the text \"%s\".", player.thrown());
        }
    }

    /** This waits while the parent is not reading, and the lock then keeps the watch from counting. */
    private synchronized void send() {
        try {
            out.writeInt(frames.position() / (2 * Float.BYTES));
            out.writeBoolean(stereo);
            out.write(frames.array(), 0, frames.position());
            out.flush();
        } catch (IOException _) {
            Runtime.getRuntime().halt(0);
        }
        frames.clear();
        begun = true;
        restartWatch();
    }

    private synchronized void restartWatch() {
        stalledTicks = 0;
    }

    /** Counts ticks, not the clock, so that a computer that was asleep does not blame the song. */
    private void watch() {
        while (true) {
            LockSupport.parkNanos(TICK_NANOS);
            tick();
        }
    }

    private synchronized void tick() {
        if (++stalledTicks >= TICKS_A_SECOND && hasStalled()) {
            failNow("it is too slow, taking over " + Limits.SONG_STALL_SECONDS + " seconds for " + FRAMES
                    + " samples. Look for an endless loop.");
        }
    }

    /** After the first second only the song's own running time counts, so that a busy computer does not blame it. */
    private boolean hasStalled() {
        long now = ManagementFactory.getThreadMXBean().getThreadCpuTime(playingThread);
        if (stalledTicks == TICKS_A_SECOND) {
            stallStart = now;
        }
        return now - stallStart > TimeUnit.SECONDS.toNanos(Limits.SONG_STALL_SECONDS - 1)
                || stalledTicks > PATIENCE * Limits.SONG_STALL_SECONDS * TICKS_A_SECOND;
    }

    private void failNow(String reason) {
        fail("at t = " + time + ": " + reason);
    }

    private synchronized void fail(String reason) {
        if (begun && frames.position() > 0) {
            send();
        }
        try {
            out.writeInt(FAULT);
            out.writeUTF(reason);
            out.flush();
        } catch (IOException _) {
            // The parent has stopped listening.
        }
        Runtime.getRuntime().halt(0);
    }

    private static void sleep() {
        while (true) {
            LockSupport.park();
        }
    }
}
