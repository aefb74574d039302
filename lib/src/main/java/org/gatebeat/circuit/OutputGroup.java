package org.gatebeat.circuit;

import org.gatebeat.job.Limits;

/** A run of a netlist's outputs that stands for one whole number: a channel, a class's score or a quantity. */
public record OutputGroup(Encoding encoding, int wires) {
    /** How wires stand for a number. */
    public enum Encoding {
        /** The wires are its binary digits, least significant first. */
        POSITIONAL,
        /** It is the count of wires that are high. */
        GROUP_SUM
    }

    public OutputGroup {
        Limits.within(
                "The number of wires in an output group",
                wires,
                1,
                encoding == Encoding.POSITIONAL ? Integer.SIZE : Limits.OUTPUT_WIRES);
    }

    public static OutputGroup positional(int wires) {
        return new OutputGroup(Encoding.POSITIONAL, wires);
    }

    public static OutputGroup sum(int wires) {
        return new OutputGroup(Encoding.GROUP_SUM, wires);
    }

    /** The binary digits of the group's number. */
    public int bits() {
        return encoding == Encoding.POSITIONAL ? wires : Integer.SIZE - Integer.numberOfLeadingZeros(wires);
    }
}
