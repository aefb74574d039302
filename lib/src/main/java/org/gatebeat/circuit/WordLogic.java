package org.gatebeat.circuit;

import static org.gatebeat.circuit.Literal.FALSE;
import static org.gatebeat.circuit.Literal.TRUE;
import static org.gatebeat.circuit.Literal.not;

import java.util.function.IntBinaryOperator;
import java.util.stream.LongStream;

/**
 * Builds exact arithmetic on {@link Word}s. Nothing wraps unless {@link Word#wrapped} says so, and a result that could
 * pass {@link Word#MAX} throws {@link ArithmeticException}. Bits that nothing reads cost no gates in the end.
 *
 * <pre>{@code
 * NetlistBuilder logic = new NetlistBuilder(16);
 * Word t = Word.unsigned(logic.inputs());
 * Netlist saw = logic.build(new WordLogic(logic).multiply(t, Word.constant(5)).lowBits(8));
 * }</pre>
 */
public final class WordLogic {
    /** A quotient rounded towards zero, and a remainder with the sign of the dividend. */
    public record Division(Word quotient, Word remainder) {}

    private final NetlistBuilder logic;

    public WordLogic(NetlistBuilder logic) {
        this.logic = logic;
    }

    public Word and(Word a, Word b) {
        long most = Math.min(a.least() < 0 ? Word.MAX : a.most(), b.least() < 0 ? Word.MAX : b.most());
        return bitwise(a, b, logic::and).within(-Word.MAX, most);
    }

    public Word or(Word a, Word b) {
        return and(a.not(), b.not()).not();
    }

    public Word xor(Word a, Word b) {
        return bitwise(a, b, logic::xor);
    }

    public Word add(Word a, Word b) {
        return sum(a.least() + b.least(), a.most() + b.most(), a, b, FALSE);
    }

    public Word subtract(Word a, Word b) {
        return sum(a.least() - b.most(), a.most() - b.least(), a, b.not(), TRUE);
    }

    /** {@code -a} while {@code condition} is high, and otherwise {@code a}. */
    private Word negateIf(int condition, Word a) {
        long least = condition == FALSE ? a.least() : condition == TRUE ? -a.most() : -a.size();
        long most = condition == FALSE ? a.most() : condition == TRUE ? -a.least() : a.size();
        int[] bits = new int[Word.width(least, most)];
        for (int bit = 0, anyBelow = FALSE; bit < bits.length; bit++) {
            bits[bit] = logic.xor(a.bit(bit), logic.and(condition, anyBelow));
            anyBelow = logic.or(anyBelow, a.bit(bit));
        }
        return Word.of(least, most, bit -> bits[bit]);
    }

    public Word abs(Word a) {
        return negateIf(a.sign(), a).within(0, a.size());
    }

    public Word multiply(Word a, Word b) {
        var corners = LongStream.of(a.least(), a.most())
                .flatMap(x -> LongStream.of(Math.multiplyExact(x, b.least()), Math.multiplyExact(x, b.most())))
                .summaryStatistics();
        int width = Word.width(corners.getMin(), corners.getMax());
        Adders adders = new Adders(logic, width);
        for (int i = 0; i < a.width(); i++) {
            for (int j = 0; j < b.width() && i + j < width; j++) {
                adders.add(logic.and(a.bit(i), b.bit(j)), weight(a, i) * weight(b, j));
            }
        }
        int[] bits = adders.sum();
        return Word.of(corners.getMin(), corners.getMax(), bit -> bits[bit]);
    }

    /** Both results are arbitrary while {@code b} is zero. */
    public Division divide(Word a, Word b) {
        Division sizes = divideUnsigned(abs(a), abs(b));
        return new Division(
                negateIf(logic.xor(a.sign(), b.sign()), sizes.quotient()), negateIf(a.sign(), sizes.remainder()));
    }

    /** {@code a} times 2^{@code count}, wrapped to a signed {@code width}. The count is not negative. */
    public Word shiftLeft(Word a, Word count, int width) {
        Word result = a.wrapped(width, true);
        for (int bit = count.width() - 2; bit >= 0; bit--) {
            int places = (int) Math.min(width, 1L << bit);
            Word moved = places == width
                    ? Word.constant(0)
                    : result.wrapped(width - places, true).shifted(places);
            result = select(count.bit(bit), result, moved);
        }
        return result;
    }

    /** {@code a} over 2^{@code count}, rounded down. The count is not negative. */
    public Word shiftRight(Word a, Word count) {
        Word result = a;
        for (int bit = count.width() - 2; bit >= 0; bit--) {
            result = select(count.bit(bit), result, result.shifted((int) -Math.min(Long.SIZE, 1L << bit)));
        }
        Word widest = a.shifted((int) -Math.min(Long.SIZE, count.least()));
        return result.within(Math.min(0, widest.least()), Math.max(0, widest.most()));
    }

    /** {@code condition ? high : low}. */
    public Word select(int condition, Word low, Word high) {
        if (Literal.wire(condition) == 0) {
            return condition == TRUE ? high : low;
        }
        return Word.of(
                Math.min(low.least(), high.least()),
                Math.max(low.most(), high.most()),
                bit -> logic.mux(condition, low.bit(bit), high.bit(bit)));
    }

    public int isLess(Word a, Word b) {
        return subtract(a, b).sign();
    }

    public int isEqual(Word a, Word b) {
        return a.most() < b.least() || b.most() < a.least() ? FALSE : isZero(xor(a, b));
    }

    public int isZero(Word a) {
        int zero = a.least() > 0 || a.most() < 0 ? FALSE : TRUE;
        for (int bit = 0; bit < a.width(); bit++) {
            zero = logic.and(zero, not(a.bit(bit)));
        }
        return zero;
    }

    private static Word bitwise(Word a, Word b, IntBinaryOperator gate) {
        long span = 1L << (Math.max(a.width(), b.width()) - 1);
        return Word.of(-span, span - 1, bit -> gate.applyAsInt(a.bit(bit), b.bit(bit)));
    }

    private Word sum(long least, long most, Word a, Word b, int carryIn) {
        int[] bits = new int[Word.width(least, most)];
        for (int bit = 0, carry = carryIn; bit < bits.length; bit++) {
            bits[bit] = logic.xor(logic.xor(a.bit(bit), b.bit(bit)), carry);
            carry = Adders.carry(logic, a.bit(bit), b.bit(bit), carry);
        }
        return Word.of(least, most, bit -> bits[bit]);
    }

    private static long weight(Word word, int bit) {
        return bit == word.width() - 1 ? -1L << bit : 1L << bit;
    }

    /** Long division. The divisor's low zeros are left out of it, so a power of two costs nothing. */
    private Division divideUnsigned(Word a, Word b) {
        if (b.most() == 0) {
            return new Division(b, b);
        }
        int zeros = b.lowZeros();
        Word divisor = b.shifted(-zeros).within(1, Word.MAX);
        int[] digits = new int[Math.max(0, a.width() - 1 - zeros)];
        Word rest = Word.constant(0);
        for (int bit = digits.length - 1; bit >= 0; bit--) {
            Word part = add(rest.shifted(1), Word.unsigned(a.bit(bit + zeros)));
            Word less = subtract(part, divisor);
            digits[bit] = not(less.sign());
            rest = select(digits[bit], part, less).within(0, Math.min(part.most(), divisor.most() - 1));
        }
        return new Division(
                Word.unsigned(digits).within(a.least() / b.most(), a.most() / Math.max(1, b.least())),
                add(rest.shifted(zeros), a.wrapped(zeros, false)).within(0, a.most()));
    }
}
