package org.gatebeat.gradient;

import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.gatebeat.job.Workers;

/** Finds the gradient of a batch. Each thread takes some of the lanes, and their slopes are summed in order. */
final class LstmGradient {
    /** With fewer lanes a thread would spend its time on fetching the weights. */
    private static final int LEAST_LANES = 8;

    private static final int CHUNK_FLOATS = 1 << 15;

    /** {@code all} has the slopes of the parameters, and after them those of the table. */
    private record Shard(int firstLane, LstmPass pass, Matrix all, LstmParameters slopes, Matrix tableSlopes) {}

    /** For each lane, as in {@link LstmPass#state}. */
    final Matrix state;

    private final LstmWeights weights;
    private final Workers workers;
    private final List<Shard> shards;
    private final List<MatrixKernel> products = List.of(new MatrixKernel(), new MatrixKernel());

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
        Shard first = shards.getFirst();
        int size = first.all().columns();
        workers.run(Math.ceilDiv(size, CHUNK_FLOATS), (chunk, _) -> {
            int from = chunk * CHUNK_FLOATS;
            Matrix sum = first.all().columns(from, Math.min(CHUNK_FLOATS, size - from));
            for (Shard other : shards.subList(1, shards.size())) {
                Matrix part = other.all().columns(from, sum.columns());
                RowKernel.add(part, 0, sum, 0);
                part.clear();
            }
        });
        if (weights.table.isPresent()) {
            passThroughTable(first.tableSlopes(), first.slopes());
        }
        return losses.stream().reduce(CrossEntropy::plus).orElseThrow();
    }

    private void passThroughTable(Matrix tableSlopes, LstmParameters slopes) {
        workers.run(products.size(), (task, _) -> {
            if (task == 0) {
                Panels inputs = weights.inputs.getFirst().backward();
                products.get(task).multiplyOnto(slopes.embeddings, tableSlopes, inputs, slopes.embeddings);
            } else {
                Matrix inputSlopes = slopes.layers.getFirst().input();
                products.get(task).addTransposedProduct(weights.parameters.embeddings, tableSlopes, inputSlopes);
            }
        });
        tableSlopes.clear();
    }

    private Shard shard(int from, int to, int steps) {
        LstmShape shape = weights.parameters.shape;
        int size = LstmParameters.size(shape);
        int tableRows = weights.table.map(Matrix::rows).orElse(0);
        float[] values = new float[size + tableRows * shape.gates()];
        return new Shard(
                from,
                new LstmPass(weights, state.rows(from, to - from), steps, new MatrixKernel()),
                new Matrix(values, 0, 1, values.length),
                new LstmParameters(shape, values),
                new Matrix(values, size, tableRows, shape.gates()));
    }
}
