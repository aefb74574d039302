package org.gatebeat.cli;

import org.gatebeat.job.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --threads} of work that is spread over the cores. */
final class ThreadsOption {
    @Option(
            names = "--threads",
            order = 902,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Work on N threads. Default: one a core.")
    @Nullable
    Integer count;

    Job applyTo(Job job) {
        Integer threads = count;
        return threads == null ? job : BadUsage.blamingFlags(() -> job.withThreads(threads));
    }
}
