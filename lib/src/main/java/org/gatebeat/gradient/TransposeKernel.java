package org.gatebeat.gradient;

import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/**
 * Transposes in squares of one vector a side. Interleaving the rows of a square's upper half with those of its lower
 * half moves one bit of each number's row into its column, so doing that once for each bit transposes it.
 */
final class TransposeKernel {
    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);
    private static final int LANES = FLOATS.length();
    private static final int BITS = Integer.numberOfTrailingZeros(LANES);

    /** The lanes of two vectors, taken from each in turn. */
    private static final float[] INTERLEAVED = new float[2 * LANES];

    static {
        for (int lane = 0; lane < INTERLEAVED.length; lane++) {
            int source = lane / 2 + lane % 2 * LANES;
            INTERLEAVED[lane] = source;
        }
    }

    private TransposeKernel() {}

    static void transpose(Matrix source, Matrix target) {
        int rows = FLOATS.loopBound(source.rows());
        int columns = FLOATS.loopBound(source.columns());
        Matrix[] scratch = {Matrix.zeros(LANES, LANES), Matrix.zeros(LANES, LANES)};
        for (int row = 0; row < rows; row += LANES) {
            for (int column = 0; column < columns; column += LANES) {
                interleave(source, source.at(row) + column, scratch[0], Matrix.LEAD);
                for (int bit = 1; bit < BITS - 1; bit++) {
                    interleave(scratch[(bit - 1) % 2], Matrix.LEAD, scratch[bit % 2], Matrix.LEAD);
                }
                interleave(scratch[BITS % 2], Matrix.LEAD, target, target.at(column) + row);
            }
        }
        source.rows(rows, source.rows() - rows).transposeInto(target.columns(rows, source.rows() - rows));
        source.rows(0, rows)
                .columns(columns, source.columns() - columns)
                .transposeInto(target.rows(columns, source.columns() - columns));
    }

    private static void interleave(Matrix source, int from, Matrix target, int to) {
        FloatVector first = fromArray(FLOATS, INTERLEAVED, 0);
        FloatVector second = fromArray(FLOATS, INTERLEAVED, LANES);
        for (int row = 0; row < LANES / 2; row++) {
            FloatVector upper = fromArray(FLOATS, source.values(), from + row * source.stride());
            FloatVector lower = fromArray(FLOATS, source.values(), from + (row + LANES / 2) * source.stride());
            first.selectFrom(upper, lower).intoArray(target.values(), to + 2 * row * target.stride());
            second.selectFrom(upper, lower).intoArray(target.values(), to + (2 * row + 1) * target.stride());
        }
    }
}
