package org.gatebeat.gradient;

import java.util.function.IntFunction;

/** One layer's way through a window, and what the way back needs of it. */
final class LstmLayer {
    /** The gates, and after the way back the slopes of their sums. */
    final Matrix gates;

    /** Whoever reads the outputs may change them. */
    final Matrix outputs;

    private final Window window;
    private final MatrixKernel products;
    private final LstmKernel kernel;

    /** The outputs and the cells before each step, and after the last. */
    private final Matrix earlier;

    private final Matrix cells;
    private final Matrix cellSlopes;

    LstmLayer(int hidden, Window window, MatrixKernel products) {
        this.window = window;
        this.products = products;
        kernel = new LstmKernel(hidden);
        // The spare columns keep the rows from falling into the same cache sets.
        gates = Matrix.zeros(window.rows(), LstmKernel.GATES * hidden + AdamKernel.BUNDLE)
                .columns(0, LstmKernel.GATES * hidden);
        outputs = Matrix.zeros(window.rows(), hidden);
        earlier = Matrix.zeros(window.rows() + window.lanes, hidden);
        cells = Matrix.zeros(window.rows() + window.lanes, hidden);
        cellSlopes = Matrix.zeros(window.lanes, hidden);
    }

    /**
     * Runs the window.
     *
     * @param inputSums gives the bias plus the weighed inputs of a step
     * @param state has each lane's output and then its cells, and is carried on to the end of the window
     */
    void forward(IntFunction<Matrix> inputSums, Panels recurrent, Matrix state) {
        Matrix carriedOutputs = state.columns(0, outputs.columns());
        Matrix carriedCells = state.columns(outputs.columns(), outputs.columns());
        carriedOutputs.copyInto(earlier);
        carriedCells.copyInto(cells);
        for (int step = 0; step < window.steps; step++) {
            clearAtStarts(step, window.at(step, earlier));
            clearAtStarts(step, window.at(step, cells));
            Matrix sums = window.at(step, gates);
            products.multiplyOnto(inputSums.apply(step), window.at(step, earlier), recurrent, sums);
            kernel.forward(sums, window.at(step, cells), window.at(step + 1, cells), window.at(step, outputs));
            window.at(step, outputs).copyInto(window.at(step + 1, earlier));
        }
        window.at(window.steps, earlier).copyInto(carriedOutputs);
        window.at(window.steps, cells).copyInto(carriedCells);
    }

    /**
     * Goes back through the steps from {@code to - 1} to {@code from}, having been through all later ones, and adds to
     * the slopes of the recurrent weights and the bias. Nothing flows back past the start of the window.
     */
    void backward(int from, int to, Matrix outputSlopes, Panels transposed, LstmParameters.Layer slopes) {
        if (to == window.steps) {
            cellSlopes.clear();
        }
        for (int step = to - 1; step >= from; step--) {
            Matrix sums = window.at(step, gates);
            kernel.backward(sums, window.at(step, cells), window.at(step, outputSlopes), cellSlopes);
            RowKernel.addRows(sums, slopes.bias());
            if (step > 0) {
                clearAtStarts(step, cellSlopes);
                // This step's slopes are spent, so their place takes what flows to the step before.
                Matrix flow = window.at(step, outputSlopes);
                products.multiply(sums, transposed, flow);
                clearAtStarts(step, flow);
                for (int lane = 0; lane < window.lanes; lane++) {
                    RowKernel.add(flow, lane, outputSlopes, (step - 1) * window.lanes + lane);
                }
            }
        }
        products.addTransposedProduct(
                window.between(from, to, earlier), window.between(from, to, gates), slopes.recurrent());
    }

    private void clearAtStarts(int step, Matrix byLane) {
        for (int lane = 0; lane < window.lanes; lane++) {
            if (window.starts[step * window.lanes + lane]) {
                byLane.clear(lane);
            }
        }
    }
}
