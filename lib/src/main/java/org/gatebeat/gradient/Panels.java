package org.gatebeat.gradient;

/** The right-hand side of a product, cut into strips of columns that {@link MatrixKernel} reads straight through. */
final class Panels {
    private final int depth;
    private final int columns;
    private final Matrix strips;

    /** Room for a matrix of this size. */
    Panels(int depth, int columns) {
        this.depth = depth;
        this.columns = columns;
        strips = Matrix.zeros(count() * depth, MatrixKernel.PANEL);
    }

    int count() {
        return Math.ceilDiv(columns, MatrixKernel.PANEL);
    }

    Matrix strip(int panel) {
        return strips.rows(panel * depth, depth);
    }

    /** The columns of a strip that are in use. */
    int width(int panel) {
        return Math.min(MatrixKernel.PANEL, columns - panel * MatrixKernel.PANEL);
    }

    /** Takes {@code source} as its rows from {@code first} on. */
    void fill(int first, Matrix source) {
        for (int panel = 0; panel < count(); panel++) {
            source.columns(panel * MatrixKernel.PANEL, width(panel))
                    .copyInto(strip(panel).rows(first, source.rows()));
        }
    }

    /** Takes the rows of {@code source} as the columns of a strip. */
    void fillTransposed(int panel, Matrix source) {
        TransposeKernel.transpose(source, strip(panel));
    }
}
