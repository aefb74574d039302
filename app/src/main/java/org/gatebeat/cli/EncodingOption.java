package org.gatebeat.cli;

import org.gatebeat.circuit.OutputGroup;
import picocli.CommandLine.Option;

/** The {@code --encoding} of a new synth. */
final class EncodingOption {
    enum Kind {
        POSITIONAL,
        GROUPSUM
    }

    @Option(
            names = "--encoding",
            order = 10,
            paramLabel = "KIND",
            description =
                    "How wires make a sample: positional (they are its bits) or groupsum (it is their count). Default: positional.")
    Kind kind = Kind.POSITIONAL;

    OutputGroup.Encoding value() {
        return kind == Kind.POSITIONAL ? OutputGroup.Encoding.POSITIONAL : OutputGroup.Encoding.GROUP_SUM;
    }
}
