package org.gatebeat.bytebeat;

import static org.gatebeat.circuit.Literal.FALSE;
import static org.gatebeat.circuit.Literal.TRUE;
import static org.gatebeat.circuit.Literal.not;

import java.util.function.Function;
import org.gatebeat.bytebeat.Value.Choice;
import org.gatebeat.bytebeat.Value.Fixed;
import org.gatebeat.bytebeat.Value.Items;
import org.gatebeat.bytebeat.Value.Quotient;
import org.gatebeat.bytebeat.Value.Text;
import org.gatebeat.bytebeat.Value.Truth;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.Word;
import org.gatebeat.circuit.WordLogic;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.ast.AstNode;

/** JavaScript's numbers as gates. Each operation is exact for every value of the clock, or throws {@link Inexact}. */
final class Arithmetic {
    enum Rounding {
        TOWARDS_ZERO,
        DOWN,
        UP
    }

    private static final int MANTISSA_BITS = 53;
    private static final long MOST_EXACT = 1L << MANTISSA_BITS;

    /** Far enough from the smallest double that no product or quotient underflows. */
    private static final int MOST_SCALE = 256;

    private final NetlistBuilder logic;
    private final WordLogic words;
    private int steps;

    Arithmetic(NetlistBuilder logic) {
        this.logic = logic;
        words = new WordLogic(logic);
    }

    Fixed constant(double x) {
        if (Double.isNaN(x)) {
            return Value.MISSING;
        }
        if (Math.abs(x) > MOST_EXACT) {
            throw new Inexact("a constant past 2^53");
        }
        int scale = x == Math.rint(x) ? 0 : MANTISSA_BITS - 1 - Math.getExponent(x);
        return exact("constant", Word.constant((long) Math.scalb(x, scale)), scale, FALSE);
    }

    /** JavaScript's ToNumber. */
    Fixed number(Value value) {
        return merge(value, single -> switch (single) {
            case Fixed fixed -> fixed;
            case Truth(int literal) -> Fixed.whole(Word.unsigned(literal));
            case Text(String text) -> constant(ScriptRuntime.toNumber(text));
            case Quotient quotient ->
                throw new Inexact("a division whose fraction or infinity is kept, where (a/b|0) would drop it")
                        .at(quotient.place());
            case Items _, Choice _ -> throw new Inexact("an array used as a number");
        });
    }

    /** JavaScript's ToInt32. NaN and the infinities give 0. */
    Word int32(Value value) {
        return merge(value, single -> {
                    Fixed whole = round(single, Rounding.TOWARDS_ZERO);
                    return Fixed.whole(orZero(whole).wrapped(Integer.SIZE, true));
                })
                .word();
    }

    Word orZero(Fixed number) {
        return words.select(number.missing(), number.word(), Word.constant(0));
    }

    /**
     * A whole number. A quotient of integers up to 2^53 is never rounded across one, so its whole part is exact. A
     * division by zero counts as missing, which is right only where infinity and NaN act alike.
     */
    Fixed round(Value value, Rounding rounding) {
        return merge(value, single -> {
            if (single instanceof Fixed fixed && fixed.scale() == 0) {
                return fixed;
            }
            Fixed a = single instanceof Quotient quotient ? quotient.dividend() : number(single);
            Fixed b = single instanceof Quotient quotient ? quotient.divisor() : constant(1);
            int scale = Math.max(a.scale(), b.scale());
            Word divisor = aligned(b, scale, "division");
            WordLogic.Division division = words.divide(aligned(a, scale, "division"), divisor);
            int negative = logic.xor(a.word().sign(), divisor.sign());
            int inexact = not(words.isZero(division.remainder()));
            Word whole = switch (rounding) {
                case TOWARDS_ZERO -> division.quotient();
                case DOWN -> words.subtract(division.quotient(), Word.unsigned(logic.and(inexact, negative)));
                case UP -> words.add(division.quotient(), Word.unsigned(logic.and(inexact, not(negative))));
            };
            return new Fixed(whole, 0, logic.or(eitherMissing(a, b), words.isZero(divisor)));
        });
    }

    /** As {@link #round}, for a result that stays a number. */
    Value roundFinite(Value value, Rounding rounding) {
        // What may be infinite stays a quotient, which only ToInt32 and further rounding accept.
        return each(
                value,
                single -> single instanceof Quotient(Fixed _, Fixed divisor, AstNode place)
                                && words.isZero(divisor.word()) != FALSE
                        ? new Quotient(round(single, rounding), constant(1), place)
                        : round(single, rounding));
    }

    Fixed add(Fixed a, Fixed b) {
        int scale = Math.max(a.scale(), b.scale());
        return exact("sum", words.add(aligned(a, scale, "sum"), aligned(b, scale, "sum")), scale, eitherMissing(a, b));
    }

    Fixed subtract(Fixed a, Fixed b) {
        int scale = Math.max(a.scale(), b.scale());
        Word difference = words.subtract(aligned(a, scale, "difference"), aligned(b, scale, "difference"));
        return exact("difference", difference, scale, eitherMissing(a, b));
    }

    Fixed multiply(Fixed a, Fixed b) {
        int scale = a.scale() + b.scale();
        if ((double) a.word().size() * b.word().size() > 2.0 * MOST_EXACT) {
            throw tooWide("product", scale);
        }
        return exact("product", words.multiply(a.word(), b.word()), scale, eitherMissing(a, b));
    }

    Value divide(Fixed a, Fixed b, AstNode place) {
        boolean byPowerOfTwo = b.isConstant() && Long.bitCount(b.word().size()) == 1;
        return byPowerOfTwo ? multiply(a, constant(1 / b.constant())) : new Quotient(a, b, place);
    }

