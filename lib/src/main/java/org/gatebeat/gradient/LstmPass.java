package org.gatebeat.gradient;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** One thread's way through an LSTM over a window, and back. Training, judging and sampling all run it. */
final class LstmPass {
    /** The way back uses the slopes of this many rows at a time, while they are still in the cache. */
    private static final int STRETCH_ROWS = 256;

    final Window window;
    final LstmHeads heads;

    /** For each lane, every layer's output and cells. It carries over from one window to the next. */
    final Matrix state;

    private final LstmWeights weights;
    private final MatrixKernel products;
    private final Matrix embedded;
    private final Matrix lookedUp;
    private final List<LstmLayer> layers;

    LstmPass(LstmWeights weights, Matrix state, int steps, MatrixKernel products) {
        this.products = products;
        LstmShape shape = weights.parameters.shape;
        this.weights = weights;
        this.state = state;
        window = new Window(shape, state.rows(), steps);
        heads = new LstmHeads(weights, window, products);
        embedded = Matrix.zeros(weights.table.isPresent() ? 0 : window.rows(), shape.embedding());
        lookedUp = Matrix.zeros(weights.table.isPresent() ? window.lanes : 0, shape.gates());
        layers = Stream.generate(() -> new LstmLayer(shape.hidden(), window, products))
                .limit(shape.layers())
                .toList();
    }

    static Matrix zeroState(LstmShape shape, int lanes) {
        return Matrix.zeros(lanes, 2 * shape.hidden() * shape.layers());
    }

    /** About the memory that passes over this many rows take. */
    static long bytes(LstmShape shape, long rows) {
        return Float.BYTES * rows * ((7L * shape.layers() + 1) * shape.hidden() + shape.embedding());
    }

    /** Runs the window, and returns the last layer's outputs. */
    Matrix forward(Dropout dropout, long seed) {
        int width = state.columns() / layers.size();
        for (int index = 0; index < layers.size(); index++) {
            LstmLayer layer = layers.get(index);
            layer.forward(
                    inputSums(index), weights.recurrents.get(index).forward(), state.columns(index * width, width));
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
        int stretch = Math.max(1, STRETCH_ROWS / window.lanes);
        for (int index = layers.size() - 1; index >= 0; index--) {
            LstmLayer layer = layers.get(index);
            Panels recurrent = weights.recurrents.get(index).backward();
            dropout.apply(heads.outputSlopes, seed + index);
            for (int to = window.steps; to > 0; to -= stretch) {
                int from = Math.max(0, to - stretch);
                layer.backward(from, to, heads.outputSlopes, recurrent, slopes.layers.get(index));
                if (index == 0 && weights.table.isPresent()) {
                    window.scatter(from, window.between(from, to, layer.gates), tableSlopes);
                } else {
                    passDown(index, from, to, slopes);
                }
            }
        }
        return loss;
    }

    /** Gives each step's bias plus its weighed inputs. */
    private IntFunction<Matrix> inputSums(int layer) {
        Matrix bias = weights.parameters.layers.get(layer).bias();
        if (layer == 0 && weights.table.isPresent()) {
            return step -> {
                bias.repeated(window.lanes).copyInto(lookedUp);
                window.gather(step, weights.table.get(), lookedUp);
                return lookedUp;
            };
        }
        if (layer == 0) {
            embedded.clear();
            window.gather(0, weights.parameters.embeddings, embedded);
        }
        Matrix gates = layers.get(layer).gates;
        products.multiplyOnto(
                bias.repeated(window.rows()),
                below(layer),
                weights.inputs.get(layer).forward(),
                gates);
        return step -> window.at(step, gates);
    }

    /** Takes the slopes of some steps through a layer's input weights. Those of its outputs there are spent. */
    private void passDown(int layer, int from, int to, LstmParameters slopes) {
        Matrix gates = window.between(from, to, layers.get(layer).gates);
        Matrix inputs = window.between(from, to, below(layer));
        products.addTransposedProduct(inputs, gates, slopes.layers.get(layer).input());
        Matrix inputSlopes = layer == 0 ? inputs : window.between(from, to, heads.outputSlopes);
        products.multiply(gates, weights.inputs.get(layer).backward(), inputSlopes);
        if (layer == 0) {
            window.scatter(from, inputSlopes, slopes.embeddings);
        }
    }

    private Matrix below(int layer) {
        return layer == 0 ? embedded : layers.get(layer - 1).outputs;
    }
}
