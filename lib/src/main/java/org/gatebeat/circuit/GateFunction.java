package org.gatebeat.circuit;

/**
 * The 16 functions of two bits, numbered as in the difflogic paper: bits 3 to 0 of a function's number are its
 * results for the inputs 00, 01, 10 and 11.
 */
public enum GateFunction {
    FALSE,
    AND,
    A_AND_NOT_B,
    A,
    B_AND_NOT_A,
    B,
    XOR,
    OR,
    NOR,
    XNOR,
    NOT_B,
    A_OR_NOT_B,
    NOT_A,
    B_OR_NOT_A,
    NAND,
    TRUE;

    public static final int COUNT = 16;

    private static final GateFunction[] BY_NUMBER = values();

    public static GateFunction of(int number) {
        return BY_NUMBER[number];
    }

    /** The function with these results for the inputs 00, 01, 10 and 11. */
    public static GateFunction of(boolean at00, boolean at01, boolean at10, boolean at11) {
        return of((at00 ? 8 : 0) | (at01 ? 4 : 0) | (at10 ? 2 : 0) | (at11 ? 1 : 0));
    }

    public static GateFunction constant(boolean value) {
        return value ? TRUE : FALSE;
    }

    @SuppressWarnings("EnumOrdinal") // The order of the constants is the file format's.
    public int number() {
        return ordinal();
    }

    public boolean apply(boolean a, boolean b) {
        return (number() >> (a ? 0 : 2) >> (b ? 0 : 1) & 1) != 0;
    }

    /** The function that gives the same result when the chosen inputs arrive inverted. */
    public GateFunction withInverted(boolean a, boolean b) {
        return of(apply(a, b), apply(a, !b), apply(!a, b), apply(!a, !b));
    }

    public boolean readsA() {
        return (number() >> 2) != (number() & 3);
    }

    public boolean readsB() {
        return (number() >> 1 & 5) != (number() & 5);
    }
}