    Fixed remainder(Fixed a, Fixed b) {
        int scale = Math.max(a.scale(), b.scale());
        Word divisor = aligned(b, scale, "remainder");
        Word rest = words.divide(aligned(a, scale, "remainder"), divisor).remainder();
        return exact("remainder", rest, scale, logic.or(eitherMissing(a, b), words.isZero(divisor)));
    }

    /** Engines differ in the last bit of most powers, but agree on whole powers of two and on squares that are exact. */
    Fixed power(Fixed base, Fixed exponent) {
        if (exponent.isConstant() && exponent.constant() == 2) {
            return multiply(base, base);
        }
        Word count = exponent.word();
        if (!base.isConstant() || base.constant() != 2 || exponent.scale() > 0) {
            throw new Inexact("a power other than a square or a whole power of 2");
        }
        if (count.size() > MANTISSA_BITS || count.most() - count.least() > MANTISSA_BITS) {
            throw tooWide("power", 0);
        }
        int scale = (int) Math.max(0, -count.least());
        Word place = words.add(count, Word.constant(scale));
        Word power = Word.of(1, 1L << place.most(), bit -> words.isEqual(place, Word.constant(bit)));
        return exact("power", power, scale, exponent.missing());
    }

    Fixed abs(Fixed a) {
        return new Fixed(words.abs(a.word()), a.scale(), a.missing());
    }

    /** {@code Math.max}, or else {@code Math.min}. */
    Fixed extreme(Fixed a, Fixed b, boolean greater) {
        Fixed chosen = select(isLess(a, b, false), greater ? a : b, greater ? b : a);
        return new Fixed(chosen.word(), chosen.scale(), eitherMissing(a, b));
    }

    int isLess(Fixed a, Fixed b, boolean orEqual) {
        int scale = Math.max(a.scale(), b.scale());
        Word x = aligned(a, scale, "comparison");
        Word y = aligned(b, scale, "comparison");
        return logic.and(not(eitherMissing(a, b)), orEqual ? not(words.isLess(y, x)) : words.isLess(x, y));
    }

    int isEqual(Fixed a, Fixed b) {
        if (logic.and(a.missing(), b.missing()) != FALSE) {
            throw new Inexact("a comparison of two values that can both be NaN or undefined");
        }
        int scale = Math.max(a.scale(), b.scale());
        int same = words.isEqual(aligned(a, scale, "comparison"), aligned(b, scale, "comparison"));
        return logic.and(not(eitherMissing(a, b)), same);
    }

    /** JavaScript's ToBoolean. */
    int isTrue(Value value) {
        spend(1);
        return switch (value) {
            case Fixed fixed -> logic.and(not(fixed.missing()), not(words.isZero(fixed.word())));
            case Truth(int literal) -> literal;
            case Text(String text) -> text.isEmpty() ? FALSE : TRUE;
            case Items _ -> TRUE;
            case Quotient _ -> isTrue(number(value));
            case Choice(int condition, Value low, Value high) -> logic.mux(condition, isTrue(low), isTrue(high));
        };
    }

    /** {@code condition ? high : low}. */
    @SuppressWarnings("ReferenceEquality") // Comparing the parts would walk whole arrays.
    Value choose(int condition, Value low, Value high) {
        if (condition == FALSE || condition == TRUE || low == high) {
            return condition == TRUE ? high : low;
        }
        return low instanceof Fixed a && high instanceof Fixed b
                ? select(condition, a, b)
                : new Choice(condition, low, high);
    }

    /** Applies {@code operation} to each side of every choice. */
    Value each(Value value, Function<Value, Value> operation) {
        spend(1);
        return value instanceof Choice(int condition, Value low, Value high)
                ? choose(condition, each(low, operation), each(high, operation))
                : operation.apply(value);
    }

    /** Choices that share their parts can stand for a tree of any size, so the walks over them are counted. */
    void spend(int more) {
        steps += more;
        if (steps > Limits.SONG_COMPILE_STEPS) {
            throw new BadInputException("it is too large to compile. `gatebeat learn` can imitate a stretch of it.");
        }
    }

    private Fixed merge(Value value, Function<Value, Fixed> operation) {
        return (Fixed) each(value, operation::apply);
    }

    private Fixed select(int condition, Fixed low, Fixed high) {
        int scale = Math.max(low.scale(), high.scale());
        Word word = words.select(condition, aligned(low, scale, "choice"), aligned(high, scale, "choice"));
        return new Fixed(word, scale, logic.mux(condition, low.missing(), high.missing()));
    }

    private int eitherMissing(Fixed a, Fixed b) {
        return logic.or(a.missing(), b.missing());
    }

    private static Word aligned(Fixed number, int scale, String operation) {
        if (Math.scalb((double) number.word().size(), scale - number.scale()) > MOST_EXACT) {
            throw tooWide(operation, scale);
        }
        return number.word().size() == 0 ? number.word() : number.word().shifted(scale - number.scale());
    }

    private static Fixed exact(String operation, Word word, int scale, int missing) {
        int spare = word.size() == 0 ? scale : Math.min(scale, word.lowZeros());
        Word reduced = word.shifted(-spare);
        if (reduced.size() > MOST_EXACT || scale - spare > MOST_SCALE) {
            throw tooWide(operation, scale);
        }
        return new Fixed(reduced, scale - spare, missing);
    }

    private static Inexact tooWide(String operation, int scale) {
        return new Inexact(
                scale == 0
                        ? "a " + operation + " that can pass 2^53, where JavaScript rounds"
                        : "a " + operation + " with a fraction that JavaScript rounds");
    }
}
