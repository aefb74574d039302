package org.gatebeat.gradient;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.gatebeat.job.Workers;

/** The parameters of an LSTM, laid out for fast products. Many threads read them at once. */
final class LstmWeights {
    /** Looking up a field costs about as much as this many inputs of a product. */
    private static final int LOOKUP_COST = 4;

    private static final int MOST_TABLE_FLOATS = 1 << 22;
    private static final int TABLE_ROWS_A_CHUNK = 128;

    /** A matrix for the forward pass, and its transpose for the backward one. */
    record Packed(Panels forward, Panels backward) {}

    final LstmParameters parameters;
    final List<Packed> inputs;
    final List<Packed> recurrents;
    final List<Packed> heads;

    /** Each token's embedding times the first layer's input weights, where looking that up saves work. */
    final Optional<Matrix> table;

    private final List<Runnable> packings = new ArrayList<>();

    /**
     * The weights are not usable until {@link #refresh}.
     *
     * @param uses how many steps run between refreshes
     */
    LstmWeights(LstmParameters parameters, long uses, boolean learning) {
        this.parameters = parameters;
        LstmShape shape = parameters.shape;
        double lookups = LOOKUP_COST * shape.fields().size();
        boolean saves = (double) shape.vocabulary() * shape.embedding() / uses + lookups < shape.embedding();
        table = saves && (long) shape.vocabulary() * shape.gates() <= MOST_TABLE_FLOATS
                ? Optional.of(Matrix.zeros(shape.vocabulary(), shape.gates()))
                : Optional.empty();
        inputs = parameters.layers.stream()
                .map(layer -> pack(layer.input(), learning))
                .toList();
        recurrents = parameters.layers.stream()
                .map(layer -> pack(layer.recurrent(), learning))
                .toList();
        heads = parameters.heads.stream()
                .map(head -> pack(head.weights(), learning))
                .toList();
    }

    /** Catches up with the parameters. */
    void refresh(Workers workers) {
        workers.run(packings.size(), (chunk, _) -> packings.get(chunk).run());
        table.ifPresent(rows -> workers.run(Math.ceilDiv(rows.rows(), TABLE_ROWS_A_CHUNK), (chunk, _) -> {
            int first = chunk * TABLE_ROWS_A_CHUNK;
            Matrix part = rows.rows(first, Math.min(TABLE_ROWS_A_CHUNK, rows.rows() - first));
            Matrix embeddings = parameters.embeddings.rows(first, part.rows());
            new MatrixKernel().multiply(embeddings, inputs.getFirst().forward(), part);
        }));
    }

    private Packed pack(Matrix source, boolean learning) {
        Packed packed = new Packed(
                new Panels(source.rows(), source.columns()),
                new Panels(source.columns(), learning ? source.rows() : 0));
        for (int panel = 0; panel * MatrixKernel.PANEL < source.rows(); panel++) {
            int strip = panel;
            int first = panel * MatrixKernel.PANEL;
            Matrix rows = source.rows(first, Math.min(MatrixKernel.PANEL, source.rows() - first));
            packings.add(() -> {
                packed.forward().fill(first, rows);
                if (learning) {
                    packed.backward().fillTransposed(strip, rows);
                }
            });
        }
        return packed;
    }
}
