package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import org.gatebeat.circuit.GatesFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code -o} of a command that saves a circuit. */
final class CircuitOutput {
    @Option(
            names = "-o",
            order = 1,
            paramLabel = "OUT.gates",
            description = "Where to save. Default: a new name in this folder.")
    @Nullable
    Path named;

    /** As {@link Outputs#choose}. */
    Path choose(String stem, List<Path> inputs, String... sideSuffixes) {
        return Outputs.choose(named, stem, GatesFile.EXTENSION, inputs, sideSuffixes);
    }
}
