package org.gatebeat.gradient;

import java.util.Arrays;
import org.gatebeat.job.Aligned;

/** A view of floats in rows that start {@code stride} apart. */
@SuppressWarnings("ArrayRecordComponent") // A view of a buffer that a kernel fills, not a value.
record Matrix(float[] values, int offset, int rows, int columns, int stride) {
    static final int LEAD = Aligned.LEAD_BYTES / Float.BYTES;

    /** Scratch space of this many floats is worth the memory that it takes to line it up with the cache. */
    private static final int LEAST_ALIGNED = 1 << 14;

    /** The side of the squares in which transposing goes, so that it uses all of each cache line. */
    private static final int SQUARE = 16;

    Matrix(float[] values, int offset, int rows, int columns) {
        this(values, offset, rows, columns, columns);
    }

    static Matrix zeros(int rows, int columns) {
        return new Matrix(new float[LEAD + rows * columns], LEAD, rows, columns);
    }

    /** Where a row starts in {@link #values}. */
    int at(int row) {
        return offset + row * stride;
    }

    Matrix rows(int from, int count) {
        return new Matrix(values, at(from), count, columns, stride);
    }

    Matrix columns(int from, int count) {
        return new Matrix(values, offset + from, rows, count, stride);
    }

    /** The first row, {@code count} times over. */
    Matrix repeated(int count) {
        return new Matrix(values, offset, count, columns, 0);
    }

    /** Scratch space of another size, in the same buffer, or in a new one if that is too small. */
    Matrix recycled(int newRows, int newColumns) {
        int length = LEAD + newRows * newColumns;
        float[] buffer =
                length <= values.length ? values : length < LEAST_ALIGNED ? new float[length] : Aligned.floats(length);
        return new Matrix(buffer, LEAD, newRows, newColumns);
    }

    void clear() {
        for (int row = 0; row < rows; row++) {
            clear(row);
        }
    }

    void clear(int row) {
        Arrays.fill(values, at(row), at(row) + columns, 0);
    }

    void copyInto(Matrix target) {
        for (int row = 0; row < rows; row++) {
            copyRow(row, target, row);
        }
    }

    void copyRow(int row, Matrix target, int targetRow) {
        System.arraycopy(values, at(row), target.values, target.at(targetRow), columns);
    }

    void transposeInto(Matrix target) {
        for (int first = 0; first < rows; first += SQUARE) {
            int count = Math.min(SQUARE, rows - first);
            for (int column = 0; column < columns; column++) {
                int to = target.at(column) + first;
                int from = at(first) + column;
                for (int row = 0; row < count; row++) {
                    target.values[to + row] = values[from + row * stride];
                }
            }
        }
    }
}
