package org.gatebeat.cli;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.gatebeat.job.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --time} of a command that serves until it is stopped. */
final class ServingOption {
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    @Option(
            names = "--time",
            order = 900,
            paramLabel = "SECONDS",
            converter = Numbers.Duration.class,
            description = "Serve for this long by the clock. Default: until Ctrl-C.")
    @Nullable
    Double seconds;

    /** Waits, while other threads serve, until the time is up or the job is cancelled. */
    void await(Job job) {
        Job serving = seconds == null ? job : job.withSeconds(seconds);
        while (!serving.isOver()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }
}
