package org.gatebeat.plot;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** A labelled range of values, and the round numbers within it. */
record Axis(String label, double least, double most, boolean log) {
    private static final double PADDING = 0.05;
    private static final int[] ROUND_STEPS = {1, 2, 5, 10};

    /** Keeps a padded span finite. */
    private static final double LARGEST = 1e150;

    static Axis linear(String label, double least, double most) {
        return new Axis(label, least, most, false);
    }

    /** A range with a little room around those of {@code values} that it can place. */
    static Axis around(String label, DoubleStream values, boolean log) {
        double limit = log ? Math.log10(LARGEST) : LARGEST;
        DoubleSummaryStatistics range = values.map(value -> log ? Math.log10(value) : value)
                .filter(Double::isFinite)
                .map(value -> Math.clamp(value, -limit, limit))
                .summaryStatistics();
        double least = range.getCount() == 0 ? 0 : range.getMin();
        double most = range.getCount() == 0 ? 1 : range.getMax();
        double size = Math.max(Math.abs(least), Math.abs(most));
        boolean flat = most - least <= Math.max(1e-9 * size, 1 / LARGEST);
        double room = flat ? Math.max(PADDING * size, 0.5) : PADDING * (most - least);
        return log
                ? new Axis(label, Math.pow(10, least - room), Math.pow(10, most + room), true)
                : linear(label, least - room, most + room);
    }

    static String format(double value) {
        double size = Math.abs(value);
        String pattern = size >= 1e7 || (size > 0 && size < 1e-4) ? "0.########E0" : "#,##0.##########";
        return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT))
                .format(value)
                .replace('E', 'e')
                .replace('-', '−');
    }

    /** How far along {@code value} lies, from 0 to 1; NaN if it has no place. */
    double share(double value) {
        double share = log ? Math.log(value / least) / Math.log(most / least) : (value - least) / (most - least);
        return log && value <= 0 ? Double.NaN : Math.clamp(share, 0, 1);
    }

    /** Round values, up to about {@code wanted} of them. */
    List<Double> ticks(int wanted) {
        return log && most > 10 * least ? logTicks(wanted) : evenTicks(wanted);
    }

    private List<Double> evenTicks(int wanted) {
        double finest = (most - least) / Math.max(3, wanted);
        BigDecimal step = BigDecimal.ZERO;
        for (int index = 0; index < ROUND_STEPS.length && step.doubleValue() < finest; index++) {
            step = BigDecimal.valueOf(ROUND_STEPS[index]).scaleByPowerOfTen((int) Math.floor(Math.log10(finest)));
        }
        List<Double> ticks = new ArrayList<>();
        BigDecimal tick =
                BigDecimal.valueOf(least).divide(step, 0, RoundingMode.CEILING).multiply(step);
        for (; tick.doubleValue() <= most; tick = tick.add(step)) {
            ticks.add(tick.doubleValue());
        }
        return ticks;
    }

    private List<Double> logTicks(int wanted) {
        double decades = Math.log10(most / least);
        int stepsInDecade = 3 * decades <= Math.max(6, wanted) ? 3 : 1;
        int stride = (int) Math.ceil(decades / Math.max(4, wanted));
        List<Double> ticks = new ArrayList<>();
        for (int power = (int) Math.floor(Math.log10(least)); power <= Math.log10(most); power += stride) {
            for (int index = 0; index < stepsInDecade; index++) {
                ticks.add(BigDecimal.valueOf(ROUND_STEPS[index])
                        .scaleByPowerOfTen(power)
                        .doubleValue());
            }
        }
        return ticks.stream().filter(tick -> tick >= least && tick <= most).toList();
    }
}
