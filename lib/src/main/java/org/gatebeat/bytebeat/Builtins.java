package org.gatebeat.bytebeat;

import static org.gatebeat.circuit.Literal.not;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.gatebeat.bytebeat.Arithmetic.Rounding;
import org.gatebeat.bytebeat.Value.Fixed;
import org.gatebeat.bytebeat.Value.Items;
import org.gatebeat.bytebeat.Value.Text;
import org.gatebeat.bytebeat.Value.Truth;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.Word;
import org.gatebeat.circuit.WordLogic;

/** The parts of Math, strings and arrays that gates can do exactly. */
final class Builtins {
    private final NetlistBuilder logic;
    private final Arithmetic math;
    private final WordLogic words;

    Builtins(NetlistBuilder logic, Arithmetic math) {
        this.logic = logic;
        this.math = math;
        words = new WordLogic(logic);
    }

    Optional<Value> constant(String name) {
        return switch (name) {
            case "PI" -> Optional.of(math.constant(Math.PI));
            case "E" -> Optional.of(math.constant(Math.E));
            case "NaN" -> Optional.of(Value.MISSING);
            default -> Optional.empty();
        };
    }

    /** A function of Math. */
    Value call(String name, List<Value> arguments) {
        Value first = argument(arguments, 0);
        return switch (name) {
            case "floor" -> math.roundFinite(first, Rounding.DOWN);
            case "ceil" -> math.roundFinite(first, Rounding.UP);
            case "trunc" -> math.roundFinite(first, Rounding.TOWARDS_ZERO);
            case "round" -> math.round(math.add(math.number(first), math.constant(0.5)), Rounding.DOWN);
            case "abs" -> math.abs(math.number(first));
            case "pow" -> math.power(math.number(first), math.number(argument(arguments, 1)));
            case "min", "max" ->
                arguments.stream()
                        .map(math::number)
                        .reduce((a, b) -> math.extreme(a, b, name.equals("max")))
                        .orElseThrow(() -> new Inexact(name + " of nothing"));
            default -> throw new Inexact("a call of " + name);
        };
    }

    Value length(Value target) {
        return math.each(target, single -> switch (single) {
            case Text(String text) -> math.constant(text.length());
            case Items(List<Value> items) -> math.constant(items.size());
            default -> throw notIndexable();
        });
    }

    Value element(Value target, Value key) {
        Fixed index = math.number(math.each(key, single -> switch (single) {
            case Text(String text) when text.matches("0|[1-9][0-9]{0,8}") -> single;
            case Text _, Truth _ -> throw new Inexact("an index that is not a number");
            default -> single;
        }));
        return math.each(target, single -> switch (single) {
            case Text(String text) -> lookUp(index, text.length(), at -> new Text(text.substring(at, at + 1)));
            case Items(List<Value> items) -> lookUp(index, items.size(), items::get);
            default -> throw notIndexable();
        });
    }

    Value charCodeAt(Value target, List<Value> arguments) {
        Fixed whole = math.number(math.roundFinite(argument(arguments, 0), Rounding.TOWARDS_ZERO));
        Fixed index = Fixed.whole(math.orZero(whole));
        return math.each(target, single -> switch (single) {
            case Text(String text) -> lookUp(index, text.length(), at -> math.constant(text.charAt(at)));
            default -> throw notIndexable();
        });
    }

    private static Value argument(List<Value> arguments, int index) {
        return index < arguments.size() ? arguments.get(index) : Value.MISSING;
    }

    /** An index that is negative, too large or fractional finds nothing. */
    private Value lookUp(Fixed index, int length, IntFunction<Value> entry) {
        if (length == 0) {
            return Value.MISSING;
        }
        Word whole = index.word().shifted(-index.scale());
        int integral = words.isZero(
                index.word().wrapped(Math.min(index.scale(), index.word().width()), false));
        int inside = logic.and(not(whole.sign()), words.isLess(whole, Word.constant(length)));
        int found = logic.and(logic.and(integral, inside), not(index.missing()));
        int last = Math.clamp(whole.most(), 0, length - 1);
        return math.choose(
                found, Value.MISSING, tree(whole, Integer.SIZE - Integer.numberOfLeadingZeros(last), 0, last, entry));
    }

    /** Chooses among the entries from {@code first} by the low {@code bits} of the index. */
    private Value tree(Word index, int bits, int first, int last, IntFunction<Value> entry) {
        math.spend(1);
        if (bits == 0) {
            return entry.apply(first);
        }
        int middle = first + (1 << (bits - 1));
        Value low = tree(index, bits - 1, first, last, entry);
        return middle > last ? low : math.choose(index.bit(bits - 1), low, tree(index, bits - 1, middle, last, entry));
    }

    private static Inexact notIndexable() {
        return new Inexact("a look-up in what may not be a string or an array");
    }
}
