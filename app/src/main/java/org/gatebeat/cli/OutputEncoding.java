package org.gatebeat.cli;

import org.gatebeat.circuit.OutputGroup;

/** The values of {@code --output}. */
enum OutputEncoding {
    POSITIONAL,
    GROUPSUM;

    static final String HELP =
            "positional (the wires are the sample's bits; the default) or groupsum (it is their count).";

    OutputGroup.Encoding encoding() {
        return this == POSITIONAL ? OutputGroup.Encoding.POSITIONAL : OutputGroup.Encoding.GROUP_SUM;
    }
}
