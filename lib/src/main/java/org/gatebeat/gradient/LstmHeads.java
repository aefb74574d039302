package org.gatebeat.gradient;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Scores a window's targets. A head runs only on the rows that have a target for it. */
final class LstmHeads {
    /** Few enough for their logits to stay in the cache. */
    private static final int BLOCK_ROWS = 256;

    /** The slopes of the outputs that were last scored. Whoever reads them may change them. */
    final Matrix outputSlopes;

    private final LstmWeights weights;
    private final Window window;
    private final MatrixKernel products;
    private final int[] chosen = new int[BLOCK_ROWS];
    private final Matrix gathered;
    private Matrix logits = Matrix.zeros(0, 0);

    LstmHeads(LstmWeights weights, Window window, MatrixKernel products) {
        this.weights = weights;
        this.window = window;
        this.products = products;
        gathered = Matrix.zeros(Math.min(BLOCK_ROWS, window.rows()), weights.parameters.shape.hidden());
        outputSlopes = Matrix.zeros(window.rows(), gathered.columns());
    }

    /** With {@code slopes}, it adds to those of the heads, and fills {@link #outputSlopes}. */
    CrossEntropy score(Matrix outputs, @Nullable LstmParameters slopes) {
        List<Double> nats = new ArrayList<>();
        List<Long> targets = new ArrayList<>();
        outputSlopes.clear();
        for (int head = 0; head < window.targets.length; head++) {
            double sum = 0;
            long total = 0;
            int count = 0;
            for (int row = 0; row < window.rows(); row++) {
                if (window.targets[head][row] != Piece.ABSENT) {
                    outputs.copyRow(row, gathered, count);
                    chosen[count++] = row;
                }
                if (count == BLOCK_ROWS || (count > 0 && row == window.rows() - 1)) {
                    sum += scoreBlock(head, gathered.rows(0, count));
                    if (slopes != null) {
                        passBack(head, gathered.rows(0, count), slopes.heads.get(head));
                    }
                    total += count;
                    count = 0;
                }
            }
            nats.add(sum);
            targets.add(total);
        }
        return new CrossEntropy(nats, targets);
    }

    /** The logits of a head for each row of {@code outputs}, which last until the next call. */
    Matrix logits(int head, Matrix outputs) {
        Matrix bias = weights.parameters.heads.get(head).bias();
        logits = logits.recycled(outputs.rows(), bias.columns());
        products.multiplyOnto(
                bias.repeated(outputs.rows()), outputs, weights.heads.get(head).forward(), logits);
        return logits;
    }

    /** Leaves the slopes of the logits in their place. */
    private double scoreBlock(int head, Matrix outputs) {
        float[] values = logits(head, outputs).values();
        int classes = weights.parameters.shape.classes(head);
        double nats = 0;
        for (int row = 0; row < outputs.rows(); row++) {
            int target = logits.at(row) + window.targets[head][chosen[row]];
            float logit = values[target];
            nats += RowKernel.softmax(logits, row, classes, window.masks[head][chosen[row]]) - logit;
            values[target] -= 1;
        }
        return nats;
    }

    private void passBack(int head, Matrix outputs, LstmParameters.Head slopes) {
        RowKernel.addRows(logits, slopes.bias());
        products.addTransposedProduct(outputs, logits, slopes.weights());
        products.multiply(logits, weights.heads.get(head).backward(), outputs);
        for (int row = 0; row < outputs.rows(); row++) {
            RowKernel.add(outputs, row, outputSlopes, chosen[row]);
        }
    }
}
