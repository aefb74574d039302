package org.gatebeat.program;

import java.util.ArrayList;
import java.util.List;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.formula.Term;
import org.gatebeat.formula.Term.Operator;
import org.gatebeat.job.Limits;
import org.jspecify.annotations.Nullable;

/**
 * Prints a sound's program as a bytebeat. JavaScript adds and multiplies doubles, and its short shift keeps the sign,
 * so bounds are tracked to use the longer forms only where a sample would differ.
 */
final class Expression {
    /** Doubles hold whole numbers exactly up to here. */
    private static final double EXACT = 0x1p53;

    private static final double WORD = 0x1p31;

    /** Parsers recurse on brackets, so anything nested deeper than this is given a variable. */
    private static final int DEEPEST = 24;

    /** An expression that equals a word modulo 2^32, is at most {@code size} from zero, and may be negative or not. */
    private record Value(
            Term term,
            double size,
            boolean negative,
            int depth,
            @Nullable Value inverse) {
        Value(Term term, double size, boolean negative, int depth) {
            this(term, size, negative, depth, null);
        }

        /** Whether its word's top bit is always clear. */
        boolean isSmall() {
            return !negative && size < WORD;
        }

        Value not() {
            return inverse != null ? inverse : new Value(term.not(), Math.min(WORD, size + 1), true, depth + 1, this);
        }
    }

    private final Value[] values;
    private final int[] readers;

    /** How many of each value's low bits can reach the sample. */
    private final int[] heard;

    private final List<String> assignments = new ArrayList<>();

    private Expression(Flow flow) {
        values = new Value[flow.values()];
        readers = new int[flow.values()];
        heard = new int[flow.values()];
        values[0] = new Value(Term.name("t"), Limits.LEARNED_SAMPLES - 1, false, 0);
    }

    static String print(Flow flow) {
        Expression expression = new Expression(flow);
        int output = flow.outputs().getFirst();
        expression.heard[output] = ByteSound.BITS;
        flow.steps().reversed().forEach(expression::noteReads);
        flow.steps().forEach(expression::define);
        expression.assignments.add(expression.values[output].term().text());
        return String.join(",", expression.assignments);
    }

    private void noteReads(Instruction step) {
        for (int source : step.sources()) {
            readers[source]++;
            heard[source] = Math.clamp(heardOfOperands(step), heard[source], Integer.SIZE);
        }
    }

    private int heardOfOperands(Instruction step) {
        if (step.operation() != Operation.SHR) {
            return heard[step.target()];
        }
        int count = step.readsB() ? Integer.SIZE : (step.b() ^ step.mask(Instruction.NOT_B)) & (Integer.SIZE - 1);
        return heard[step.target()] + count;
    }

    private void define(Instruction step) {
        Value a = operand(step.a(), step.readsA(), step.has(Instruction.NOT_A));
        Value b = operand(step.b(), step.readsB(), step.has(Instruction.NOT_B));
        Value result = apply(step, a, b);
        result = step.has(Instruction.NOT_RESULT) ? result.not() : result;
        if (readers[step.target()] > 1 || result.depth() > DEEPEST) {
            Term name = Term.variable(assignments.size());
            assignments.add(name.text() + "=" + result.term().text());
            result = new Value(name, result.size(), result.negative(), 0);
        }
        values[step.target()] = result;
    }

    private Value operand(int number, boolean pointer, boolean inverted) {
        Value plain = pointer ? values[number] : new Value(Term.number(number), number, false, 0);
        return inverted ? plain.not() : plain;
    }

    private Value apply(Instruction step, Value a, Value b) {
        return switch (step.operation()) {
            case BUF -> a;
            case AND ->
                a.isSmall() || b.isSmall()
                        ? join(a, Operator.AND, b, Math.min(maskSize(a), maskSize(b)), false)
                        : join(a, Operator.AND, b, WORD, true);
            case OR -> mix(a, Operator.OR, b);
            case XOR -> mix(a, Operator.XOR, b);
            case SHL -> join(a, Operator.SHIFT_LEFT, b, WORD, true);
            case SHR -> shiftRight(step, a, b);
            case ADD ->
                a.size() + b.size() < EXACT
                        ? join(a, Operator.PLUS, b, a.size() + b.size(), a.negative() || b.negative())
                        : join(wrapped(a), Operator.PLUS, wrapped(b), 2 * WORD, true);
            case MUL -> multiply(a, b);
        };
    }

    private Value shiftRight(Instruction step, Value a, Value b) {
        if (a.isSmall()) {
            int count = step.readsB() || step.has(Instruction.NOT_B) ? 0 : step.b() % Integer.SIZE;
            return join(a, Operator.SHIFT_RIGHT, b, Math.scalb(a.size(), -count), false);
        }
        return heardOfOperands(step) <= Integer.SIZE
                ? join(a, Operator.SHIFT_RIGHT, b, WORD, true)
                : join(a, Operator.SHIFT_RIGHT_UNSIGNED, b, 2 * WORD, false);
    }

    private static Value multiply(Value a, Value b) {
        if (a.size() * b.size() < EXACT) {
            return join(a, Operator.TIMES, b, a.size() * b.size(), a.negative() || b.negative());
        }
        Term call = Term.name("imul(" + a.term().text() + "," + b.term().text() + ")");
        return new Value(call, WORD, true, Math.max(a.depth(), b.depth()) + 1);
    }

    private static Value mix(Value a, Operator operator, Value b) {
        return a.isSmall() && b.isSmall()
                ? join(a, operator, b, Math.min(WORD - 1, a.size() + b.size()), false)
                : join(a, operator, b, WORD, true);
    }

    private static double maskSize(Value value) {
        return value.isSmall() ? value.size() : WORD;
    }

    private static Value wrapped(Value value) {
        return join(value, Operator.OR, new Value(Term.number(0), 0, false, 0), WORD, true);
    }

    private static Value join(Value a, Operator operator, Value b, double size, boolean negative) {
        return new Value(a.term().apply(operator, b.term()), size, negative, Math.max(a.depth(), b.depth()) + 1);
    }
}
