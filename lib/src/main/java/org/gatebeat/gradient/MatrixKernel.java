package org.gatebeat.gradient;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;
import org.gatebeat.job.Workers;

/**
 * Matrix products, in tiles whose sums stay in registers. It owns scratch space, so each thread needs its own.
 *
 * <p>Every sum is taken in the order of the inner index, whatever the tile or the vector width.
 */
final class MatrixKernel {
    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);
    private static final int LANES = FLOATS.length();

    /** The columns of one strip of the right-hand side. */
    static final int PANEL = 4 * LANES;

    private static final int TILE_ROWS = 4;

    /** Whether there are 32 vector registers, to hold a tile as wide as a strip. AVX2 has 16. */
    private static final boolean WIDE = FLOATS.vectorBitSize() == VectorWidthKernel.MAX_BITS;

    /** A block of the left-hand side stays in the second cache while every strip passes it. */
    private static final int BLOCK_ROWS = 128;

    private static final int BLOCK_DEPTH = 256;

    /** Fewer weights are not worth handing to another thread. */
    private static final int LEAST_SHARED_FLOATS = 1 << 17;

    private final Workers helpers;
    private final Matrix edge = Matrix.zeros(BLOCK_ROWS, PANEL);
    private Matrix transposed = Matrix.zeros(0, 0);
    private Matrix strip = Matrix.zeros(0, 0);
    private Matrix zeros = Matrix.zeros(0, 0);

    /** Products go through their strips each way in turn, so that one starts where the last left the cache. */
    private boolean backwards;

    MatrixKernel() {
        this(new Workers(1));
    }

    /** A kernel that shares its large products with {@link Panels} among {@code helpers}. */
    MatrixKernel(Workers helpers) {
        this.helpers = helpers;
    }

    /** {@code c = a b} */
    void multiply(Matrix a, Matrix b, Matrix c) {
        c.clear();
        addProduct(a, b, c);
    }

    /** {@code c = a b}, for a {@code b} that is used often. */
    void multiply(Matrix a, Panels b, Matrix c) {
        zeros = zeros.recycled(1, c.columns());
        multiplyOnto(zeros.repeated(c.rows()), a, b, c);
    }

    /** {@code c = a bᵀ} */
    void multiplyTransposed(Matrix a, Matrix b, Matrix c) {
        transposed = transposed.recycled(b.columns(), b.rows());
        TransposeKernel.transpose(b, transposed);
        multiply(a, transposed, c);
    }

    /** {@code c += aᵀ b} */
    void addTransposedProduct(Matrix a, Matrix b, Matrix c) {
        for (int first = 0; first < a.rows(); first += BLOCK_DEPTH) {
            int depth = Math.min(BLOCK_DEPTH, a.rows() - first);
            // The spare columns keep the rows from falling into the same cache sets.
            transposed = transposed.recycled(a.columns(), depth + LANES).columns(0, depth);
            TransposeKernel.transpose(a.rows(first, depth), transposed);
            addProduct(transposed, b.rows(first, depth), c);
        }
    }

    /** {@code c += a b} */
    private void addProduct(Matrix a, Matrix b, Matrix c) {
        strip = strip.recycled(b.rows(), PANEL);
        for (int column = 0; column < b.columns(); column += PANEL) {
            int width = Math.min(PANEL, b.columns() - column);
            b.columns(column, width).copyInto(strip);
            for (int row = 0; row < a.rows(); row += BLOCK_ROWS) {
                int rows = Math.min(BLOCK_ROWS, a.rows() - row);
                Matrix sums = c.rows(row, rows).columns(column, width);
                block(a.rows(row, rows), strip, sums, sums);
            }
        }
    }

    /** {@code c = start + a b}, for a {@code b} that is used often. {@code start} may be {@code c}. */
    void multiplyOnto(Matrix start, Matrix a, Panels b, Matrix c) {
        backwards = !backwards;
        int parts = Math.clamp((long) a.columns() * c.columns() / LEAST_SHARED_FLOATS, 1, helpers.count());
        if (parts == 1) {
            multiplyStrips(start, a, b, c, 0, b.count());
        } else {
            // Only the last strip can be narrow, so only one thread uses the scratch space.
            helpers.run(
                    parts,
                    (part, _) ->
                            multiplyStrips(start, a, b, c, b.count() * part / parts, b.count() * (part + 1) / parts));
        }
    }

    private void multiplyStrips(Matrix start, Matrix a, Panels b, Matrix c, int from, int to) {
        for (int row = 0; row < a.rows(); row += BLOCK_ROWS) {
            int rows = Math.min(BLOCK_ROWS, a.rows() - row);
            Matrix left = a.rows(row, rows);
            for (int turn = 0; turn < to - from; turn++) {
                int panel = backwards ? to - 1 - turn : from + turn;
                block(
                        left,
                        b.strip(panel),
                        start.rows(row, rows).columns(panel * PANEL, b.width(panel)),
                        c.rows(row, rows).columns(panel * PANEL, b.width(panel)));
            }
        }
    }

    /** Tiles write whole strips, so a narrower one goes through scratch space. */
    private void block(Matrix a, Matrix right, Matrix start, Matrix c) {
        if (c.columns() == PANEL) {
            tiles(a, right, start, c);
        } else {
            Matrix sums = edge.rows(0, c.rows()).columns(0, c.columns());
            start.copyInto(sums);
            tiles(a, right, sums, sums);
            sums.copyInto(c);
        }
    }

    private static void tiles(Matrix a, Matrix strip, Matrix start, Matrix c) {
        boolean bothHalves = c.columns() > PANEL / 2;
        int row = 0;
        for (; row + TILE_ROWS <= a.rows(); row += TILE_ROWS) {
            if (WIDE && bothHalves) {
                wideTile(a, strip, start, c, row);
            } else {
                for (int column = 0; column < c.columns(); column += PANEL / 2) {
                    halfTile(a, strip, start, c, row, column);
                }
            }
        }
        for (; row < a.rows(); row++) {
            rowTile(a, strip, start, c, row);
        }
    }

    /** Four rows of four vectors. */
    private static void wideTile(Matrix a, Matrix strip, Matrix start, Matrix c, int row) {
        float[] first = start.values();
        int at = start.at(row);
        FloatVector c00 = fromArray(FLOATS, first, at);
        FloatVector c01 = fromArray(FLOATS, first, at + LANES);
        FloatVector c02 = fromArray(FLOATS, first, at + 2 * LANES);
        FloatVector c03 = fromArray(FLOATS, first, at + 3 * LANES);
        at = start.at(row + 1);
        FloatVector c10 = fromArray(FLOATS, first, at);
        FloatVector c11 = fromArray(FLOATS, first, at + LANES);
        FloatVector c12 = fromArray(FLOATS, first, at + 2 * LANES);
        FloatVector c13 = fromArray(FLOATS, first, at + 3 * LANES);
        at = start.at(row + 2);
        FloatVector c20 = fromArray(FLOATS, first, at);
        FloatVector c21 = fromArray(FLOATS, first, at + LANES);
        FloatVector c22 = fromArray(FLOATS, first, at + 2 * LANES);
        FloatVector c23 = fromArray(FLOATS, first, at + 3 * LANES);
        at = start.at(row + 3);
        FloatVector c30 = fromArray(FLOATS, first, at);
        FloatVector c31 = fromArray(FLOATS, first, at + LANES);
        FloatVector c32 = fromArray(FLOATS, first, at + 2 * LANES);
        FloatVector c33 = fromArray(FLOATS, first, at + 3 * LANES);
        float[] left = a.values();
        float[] right = strip.values();
        int a0 = a.at(row);
        int a1 = a.at(row + 1);
        int a2 = a.at(row + 2);
        int a3 = a.at(row + 3);
        int b = strip.offset();
        int depth = a.columns();
        for (int k = 0; k < depth; k++) {
            FloatVector b0 = fromArray(FLOATS, right, b + k * PANEL);
            FloatVector b1 = fromArray(FLOATS, right, b + k * PANEL + LANES);
            FloatVector b2 = fromArray(FLOATS, right, b + k * PANEL + 2 * LANES);
            FloatVector b3 = fromArray(FLOATS, right, b + k * PANEL + 3 * LANES);
            FloatVector factor = broadcast(FLOATS, left[a0 + k]);
            c00 = factor.fma(b0, c00);
            c01 = factor.fma(b1, c01);
            c02 = factor.fma(b2, c02);
            c03 = factor.fma(b3, c03);
            factor = broadcast(FLOATS, left[a1 + k]);
            c10 = factor.fma(b0, c10);
            c11 = factor.fma(b1, c11);
            c12 = factor.fma(b2, c12);
            c13 = factor.fma(b3, c13);
            factor = broadcast(FLOATS, left[a2 + k]);
            c20 = factor.fma(b0, c20);
            c21 = factor.fma(b1, c21);
            c22 = factor.fma(b2, c22);
            c23 = factor.fma(b3, c23);
            factor = broadcast(FLOATS, left[a3 + k]);
            c30 = factor.fma(b0, c30);
            c31 = factor.fma(b1, c31);
            c32 = factor.fma(b2, c32);
            c33 = factor.fma(b3, c33);
        }
        float[] out = c.values();
        at = c.at(row);
        c00.intoArray(out, at);
        c01.intoArray(out, at + LANES);
        c02.intoArray(out, at + 2 * LANES);
        c03.intoArray(out, at + 3 * LANES);
        at = c.at(row + 1);
        c10.intoArray(out, at);
        c11.intoArray(out, at + LANES);
        c12.intoArray(out, at + 2 * LANES);
        c13.intoArray(out, at + 3 * LANES);
        at = c.at(row + 2);
        c20.intoArray(out, at);
        c21.intoArray(out, at + LANES);
        c22.intoArray(out, at + 2 * LANES);
        c23.intoArray(out, at + 3 * LANES);
        at = c.at(row + 3);
        c30.intoArray(out, at);
        c31.intoArray(out, at + LANES);
        c32.intoArray(out, at + 2 * LANES);
        c33.intoArray(out, at + 3 * LANES);
    }

    /** Four rows of two vectors. */
    private static void halfTile(Matrix a, Matrix strip, Matrix start, Matrix c, int row, int column) {
        float[] first = start.values();
        int at = start.at(row) + column;
        FloatVector c00 = fromArray(FLOATS, first, at);
        FloatVector c01 = fromArray(FLOATS, first, at + LANES);
        at = start.at(row + 1) + column;
        FloatVector c10 = fromArray(FLOATS, first, at);
        FloatVector c11 = fromArray(FLOATS, first, at + LANES);
        at = start.at(row + 2) + column;
        FloatVector c20 = fromArray(FLOATS, first, at);
        FloatVector c21 = fromArray(FLOATS, first, at + LANES);
        at = start.at(row + 3) + column;
        FloatVector c30 = fromArray(FLOATS, first, at);
        FloatVector c31 = fromArray(FLOATS, first, at + LANES);
        float[] left = a.values();
        float[] right = strip.values();
        int a0 = a.at(row);
        int a1 = a.at(row + 1);
        int a2 = a.at(row + 2);
        int a3 = a.at(row + 3);
        int b = strip.offset() + column;
        int depth = a.columns();
        for (int k = 0; k < depth; k++) {
            FloatVector b0 = fromArray(FLOATS, right, b + k * PANEL);
            FloatVector b1 = fromArray(FLOATS, right, b + k * PANEL + LANES);
            FloatVector factor = broadcast(FLOATS, left[a0 + k]);
            c00 = factor.fma(b0, c00);
            c01 = factor.fma(b1, c01);
            factor = broadcast(FLOATS, left[a1 + k]);
            c10 = factor.fma(b0, c10);
            c11 = factor.fma(b1, c11);
            factor = broadcast(FLOATS, left[a2 + k]);
            c20 = factor.fma(b0, c20);
            c21 = factor.fma(b1, c21);
            factor = broadcast(FLOATS, left[a3 + k]);
            c30 = factor.fma(b0, c30);
            c31 = factor.fma(b1, c31);
        }
        float[] out = c.values();
        at = c.at(row) + column;
        c00.intoArray(out, at);
        c01.intoArray(out, at + LANES);
        at = c.at(row + 1) + column;
        c10.intoArray(out, at);
        c11.intoArray(out, at + LANES);
        at = c.at(row + 2) + column;
        c20.intoArray(out, at);
        c21.intoArray(out, at + LANES);
        at = c.at(row + 3) + column;
        c30.intoArray(out, at);
        c31.intoArray(out, at + LANES);
    }

    /** One row of four vectors. */
    private static void rowTile(Matrix a, Matrix strip, Matrix start, Matrix c, int row) {
        float[] first = start.values();
        int at = start.at(row);
        FloatVector c00 = fromArray(FLOATS, first, at);
        FloatVector c01 = fromArray(FLOATS, first, at + LANES);
        FloatVector c02 = fromArray(FLOATS, first, at + 2 * LANES);
        FloatVector c03 = fromArray(FLOATS, first, at + 3 * LANES);
        float[] left = a.values();
        float[] right = strip.values();
        int a0 = a.at(row);
        int b = strip.offset();
        int depth = a.columns();
        for (int k = 0; k < depth; k++) {
            FloatVector b0 = fromArray(FLOATS, right, b + k * PANEL);
            FloatVector b1 = fromArray(FLOATS, right, b + k * PANEL + LANES);
            FloatVector b2 = fromArray(FLOATS, right, b + k * PANEL + 2 * LANES);
            FloatVector b3 = fromArray(FLOATS, right, b + k * PANEL + 3 * LANES);
            FloatVector factor = broadcast(FLOATS, left[a0 + k]);
            c00 = factor.fma(b0, c00);
            c01 = factor.fma(b1, c01);
            c02 = factor.fma(b2, c02);
            c03 = factor.fma(b3, c03);
        }
        float[] out = c.values();
        at = c.at(row);
        c00.intoArray(out, at);
        c01.intoArray(out, at + LANES);
        c02.intoArray(out, at + 2 * LANES);
        c03.intoArray(out, at + 3 * LANES);
    }
}
