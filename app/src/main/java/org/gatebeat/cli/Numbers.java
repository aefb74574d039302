package org.gatebeat.cli;

import java.util.function.DoublePredicate;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converters that refuse senseless numbers as bad usage. */
final class Numbers {
    private Numbers() {}

    /** A whole number from 1. */
    static final class Count implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return (int)
                    parse(text, value -> value >= 1 && value == (int) value, "a whole number from 1 to 2,147,483,647");
        }
    }

    /** A number above 0. */
    static final class Positive implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return parse(text, value -> value > 0, "a number above 0");
        }
    }

    /** A number from 0. */
    static final class NotNegative implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return parse(text, value -> value >= 0, "a number from 0");
        }
    }

    private static double parse(String text, DoublePredicate sensible, String wanted) {
        if (text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?")
                && sensible.test(Double.parseDouble(text))) {
            return Double.parseDouble(text);
        }
        throw new TypeConversionException("'" + text + "' is not " + wanted);
    }
}
