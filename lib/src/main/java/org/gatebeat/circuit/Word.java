package org.gatebeat.circuit;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A whole number on wires, in two's complement, with bounds that it is known to stay within. It is only as wide as its
 * bounds need, and reads as if its sign went on for ever. {@link WordLogic} does arithmetic on it.
 */
public final class Word {
    /** The largest size of a bound, which leaves room to add two in a {@code long}. */
    public static final long MAX = 1L << 61;

    /** {@link Literal}s from the least significant. The last is the sign. */
    private final int[] bits;

    private final long least;
    private final long most;

    private Word(int[] bits, long least, long most) {
        this.bits = bits;
        this.least = least;
        this.most = most;
    }

    public static Word constant(long value) {
        return of(value, value, _ -> Literal.FALSE);
    }

    /** The number whose binary digits, least significant first, are {@code literals}. */
    public static Word unsigned(int... literals) {
        return of(0, (1L << literals.length) - 1, bit -> literals[bit]);
    }

    /**
     * The number with these bits, which the caller knows to be within these bounds. Bits that the bounds settle are not
     * asked for, and bits that turn out constant tighten the bounds.
     */
    public static Word of(long least, long most, IntUnaryOperator bitAt) {
        if (least < -MAX || most > MAX) {
            throw new ArithmeticException("A word cannot span " + least + " to " + most);
        }
        int sign = width(least, most) - 1;
        int unsettled = Long.SIZE - Long.numberOfLeadingZeros(least ^ most);
        int[] bits = new int[sign + 1];
        long lowest = 0;
        long highest = 0;
        for (int bit = 0; bit <= sign; bit++) {
            bits[bit] = bit < unsettled ? bitAt.applyAsInt(bit) : Literal.notIf(Literal.FALSE, (least >> bit & 1) != 0);
            long weight = bit == sign ? -1L << bit : 1L << bit;
            if (bits[bit] != Literal.FALSE) {
                lowest += bits[bit] == Literal.TRUE ? weight : Math.min(0, weight);
                highest += bits[bit] == Literal.TRUE ? weight : Math.max(0, weight);
            }
        }
        return new Word(bits, Math.clamp(least, lowest, highest), Math.clamp(most, lowest, highest));
    }

    /** The bits, sign included, of the narrowest two's complement that spans these bounds. */
    static int width(long least, long most) {
        return 1 + Long.SIZE - Long.numberOfLeadingZeros((least ^ (least >> 63)) | (most ^ (most >> 63)));
    }

    public long least() {
        return least;
    }

    public long most() {
        return most;
    }

    /** The furthest that it can be from zero. */
    public long size() {
        return Math.max(-least, most);
    }

    public boolean isConstant() {
        return least == most;
    }

    /** Its bits, sign included. */
    public int width() {
        return width(least, most);
    }

    public int bit(int index) {
        return bits[Math.min(index, bits.length - 1)];
    }

    /** High when it is negative. */
    public int sign() {
        return bits[bits.length - 1];
    }

    public int[] lowBits(int count) {
        return IntStream.range(0, count).map(this::bit).toArray();
    }

    /** The same number, which the caller knows to be within these bounds too. */
    public Word within(long atLeast, long atMost) {
        return of(Math.clamp(atLeast, least, most), Math.clamp(atMost, least, most), this::bit);
    }

    /** Its low {@code count} bits as a number of their own, as a cast to a narrower integer gives. */
    public Word wrapped(int count, boolean signed) {
        long bottom = signed ? -1L << (count - 1) : 0;
        long turns = (least - bottom) >> count;
        return turns == (most - bottom) >> count
                ? of(least - (turns << count), most - (turns << count), bit -> bit(Math.min(bit, count - 1)))
                : of(bottom, bottom + (1L << count) - 1, this::bit);
    }

    /** Times 2^{@code count}, rounded down if {@code count} is negative. */
    public Word shifted(int count) {
        if (count < 0) {
            int places = Math.min(-count, Long.SIZE - 1);
            return of(least >> places, most >> places, bit -> bit(bit + places));
        }
        return of(
                Math.multiplyExact(least, Math.powExact(2L, count)),
                Math.multiplyExact(most, Math.powExact(2L, count)),
                bit -> bit < count ? Literal.FALSE : bit(bit - count));
    }

    public Word not() {
        return of(~most, ~least, bit -> Literal.not(bit(bit)));
    }

    /** How many of its lowest bits are always zero, at most its width. */
    public int lowZeros() {
        return (int) Arrays.stream(bits).takeWhile(bit -> bit == Literal.FALSE).count();
    }
}
