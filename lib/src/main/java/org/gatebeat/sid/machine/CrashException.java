package org.gatebeat.sid.machine;

/** The program in a {@link Commodore64} cannot go on. */
public final class CrashException extends Exception {
    private static final long serialVersionUID = 1;

    private final Fault fault;
    private final int address;

    public CrashException(Fault fault, int address) {
        super(fault.name(), null, false, false);
        this.fault = fault;
        this.address = address;
    }

    public Fault fault() {
        return fault;
    }

    /** Where the processor was. */
    public int address() {
        return address;
    }
}
