package org.gatebeat.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --wiring} of gradient descent. */
final class WiringOption {
    enum Kind {
        FIXED,
        LEARNED
    }

    @Option(
            names = "--wiring",
            order = 203,
            paramLabel = "KIND",
            description = "Whether gradient descent also chooses the wires: learned or fixed. Default: learned.")
    @Nullable
    Kind kind;

    boolean isLearned() {
        return kind != Kind.FIXED;
    }
}
