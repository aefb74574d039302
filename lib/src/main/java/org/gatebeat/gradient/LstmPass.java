package org.gatebeat.gradient;

import java.util.List;
import java.util.stream.Stream;

/** One thread's way through an LSTM over a window, and back. Training, judging and sampling all run it. */
final class LstmPass {
    final Window window;
    final LstmHeads heads;

    /** For each lane, every layer's output and cells. It carries over from one window to the next. */
    final Matrix state;

    private final LstmWeights weights;
    private final MatrixKernel products;
    private final Matrix embedded;
    private final List<LstmLayer> layers;

    LstmPass(LstmWeights weights, Matrix state, int steps, MatrixKernel products) {
        this.products = products;
        LstmShape shape = weights.parameters.shape;
        this.weights = weights;
        this.state = state;
        window = new Window(shape, state.rows(), steps);
        heads = new LstmHeads(weights, window, products);
        embedded = Matrix.zeros(weights.table.isPresent() ? 0 : window.rows(), shape.embedding());
        layers = Stream.generate(() -> new LstmLayer(shape.hidden(), window, products))
                .limit(shape.layers())
                .toList();
    }

    static Matrix zeroState(LstmShape shape, int lanes) {
        return Matrix.zeros(lanes, 2 * shape.hidden() * shape.layers());
    }

    /** About the memory that passes over this many rows take. */
    static long bytes(LstmShape shape, long rows) {
        return Float.BYTES * rows * ((8L * shape.layers() + 1) * shape.hidden() + shape.embedding());
    }

    /** Runs the window, and returns the last layer's outputs. */
    Matrix forward(Dropout dropout, long seed) {
        for (int index = 0; index < layers.size(); index++) {
            LstmLayer layer = layers.get(index);
            Matrix bias = weights.parameters.layers.get(index).bias().repeated(window.rows());
            if (index == 0 && weights.table.isPresent()) {
                bias.copyInto(layer.gates);
                window.gather(weights.table.get(), layer.gates);
            } else {
                if (index == 0) {
                    embedded.clear();
                    window.gather(weights.parameters.embeddings, embedded);
                }
                products.multiplyOnto(
                        bias, below(index), weights.inputs.get(index).forward(), layer.gates);
            }
            int width = state.columns() / layers.size();
            layer.forward(weights.recurrents.get(index).forward(), state.columns(index * width, width));
            dropout.apply(layer.outputs, seed + index);
        }
        return layers.getLast().outputs;
    }

    /**
     * Runs the window, and adds the slopes of its summed loss to {@code slopes}.
     *
     * @param tableSlopes where the weights have a table, this stands in for the embeddings and the first input weights
     */
    CrossEntropy learn(Dropout dropout, long seed, LstmParameters slopes, Matrix tableSlopes) {
        CrossEntropy loss = heads.score(forward(dropout, seed), slopes);
        for (int index = layers.size() - 1; index >= 0; index--) {
            LstmLayer layer = layers.get(index);
            dropout.apply(layer.outputs, seed + index);
            layer.backward(weights.recurrents.get(index).backward(), slopes.layers.get(index));
            if (index == 0 && weights.table.isPresent()) {
                window.scatter(layer.gates, tableSlopes);
            } else {
                Matrix below = below(index);
                products.addTransposedProduct(
                        below, layer.gates, slopes.layers.get(index).input());
                below.clear();
                products.multiplyOnto(
                        below, layer.gates, weights.inputs.get(index).backward(), below);
                if (index == 0) {
                    window.scatter(embedded, slopes.embeddings);
                }
            }
        }
        return loss;
    }

    private Matrix below(int layer) {
        return layer == 0 ? embedded : layers.get(layer - 1).outputs;
    }
}
