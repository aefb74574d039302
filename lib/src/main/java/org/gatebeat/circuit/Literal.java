package org.gatebeat.circuit;

/** A possibly inverted wire, packed in an {@code int}: twice the wire's number, plus one if it is inverted. */
public final class Literal {
    /** Wire 0, which is always low. */
    public static final int FALSE = 0;

    public static final int TRUE = 1;

    private Literal() {}

    public static int of(int wire) {
        return wire << 1;
    }

    public static int wire(int literal) {
        return literal >>> 1;
    }

    public static boolean isInverted(int literal) {
        return (literal & 1) != 0;
    }

    public static int not(int literal) {
        return literal ^ 1;
    }

    public static int notIf(int literal, boolean invert) {
        return invert ? literal ^ 1 : literal;
    }

    /** All ones for an inverted literal and zero otherwise, to XOR with its wire's bit-sliced values. */
    public static long flip(int literal) {
        return -(literal & 1);
    }

    /** The same literal in another numbering, given the literal that each wire became. */
    public static int translate(int literal, int[] literalOfWire) {
        return literalOfWire[literal >>> 1] ^ (literal & 1);
    }
}
