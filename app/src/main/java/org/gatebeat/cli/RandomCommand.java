package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.job.Job;
import org.gatebeat.synth.Synths;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Draw an untrained synth circuit that makes a sound.",
        footer = {"  gatebeat random", "  gatebeat random --seed 7 --gates 200 --bits 18 -o seven.gates"})
final class RandomCommand extends Subcommand {
    @Mixin
    CircuitOutput destination;

    @Option(
            names = "--gates",
            order = 2,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Use at most N gates. Default: 96.")
    int gates = 96;

    @Option(
            names = "--bits",
            order = 3,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "The clock's width, up to 32. Default: 16.")
    int bits = 16;

    @Option(
            names = "--rate",
            order = 4,
            paramLabel = "HZ",
            converter = Numbers.Positive.class,
            description = "The clock's rate. Default: 8000.")
    double rate = 8000;

    @Option(names = "--output", order = 5, paramLabel = "KIND", description = OutputEncoding.HELP)
    OutputEncoding encoding = OutputEncoding.POSITIONAL;

    @Option(
            names = "--seed",
            order = 6,
            paramLabel = "N",
            description = "Repeat an earlier draw. Default: a fresh seed.")
    long seed = Job.freshSeed();

    @Override
    Report run() {
        Path output = destination.choose("random-" + seed, List.of());
        Circuit circuit =
                Synths.random(InputStage.Clock.ofBits(bits, rate), gates, encoding.encoding(), Job.seeded(seed));
        GatesFile.write(circuit, output);
        return new Report()
                .line("Drew %,d gates with --seed %d", circuit.gateCount(), seed)
                .field("gates", circuit.gateCount())
                .field("seed", seed)
                .wrote("output", output);
    }
}
