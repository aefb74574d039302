package org.gatebeat.gradient;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The weights of an LSTM, or their slopes, as matrices within one array. A matrix has a row for each of its inputs. */
final class LstmParameters {
    record Layer(Matrix input, Matrix recurrent, Matrix bias) {}

    /** Its columns are padded to whole vectors. */
    record Head(Matrix weights, Matrix bias) {}

    final LstmShape shape;
    final float[] values;

    /** The tokens of all fields, one field after another. */
    final Matrix embeddings;

    final List<Layer> layers = new ArrayList<>();
    final List<Head> heads = new ArrayList<>();
    private int used;

    LstmParameters(LstmShape shape) {
        this(shape, new float[size(shape)]);
    }

    LstmParameters(LstmShape shape, float[] values) {
        this.shape = shape;
        this.values = values;
        embeddings = take(shape.vocabulary(), shape.embedding());
        for (int layer = 0; layer < shape.layers(); layer++) {
            layers.add(new Layer(
                    take(shape.inputs(layer), shape.gates()),
                    take(shape.hidden(), shape.gates()),
                    take(1, shape.gates())));
        }
        for (int head = 0; head < shape.heads().size(); head++) {
            heads.add(new Head(take(shape.hidden(), shape.paddedClasses(head)), take(1, shape.paddedClasses(head))));
        }
    }

    /** The length of the array, a multiple of {@link AdamKernel#BUNDLE}. */
    static int size(LstmShape shape) {
        long size = shape.parameters();
        for (int head = 0; head < shape.heads().size(); head++) {
            size += (shape.hidden() + 1L) * (shape.paddedClasses(head) - shape.classes(head));
        }
        return Math.toIntExact(size);
    }

    /** Weights under which the summed embeddings have a variance of 1, and the cells start by remembering. */
    static LstmParameters random(LstmShape shape, SplittableRandom random) {
        LstmParameters drawn = new LstmParameters(shape);
        scatter(drawn.embeddings, Math.sqrt(3.0 / shape.fields().size()), random);
        for (Layer layer : drawn.layers) {
            scatter(layer.input(), 1 / Math.sqrt(layer.input().rows()), random);
            scatter(layer.recurrent(), 1 / Math.sqrt(shape.hidden()), random);
            int forget = layer.bias().offset() + shape.hidden();
            Arrays.fill(drawn.values, forget, forget + shape.hidden(), 1);
        }
        for (int head = 0; head < drawn.heads.size(); head++) {
            Matrix weights = drawn.heads.get(head).weights();
            scatter(weights.columns(0, shape.classes(head)), 1 / Math.sqrt(shape.hidden()), random);
        }
        return drawn;
    }

    private static void scatter(Matrix matrix, double bound, SplittableRandom random) {
        for (int row = 0; row < matrix.rows(); row++) {
            for (int column = 0; column < matrix.columns(); column++) {
                matrix.values()[matrix.at(row) + column] = (float) random.nextDouble(-bound, bound);
            }
        }
    }

    private Matrix take(int rows, int columns) {
        Matrix taken = new Matrix(values, used, rows, columns);
        used += rows * columns;
        return taken;
    }
}
