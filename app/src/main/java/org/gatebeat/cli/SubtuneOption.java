package org.gatebeat.cli;

import java.nio.file.Path;
import org.gatebeat.sid.Tune;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --subtune} of a SID file. */
final class SubtuneOption {
    @Option(
            names = "--subtune",
            order = 110,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Of a SID file, from 1. Default: the one that it starts with.")
    @Nullable
    Integer number;

    Tune read(Path file) {
        Tune tune = Tune.read(file);
        return number == null ? tune : tune.withSubtune(number);
    }
}
