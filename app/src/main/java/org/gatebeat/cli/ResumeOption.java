package org.gatebeat.cli;

import java.nio.file.Path;
import org.gatebeat.gradient.Checkpoint;
import org.gatebeat.job.SafeFiles;
import picocli.CommandLine.Option;

/** The {@code --resume} of a training. */
final class ResumeOption {
    @Option(names = "--resume", order = 899, description = "Go on from the checkpoint beside -o.")
    boolean wanted;

    /** The checkpoint beside {@code output}, which {@code destination} chose. */
    Checkpoint checkpoint(Destination destination, Path output) {
        if (wanted && destination.named().isEmpty()) {
            throw new BadUsage("--resume needs the -o of the run to go on with.");
        }
        return new Checkpoint(SafeFiles.beside(output, Checkpoint.SUFFIX), wanted);
    }
}
