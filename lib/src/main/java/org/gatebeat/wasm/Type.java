package org.gatebeat.wasm;

/** The types of WebAssembly values. */
public enum Type {
    I32(0x7f),
    I64(0x7e),
    F32(0x7d),
    F64(0x7c);

    final int code;

    Type(int code) {
        this.code = code;
    }

    /** Writes the instruction that pushes {@code value} as this type. */
    Bytes constant(Bytes out, Number value) {
        return switch (this) {
            case I32 -> out.raw(0x41).signed(value.intValue());
            case I64 -> out.raw(0x42).signed(value.longValue());
            case F32 -> out.raw(0x43).littleEndian(Float.floatToIntBits(value.floatValue()), Float.BYTES);
            case F64 -> out.raw(0x44).littleEndian(Double.doubleToLongBits(value.doubleValue()), Double.BYTES);
        };
    }
}
