package org.gatebeat.program;

import java.util.Locale;

/** What an instruction does to two 32-bit words. The order is that of the opcode's low three bits. */
enum Operation {
    /** Passes the first operand on. */
    BUF,
    AND,
    OR,
    XOR,
    /** Shifts left by the low five bits of the second operand. */
    SHL,
    /** Shifts right likewise, filling with zeros. */
    SHR,
    /** A nop unless the machine has arithmetic. */
    ADD,
    /** A nop unless the machine has arithmetic. */
    MUL;

    private static final Operation[] BY_CODE = values();

    static Operation of(int opcode) {
        return BY_CODE[opcode & Instruction.OPERATION];
    }

    @SuppressWarnings("EnumOrdinal") // The order of the constants is the file format's.
    int code() {
        return ordinal();
    }

    boolean isArithmetic() {
        return this == ADD || this == MUL;
    }

    boolean isShift() {
        return this == SHL || this == SHR;
    }

    /** Whether each bit of the result depends only on the same bit of the operands. */
    boolean isBitwise() {
        return !isArithmetic() && !isShift();
    }

    /** The result of the operation with this {@link #code()}. */
    static int apply(int code, int a, int b) {
        return switch (code) {
            case 0 -> a;
            case 1 -> a & b;
            case 2 -> a | b;
            case 3 -> a ^ b;
            case 4 -> a << b;
            case 5 -> a >>> b;
            case 6 -> a + b;
            default -> a * b;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
