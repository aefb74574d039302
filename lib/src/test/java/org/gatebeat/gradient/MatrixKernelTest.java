package org.gatebeat.gradient;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class MatrixKernelTest {
    private final SplittableRandom random = new SplittableRandom(3);
    private final MatrixKernel kernel = new MatrixKernel();

    @Test
    void everyProductMatchesPlainLoopsAtAwkwardSizes() {
        int[][] sizes = {{1, 1, 1}, {3, 7, 16}, {4, 5, 33}, {9, 17, 64}, {131, 3, 83}, {6, 530, 48}, {35, 50, 70}};
        for (int[] size : sizes) {
            Matrix a = drawn(size[0], size[1]);
            Matrix b = drawn(size[1], size[2]);
            Matrix start = drawn(size[0], size[2]);
            Matrix zero = Matrix.zeros(size[0], size[2]);
            Matrix c = drawn(size[0], size[2]);

            kernel.multiply(a, b, c);
            assertProduct(zero, a, b, c);
            kernel.multiplyTransposed(a, transposed(b), c);
            assertProduct(zero, a, b, c);
            start.copyInto(c);
            kernel.addTransposedProduct(transposed(a), b, c);
            assertProduct(start, a, b, c);

            Panels panels = new Panels(size[1], size[2]);
            for (int panel = 0; panel < panels.count(); panel++) {
                panels.fillTransposed(panel, transposed(b).rows(panel * MatrixKernel.PANEL, panels.width(panel)));
            }
            kernel.multiply(a, panels, c);
            assertProduct(zero, a, b, c);
            kernel.multiplyOnto(start.repeated(size[0]), a, panels, c);
            assertProduct(start.repeated(size[0]), a, b, c);
            for (int row = 0; row < c.rows(); row++) {
                assertThat(c.values()[c.at(row) + c.columns()]).isNaN();
            }
        }
    }

    /** With a NaN after each row, which shows if it is read or overwritten. */
    private Matrix drawn(int rows, int columns) {
        Matrix matrix = Matrix.zeros(rows, columns + 1);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column <= columns; column++) {
                matrix.values()[matrix.at(row) + column] = column < columns ? random.nextFloat(-1, 1) : Float.NaN;
            }
        }
        return matrix.columns(0, columns);
    }

    private static Matrix transposed(Matrix matrix) {
        Matrix transposed = Matrix.zeros(matrix.columns(), matrix.rows());
        matrix.transposeInto(transposed);
        return transposed;
    }

    private static void assertProduct(Matrix start, Matrix a, Matrix b, Matrix c) {
        double worst = 0;
        for (int row = 0; row < c.rows(); row++) {
            for (int column = 0; column < c.columns(); column++) {
                double sum = start.values()[start.at(row) + column];
                for (int inner = 0; inner < a.columns(); inner++) {
                    sum += (double) a.values()[a.at(row) + inner] * b.values()[b.at(inner) + column];
                }
                worst = Math.max(worst, Math.abs(sum - c.values()[c.at(row) + column]));
            }
        }
        assertThat(worst).isLessThan(1e-6 * a.columns());
    }
}
