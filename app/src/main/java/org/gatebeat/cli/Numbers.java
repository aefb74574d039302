package org.gatebeat.cli;

import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converters that refuse senseless numbers as bad usage. A refusal says what the number must be. */
final class Numbers {
    static final int LAST_PORT = 65_535;

    /** Three years: less than a job can count, and more than any use. */
    private static final double LONGEST_SECONDS = 3 * 365 * 86_400;

    private Numbers() {}

    /** A whole number from 1. */
    static final class Count implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 1, Integer.MAX_VALUE);
        }
    }

    /** A whole number from 0. */
    static final class Whole implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 0, Integer.MAX_VALUE);
        }
    }

    /** A port, or 0 for any that is free. */
    static final class Port implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            return whole(text, 0, LAST_PORT);
        }
    }

    /** Any whole number of 64 bits. */
    static final class Seed implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            try {
                return Long.valueOf(text);
            } catch (NumberFormatException _) {
                throw new TypeConversionException("a whole number");
            }
        }
    }

    /** A finite number. */
    static final class Any implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return parse(text, _ -> true, "a number");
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

    /** A number from 0 to 1. */
    static final class Share implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return parse(text, value -> value >= 0 && value <= 1, "a share from 0 to 1");
        }
    }

    /** Seconds above 0, which may be written as on a clock. */
    static final class Duration implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return seconds(text, value -> value > 0, "above 0");
        }
    }

    /** Seconds from 0, which may be written as on a clock. */
    static final class Moment implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            return seconds(text, value -> value >= 0, "from 0");
        }
    }

    private static double seconds(String text, DoublePredicate sensible, String range) {
        double seconds = Double.NaN;
        if (isDecimal(text) || text.matches("\\d+(:[0-5]\\d){1,2}(\\.\\d+)?")) {
            seconds = Stream.of(text.split(":"))
                    .mapToDouble(Double::parseDouble)
                    .reduce(0, (sum, part) -> 60 * sum + part);
        }
        if (!sensible.test(seconds) || seconds > LONGEST_SECONDS) {
            throw new TypeConversionException(
                    "a time " + range + " and within three years, such as 90, 1:30 or 1:00:00");
        }
        return seconds;
    }

    private static int whole(String text, int least, int most) {
        return (int) parse(
                text,
                value -> value >= least && value <= most && value == (int) value,
                String.format(Locale.ROOT, "a whole number from %d to %,d", least, most));
    }

    private static double parse(String text, DoublePredicate sensible, String wanted) {
        if (isDecimal(text) && sensible.test(Double.parseDouble(text))) {
            return Double.parseDouble(text);
        }
        throw new TypeConversionException(wanted);
    }

    /** Java would also read "NaN", "1f" and "0x1p3". */
    private static boolean isDecimal(String text) {
        return text.matches("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");
    }
}
