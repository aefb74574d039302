package org.gatebeat.export;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.SafeFiles;

/** Source text in which users' names stay text. */
final class Listing {
    private static final int LONGEST_IDENTIFIER = 64;

    private final StringBuilder text = new StringBuilder();

    /** A name for {@code title} that is no keyword in any language. */
    static String identifier(String title) {
        String plain = ("gatebeat_" + title).replaceAll("[^A-Za-z0-9]+", "_");
        return plain.substring(0, Math.min(plain.length(), LONGEST_IDENTIFIER)).replaceFirst("_$", "");
    }

    /** A JSON string with nothing in it that could end a comment or start a directive. */
    static String quoted(String name) {
        return name.chars()
                .mapToObj(unit -> unit < 128 && (Character.isLetterOrDigit(unit) || " _-+.,:()".indexOf(unit) >= 0)
                        ? Character.toString(unit)
                        : String.format(Locale.ROOT, "\\u%04x", unit))
                .collect(Collectors.joining("", "\"", "\""));
    }

    static String joined(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    /** A gate as an expression. The operators are given, since languages spell them differently. */
    static String expression(GateFunction function, String a, String b, Operators operators) {
        return switch (function) {
            case FALSE -> operators.low();
            case A -> a;
            case B -> b;
            case AND -> "(" + a + " & " + b + ")";
            case A_AND_NOT_B -> expression(GateFunction.AND, a, operators.not(b), operators);
            case B_AND_NOT_A -> expression(GateFunction.AND, operators.not(a), b, operators);
            case XOR -> "(" + a + " " + operators.xor() + " " + b + ")";
            case OR -> "(" + a + " | " + b + ")";
            default ->
                operators.not(
                        expression(GateFunction.of(GateFunction.TRUE.number() - function.number()), a, b, operators));
        };
    }

    record Operators(String low, String xor, String beforeNot, String afterNot) {
        String not(String operand) {
            return beforeNot + operand + afterNot;
        }

        String literal(int literal, IntFunction<String> wireName) {
            String wire = wireName.apply(Literal.wire(literal));
            return Literal.isInverted(literal) ? not(wire) : wire;
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency for users.
    Listing line(String format, Object... arguments) {
        text.append(String.format(Locale.ROOT, format, arguments)).append('\n');
        return this;
    }

    /** The first line, by which {@code info} knows the file. */
    Listing heading(String commentMark, Circuit circuit, String title) {
        return line("%s Written by Gatebeat from the %s circuit %s.", commentMark, circuit.role(), quoted(title));
    }

    /** Comments that say what each column and each output number stands for. */
    void legend(Circuit circuit) {
        if (circuit.input() instanceof InputStage.Columns table) {
            for (int index = 0; index < table.columns().size(); index++) {
                Column column = table.columns().get(index);
                line("// Column %d is %s: %s", index, quoted(column.name()), describe(column));
            }
        }
        for (int group = 0; group < circuit.groups().size(); group++) {
            if (circuit.output() instanceof OutputStage.Classes classes) {
                line("// Class %d is %s", group, quoted(classes.names().get(group)));
            } else if (circuit.output() instanceof OutputStage.Numbers numbers) {
                OutputStage.Quantity quantity = numbers.quantities().get(group);
                line(
                        "// Quantity %d is %s: %s + %s * its number",
                        group, quoted(quantity.name()), quantity.offset(), quantity.step());
            }
        }
    }

    void write(Path file) {
        SafeFiles.write(file, draft -> Files.writeString(draft, text));
    }

    @Override
    public String toString() {
        return text.toString();
    }

    private static String describe(Column column) {
        return switch (column) {
            case Column.Thermometer scale -> "a number, seen from " + scale.least() + " to " + scale.most();
            case Column.OneHot hot ->
                joined(
                        hot.bits(),
                        ", ",
                        place -> place + " for " + quoted(hot.categories().get(place)));
        };
    }
}
