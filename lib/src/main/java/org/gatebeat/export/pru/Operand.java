package org.gatebeat.export.pru;

/** A register, a part of one, or an immediate byte, as text and as the bits of an instruction's field. */
record Operand(String text, int field) {
    private static final int SELECT_SHIFT = 5;
    private static final int LOW_HALF = 4;
    private static final int HIGH_HALF = 6;
    private static final int WHOLE = 7;
    private static final int IMMEDIATE = 1 << 8;

    static Operand register(int number) {
        return new Operand("r" + number, WHOLE << SELECT_SHIFT | number);
    }

    /** The byte at this place in the register file. */
    static Operand registerByte(int place) {
        int number = place / Integer.BYTES;
        return new Operand("r" + number + ".b" + place % Integer.BYTES, place % Integer.BYTES << SELECT_SHIFT | number);
    }

    static Operand immediate(int value) {
        if (value >>> Byte.SIZE != 0) {
            throw new IllegalArgumentException(value + " is not a byte");
        }
        return new Operand(Integer.toString(value), IMMEDIATE | value);
    }

    int number() {
        return field & ((1 << SELECT_SHIFT) - 1);
    }

    Operand part(int index) {
        return registerByte(number() * Integer.BYTES + index);
    }

    Operand half(boolean high) {
        return new Operand(
                "r" + number() + (high ? ".w2" : ".w0"), (high ? HIGH_HALF : LOW_HALF) << SELECT_SHIFT | number());
    }
}
