package org.gatebeat.cli;

import org.gatebeat.job.Job;
import picocli.CommandLine.Option;

/** The {@code --seed} of a command that invents something, and prints the seed that it drew. */
final class FreshSeedOption {
    @Option(
            names = "--seed",
            order = 901,
            paramLabel = "N",
            converter = Numbers.Seed.class,
            description = "Repeat an earlier result. Default: a fresh seed.")
    long value = Job.freshSeed();
}
