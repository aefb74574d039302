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
    Destination destination = Destination.circuit();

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

    @Mixin
    EncodingOption encoding;

    @Mixin
    FreshSeedOption seed;

    @Override
    Report run() {
        InputStage.Clock clock = BadUsage.blamingFlags(() -> InputStage.Clock.ofBits(bits, rate));
        Path output = destination.choose("random-" + seed.value, List.of());
        Circuit circuit = Synths.random(clock, gates, encoding.value(), Job.seeded(seed.value));
        GatesFile.write(circuit, output);
        return new Report()
                .line("Drew %,d gates with --seed %d", circuit.gateCount(), seed.value)
                .field("gates", circuit.gateCount())
                .wrote("output", output);
    }
}
