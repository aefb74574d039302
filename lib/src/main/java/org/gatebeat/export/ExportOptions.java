package org.gatebeat.export;

/**
 * What an export needs to know beside the circuit.
 *
 * @param name what the circuit is called in the other world. It may be any text: each target makes it safe
 */
public record ExportOptions(String name) {
    /** The defaults. */
    public static ExportOptions named(String name) {
        return new ExportOptions(name);
    }
}
