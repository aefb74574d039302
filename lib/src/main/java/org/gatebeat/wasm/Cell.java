package org.gatebeat.wasm;

/** What a load or a store moves. */
public enum Cell {
    /** An unsigned byte, as an {@code i32}. */
    BYTE(0x2d, 0x3a, 1),
    I32(0x28, 0x36, 4),
    I64(0x29, 0x37, 8),
    F32(0x2a, 0x38, 4),
    F64(0x2b, 0x39, 8);

    final int load;
    final int store;
    private final int bytes;

    Cell(int load, int store, int bytes) {
        this.load = load;
        this.store = store;
        this.bytes = bytes;
    }

    public int bytes() {
        return bytes;
    }
}
