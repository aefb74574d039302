package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.simplify.Simplifier;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Shrink a circuit without changing what it does.",
            "Holds are folded in, and gates get new numbers."
        },
        footer = {"  gatebeat random --seed 7 -o seven.gates", "  gatebeat simplify seven.gates -o small.gates"})
final class SimplifyCommand extends Subcommand {
    @Parameters(paramLabel = "CIRCUIT", description = "A .gates file.")
    Path file;

    @Mixin
    Destination destination = Destination.circuit();

    @Mixin
    JobOptions work;

    @Override
    Report run() {
        Job job = work.start(terminal);
        Circuit circuit = GatesFile.read(file);
        Path output = destination.choose(SafeFiles.stem(file) + "-simplified", List.of(file));
        Circuit simplified = Simplifier.simplify(circuit, job);
        GatesFile.write(simplified, output);
        return new Report()
                .line("%,d gates, from %,d", simplified.gateCount(), circuit.gateCount())
                .field("gates", simplified.gateCount())
                .field("gates_before", circuit.gateCount())
                .wrote("output", output);
    }
}
