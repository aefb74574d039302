package org.gatebeat.gradient;

import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.gatebeat.job.Workers;

/** Finds the gradient of a batch. Each thread takes some of the lanes, and their slopes are summed in order. */
final class LstmGradient {
    /** With fewer lanes a thread would spend its time on fetching the weights. */
    private static final int LEAST_LANES = 8;

    private static final int CHUNK_FLOATS = 1 << 15;

    private record Shard(
            int firstLane, LstmPass pass, MatrixKernel products, LstmParameters slopes, Matrix tableSlopes) {}

    /** For each lane, as in {@link LstmPass#state}. */
    final Matrix state;

    private final LstmWeights weights;
    private final Workers workers;
    private final List<Shard> shards;

    LstmGradient(LstmParameters parameters, int lanes, int steps, Workers workers) {
        this.workers = workers;
        LstmShape shape = parameters.shape;
        weights = new LstmWeights(parameters, (long) lanes * steps, true);
        state = LstmPass.zeroState(shape, lanes);
        int count = shards(lanes, workers.count());
        shards = IntStream.range(0, count)
                .mapToObj(shard -> shard(lanes * shard / count, lanes * (shard + 1) / count, steps))
                .toList();
    }

    static int shards(int lanes, int threads) {
        return Math.clamp(lanes / LEAST_LANES, 1, threads);
    }

    /** The gradient of the summed loss, laid out as the parameters are. Whoever uses it clears it. */
    float[] slopes() {
        return shards.getFirst().slopes().values;
    }

    /** Adds to {@link #slopes}. {@code filler} is given each window to fill, and the number of its first lane. */
    CrossEntropy add(ObjIntConsumer<Window> filler, Dropout dropout, long seed) {
        weights.refresh(workers);
        List<CrossEntropy> losses = workers.map(shards.size(), index -> {
            Shard shard = shards.get(index);
            filler.accept(shard.pass().window, shard.firstLane());
            long own = seed + (long) index * weights.inputs.size();
            return shard.pass().learn(dropout, own, shard.slopes(), shard.tableSlopes());
        });
        if (weights.table.isPresent()) {
            passThroughTable();
        }
        int size = slopes().length;
        workers.run(Math.ceilDiv(size, CHUNK_FLOATS), (chunk, _) -> {
            int from = chunk * CHUNK_FLOATS;
            sum(shard -> new Matrix(shard.slopes().values, from, 1, Math.min(CHUNK_FLOATS, size - from)));
        });
        return losses.stream().reduce(CrossEntropy::plus).orElseThrow();
    }

    /** Moves some slopes of every shard into those of the first, and returns those. */
    private Matrix sum(Function<Shard, Matrix> which) {
        Matrix sum = which.apply(shards.getFirst());
        for (Shard other : shards.subList(1, shards.size())) {
            Matrix part = which.apply(other);
            for (int row = 0; row < part.rows(); row++) {
                RowKernel.add(part, row, sum, row);
                part.clear(row);
            }
        }
        return sum;
    }

    /** Each thread takes some of the tokens. */
    private void passThroughTable() {
        int tokens = weights.parameters.embeddings.rows();
        workers.run(shards.size(), (index, _) -> {
            int from = tokens * index / shards.size();
            int count = tokens * (index + 1) / shards.size() - from;
            Shard own = shards.get(index);
            Matrix slopes = sum(shard -> shard.tableSlopes().rows(from, count));
            Matrix embeddings = own.slopes().embeddings.rows(from, count);
            own.products()
                    .multiplyOnto(embeddings, slopes, weights.inputs.getFirst().backward(), embeddings);
            own.products()
                    .addTransposedProduct(
                            weights.parameters.embeddings.rows(from, count),
                            slopes,
                            own.slopes().layers.getFirst().input());
            slopes.clear();
        });
    }

    private Shard shard(int from, int to, int steps) {
        LstmShape shape = weights.parameters.shape;
        MatrixKernel products = new MatrixKernel();
        return new Shard(
                from,
                new LstmPass(weights, state.rows(from, to - from), steps, products),
                products,
                new LstmParameters(shape),
                Matrix.zeros(weights.table.map(Matrix::rows).orElse(0), shape.gates()));
    }
}
