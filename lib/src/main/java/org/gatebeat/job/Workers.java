package org.gatebeat.job;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered chunks of work on a job's threads, the caller's among them.
 *
 * <p>A training step lasts tens of microseconds, about as long as an executor takes to wake a thread. So these threads
 * spin briefly before they sleep, and claim chunks one by one, so that none waits on a thread that has not started.
 */
public final class Workers implements AutoCloseable {
    private static final int SPINS_BEFORE_SLEEP = 1 << 13;
    private static final long NAP_NANOS = 50_000;

    /** One chunk of work. */
    @FunctionalInterface
    public interface Task {
        /** Does chunk {@code chunk}. No other chunk runs with the same {@code worker} at the same time. */
        void run(int chunk, int worker);
    }

    private static final class Round {
        final Task task;
        final int chunks;
        final AtomicInteger claimed = new AtomicInteger();
        final AtomicInteger finished = new AtomicInteger();
        final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

        Round(Task task, int chunks) {
            this.task = task;
            this.chunks = chunks;
        }

        void help(int worker) {
            for (int chunk = claimed.getAndIncrement(); chunk < chunks; chunk = claimed.getAndIncrement()) {
                try {
                    if (failure.get() == null) {
                        task.run(chunk, worker);
                    }
                } catch (RuntimeException | Error thrown) {
                    failure.compareAndSet(null, thrown);
                }
                finished.incrementAndGet();
            }
        }
    }

    private final List<Thread> helpers = new ArrayList<>();
    private volatile Round current = new Round((_, _) -> {}, 0);
    private volatile boolean closed;

    public Workers(int threads) {
        for (int index = 1; index < threads; index++) {
            int worker = index;
            helpers.add(Thread.ofPlatform().daemon().name("gatebeat-" + index).start(() -> serve(worker)));
        }
    }

    /** The number of threads, which bounds a task's {@code worker}. */
    public int count() {
        return helpers.size() + 1;
    }

    /** Runs chunks 0 to {@code chunks - 1}, waits for them, and rethrows the first failure. */
    public void run(int chunks, Task task) {
        Round round = new Round(task, chunks);
        if (chunks > 1) {
            current = round;
            helpers.forEach(LockSupport::unpark);
        }
        round.help(0);
        for (long spins = 0; round.finished.get() < chunks; spins++) {
            if (spins < SPINS_BEFORE_SLEEP) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
        switch (round.failure.get()) {
            case RuntimeException exception -> throw exception;
            case Error error -> throw error;
            case null, default -> {}
        }
    }

    /** The results of chunks 0 to {@code chunks - 1}, in that order. */
    public <T> List<T> map(int chunks, IntFunction<T> work) {
        AtomicReferenceArray<T> results = new AtomicReferenceArray<>(chunks);
        run(chunks, (chunk, _) -> results.set(chunk, work.apply(chunk)));
        return IntStream.range(0, chunks).mapToObj(results::get).toList();
    }

    @Override
    public void close() {
        closed = true;
        helpers.forEach(LockSupport::unpark);
    }

    private void serve(int worker) {
        for (int spins = 0; !closed; spins++) {
            Round round = current;
            if (round.claimed.get() < round.chunks) {
                round.help(worker);
                spins = 0;
            } else if (spins < SPINS_BEFORE_SLEEP) {
                Thread.onSpinWait();
            } else {
                LockSupport.park();
                spins = 0;
            }
        }
    }
}
