package org.gatebeat.cli;

import org.gatebeat.job.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of a search or a training. */
final class JobOptions {
    @Option(
            names = "--time",
            order = 900,
            paramLabel = "SECONDS",
            converter = Numbers.Duration.class,
            description = "Work for this long by the clock. The result is then not repeatable.")
    @Nullable
    Double seconds;

    @Mixin
    SeedOption seed;

    @Mixin
    ThreadsOption threads;

    /** Starts the clock. */
    Job start(Terminal terminal) {
        Job job = threads.applyTo(Job.seeded(seed.value));
        return terminal.watch(seconds == null ? job : job.withSeconds(seconds));
    }
}
