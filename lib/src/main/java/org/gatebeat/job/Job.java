package org.gatebeat.job;

import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * The terms that long work runs under: its seed, threads, deadline, progress listener and stop signal.
 *
 * <pre>{@code
 * Job job = Job.seeded(1).withThreads(2).withSeconds(30).withListener(System.out::println);
 * }</pre>
 *
 * <p>The same seed and threads repeat a result to the bit, unless there is a deadline. A job and all that are derived
 * from it stop together.
 */
public final class Job {
    private static final double NANOS = 1e9;

    /** Keeps a deadline within the range of the clock. */
    private static final double LONGEST_SECONDS = 1e9;

    private final long seed;
    private final int threads;
    private final OptionalLong deadline;
    private final Consumer<Progress> listener;
    private final AtomicBoolean cancelled;

    private Job(long seed, int threads, OptionalLong deadline, Consumer<Progress> listener, AtomicBoolean cancelled) {
        this.seed = seed;
        this.threads = Limits.within("The number of threads", threads, 1, Limits.THREADS);
        this.deadline = deadline;
        this.listener = listener;
        this.cancelled = cancelled;
    }

    /** A silent job on every core, whose length is counted in steps. */
    public static Job seeded(long seed) {
        int cores = Math.min(Limits.THREADS, Runtime.getRuntime().availableProcessors());
        return new Job(seed, cores, OptionalLong.empty(), _ -> {}, new AtomicBoolean());
    }

    /** A seed that is new each time and short enough to type. */
    public static long freshSeed() {
        return new SplittableRandom().nextInt(1_000_000_000);
    }

    public Job withThreads(int count) {
        return new Job(seed, count, deadline, listener, cancelled);
    }

    /** Paces the work by the clock, to end this many seconds from now. */
    public Job withSeconds(double seconds) {
        if (!(seconds > 0 && seconds < LONGEST_SECONDS)) {
            throw new BadInputException(
                    "The time is %s, but must be a positive number of seconds, below %,.0f.", seconds, LONGEST_SECONDS);
        }
        return withDeadline(System.nanoTime() + (long) (seconds * NANOS));
    }

    /** Sends progress to {@code listener}, on the thread that started the work. */
    public Job withListener(Consumer<Progress> listener) {
        return new Job(seed, threads, deadline, listener, cancelled);
    }

    /** A job for one stage, which may take this share of the time that is left. */
    public Job share(double share) {
        if (deadline.isEmpty()) {
            return this;
        }
        long now = System.nanoTime();
        return withDeadline(now + (long) ((deadline.getAsLong() - now) * share));
    }

    /** A timed job that also ends this many seconds from now, if that is sooner. An untimed one stays as it is. */
    public Job within(double seconds) {
        long limit = System.nanoTime() + (long) (seconds * NANOS);
        return deadline.isPresent() && limit - deadline.getAsLong() < 0 ? withDeadline(limit) : this;
    }

    /** A job with random numbers of its own, for the chunk of work with this index. */
    public Job chunk(long index) {
        return new Job(random(index).nextLong(), threads, deadline, listener, cancelled);
    }

    /** The random numbers of the chunk with this index, the same whichever thread asks. */
    public SplittableRandom random(long index) {
        return new SplittableRandom(new SplittableRandom(new SplittableRandom(seed).nextLong() + index).nextLong());
    }

    /** Starts a stretch of work that lasts until the deadline or, with none, for {@code steps}. */
    public Budget budget(long steps) {
        return new Budget(this, steps, System.nanoTime(), deadline);
    }

    /** Asks the work to stop soon and return its best result so far. Any thread may call this. */
    public void cancel() {
        cancelled.set(true);
    }

    public boolean isCancelled() {
        return cancelled.get();
    }

    /** Whether the job was cancelled or has run out of time. */
    public boolean isOver() {
        return isCancelled() || (deadline.isPresent() && System.nanoTime() - deadline.getAsLong() >= 0);
    }

    public boolean isTimed() {
        return deadline.isPresent();
    }

    public void report(Progress progress) {
        listener.accept(progress);
    }

    public long seed() {
        return seed;
    }

    public int threads() {
        return threads;
    }

    private Job withDeadline(long nanoTime) {
        return new Job(seed, threads, OptionalLong.of(nanoTime), listener, cancelled);
    }
}
