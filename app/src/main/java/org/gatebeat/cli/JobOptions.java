package org.gatebeat.cli;

import org.gatebeat.job.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of a search or a training. */
final class JobOptions {
    @Option(
            names = "--time",
            order = 900,
            paramLabel = "SECONDS",
            converter = Numbers.Positive.class,
            description = "Work for this long by the clock. The result is then not repeatable.")
    @Nullable
    Double seconds;

    @Option(names = "--seed", order = 901, paramLabel = "N", description = "Choose the random numbers. Default: 1.")
    long seed = 1;

    @Option(
            names = "--threads",
            order = 902,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Default: one a core.")
    @Nullable
    Integer threads;

    /** Starts the clock. */
    Job start(Terminal terminal) {
        Job job = Job.seeded(seed);
        job = threads == null ? job : job.withThreads(threads);
        return terminal.watch(seconds == null ? job : job.withSeconds(seconds));
    }
}
