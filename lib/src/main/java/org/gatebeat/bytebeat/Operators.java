package org.gatebeat.bytebeat;

import static org.gatebeat.circuit.Literal.FALSE;
import static org.gatebeat.circuit.Literal.not;

import org.gatebeat.bytebeat.Value.Choice;
import org.gatebeat.bytebeat.Value.Fixed;
import org.gatebeat.bytebeat.Value.Quotient;
import org.gatebeat.bytebeat.Value.Text;
import org.gatebeat.bytebeat.Value.Truth;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.Word;
import org.gatebeat.circuit.WordLogic;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;

/** JavaScript's operators, by Rhino's token, with the conversions that each makes. */
final class Operators {
    private static final int SHIFT_COUNT_BITS = 5;

    private final Arithmetic math;
    private final WordLogic words;

    Operators(NetlistBuilder logic, Arithmetic math) {
        this.math = math;
        words = new WordLogic(logic);
    }

    Value unary(int operator, Value a) {
        return switch (operator) {
            case Token.BITNOT -> Fixed.whole(math.int32(a).not());
            case Token.NOT -> new Truth(not(math.isTrue(a)));
            case Token.POS -> math.number(a);
            case Token.NEG ->
                math.each(
                        a,
                        single -> single instanceof Quotient(Fixed dividend, Fixed divisor, AstNode place)
                                ? new Quotient(negated(dividend), divisor, place)
                                : negated(math.number(single)));
            default -> throw unknown();
        };
    }

    Value binary(int operator, Value a, Value b, AstNode place) {
        return switch (operator) {
            case Token.BITAND -> Fixed.whole(words.and(math.int32(a), math.int32(b)));
            case Token.BITOR -> Fixed.whole(words.or(math.int32(a), math.int32(b)));
            case Token.BITXOR -> Fixed.whole(words.xor(math.int32(a), math.int32(b)));
            case Token.LSH -> Fixed.whole(words.shiftLeft(math.int32(a), count(b), Integer.SIZE));
            case Token.RSH -> Fixed.whole(words.shiftRight(math.int32(a), count(b)));
            case Token.URSH -> Fixed.whole(words.shiftRight(math.int32(a).wrapped(Integer.SIZE, false), count(b)));
            case Token.ADD -> arithmetic(operator, notText(a), notText(b), place);
            case Token.SUB, Token.MUL, Token.DIV, Token.MOD ->
                arithmetic(operator, math.number(a), math.number(b), place);
            case Token.EXP -> math.power(math.number(a), math.number(b));
            case Token.LT, Token.LE -> new Truth(math.isLess(notText(a), notText(b), operator == Token.LE));
            case Token.GT, Token.GE -> new Truth(math.isLess(notText(b), notText(a), operator == Token.GE));
            case Token.EQ -> new Truth(math.isEqual(notText(a), notText(b)));
            case Token.NE -> new Truth(not(math.isEqual(notText(a), notText(b))));
            case Token.SHEQ -> new Truth(isSame(a, b));
            case Token.SHNE -> new Truth(not(isSame(a, b)));
            default -> throw unknown();
        };
    }

    private Value arithmetic(int operator, Fixed a, Fixed b, AstNode place) {
        if (a.isConstant() && b.isConstant() && b.constant() != 0) {
            return math.constant(fold(operator, a.constant(), b.constant()));
        }
        return switch (operator) {
            case Token.ADD -> math.add(a, b);
            case Token.SUB -> math.subtract(a, b);
            case Token.MUL -> math.multiply(a, b);
            case Token.DIV -> math.divide(a, b, place);
            default -> math.remainder(a, b);
        };
    }

    /** Java rounds these as JavaScript does. */
    private static double fold(int operator, double a, double b) {
        return switch (operator) {
            case Token.ADD -> a + b;
            case Token.SUB -> a - b;
            case Token.MUL -> a * b;
            case Token.DIV -> a / b;
            default -> a % b;
        };
    }

    private Fixed negated(Fixed a) {
        return math.subtract(math.constant(0), a);
    }

    private Word count(Value value) {
        return math.int32(value).wrapped(SHIFT_COUNT_BITS, false);
    }

    private Fixed notText(Value value) {
        return math.number(math.each(value, single -> {
            if (single instanceof Text) {
                throw new Inexact("joining or comparing text");
            }
            return single;
        }));
    }

    private int isSame(Value a, Value b) {
        if (a instanceof Choice || b instanceof Choice) {
            throw new Inexact("=== on a value of more than one type");
        }
        int equal = math.isEqual(notText(a), notText(b));
        return (a instanceof Truth) == (b instanceof Truth) ? equal : FALSE;
    }

    private static Inexact unknown() {
        return new Inexact("this operator");
    }
}
