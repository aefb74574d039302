package org.gatebeat.cli;

import picocli.CommandLine.Option;

/** The {@code --seed} of a command that gives the same result each time. */
final class SeedOption {
    @Option(
            names = "--seed",
            order = 901,
            paramLabel = "N",
            converter = Numbers.Seed.class,
            description = "Choose the random numbers. Default: 1.")
    long value = 1;
}
