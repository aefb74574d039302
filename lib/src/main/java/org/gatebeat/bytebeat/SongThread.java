package org.gatebeat.bytebeat;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.gatebeat.job.Limits;

/** A thread for work on a song. Rhino recurses once for each term of a long sum or list, so its stack is deep. */
final class SongThread {
    private SongThread() {}

    static void start(Runnable work) {
        Thread thread = new Thread(null, work, "bytebeat", (long) Limits.SONG_STACK_MEGABYTES << 20);
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits for the result of {@code work}, or throws what it threw. */
    static <T> T call(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, SongThread::start).join();
        } catch (CompletionException failure) {
            switch (failure.getCause()) {
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case null, default -> throw failure;
            }
        }
    }
}
