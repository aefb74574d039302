package org.gatebeat.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/** Folds any number of moments into a bounded number of columns, by merging neighbours whenever it is full. */
final class Timeline {
    /** Even half of these outnumber the pixels across a picture. */
    private static final int MOST_COLUMNS = 2560;

    private final DoubleBinaryOperator merge;
    private final List<double[]> columns = new ArrayList<>();
    private long momentsPerColumn = 1;
    private long moments;

    Timeline(DoubleBinaryOperator merge) {
        this.merge = merge;
    }

    void add(double[] values) {
        if (moments++ % momentsPerColumn != 0) {
            mergeInto(columns.getLast(), values);
            return;
        }
        if (columns.size() == MOST_COLUMNS) {
            for (int index = 0; index < MOST_COLUMNS / 2; index++) {
                columns.set(index, mergeInto(columns.get(2 * index), columns.get(2 * index + 1)));
            }
            columns.subList(MOST_COLUMNS / 2, MOST_COLUMNS).clear();
            momentsPerColumn *= 2;
        }
        columns.add(values.clone());
    }

    /** The values of the columns that lie from one moment to another, merged. There must be some moment. */
    double[] between(double from, double to) {
        int first = column(from);
        double[] merged = columns.get(first).clone();
        for (int index = first + 1; index <= column(to); index++) {
            mergeInto(merged, columns.get(index));
        }
        return merged;
    }

    /** The moments that {@link #between} merges. */
    long momentsBetween(double from, double to) {
        return Math.min(moments, (column(to) + 1) * momentsPerColumn) - column(from) * momentsPerColumn;
    }

    private int column(double moment) {
        return Math.clamp((long) moment / momentsPerColumn, 0, columns.size() - 1);
    }

    private double[] mergeInto(double[] column, double[] values) {
        Arrays.setAll(column, index -> merge.applyAsDouble(column[index], values[index]));
        return column;
    }
}
