package org.gatebeat.gradient;

import java.util.Collections;
import java.util.SplittableRandom;
import org.gatebeat.job.Workers;

/** Measures an LSTM's loss on whole pieces, each once and from the zero state. */
final class LstmScorer {
    private static final int LANES = 16;
    private static final int STEPS = 32;

    private LstmScorer() {}

    static CrossEntropy loss(LstmWeights weights, Pieces pieces, Workers workers) {
        int shards = Math.clamp(pieces.count(), 1, workers.count());
        return workers.map(shards, shard -> lossOfEvery(shards, shard, weights, pieces)).stream()
                .reduce(CrossEntropy::plus)
                .orElseThrow();
    }

    /** A piece as it is judged: always the same variation of it. */
    static Piece judged(Pieces pieces, int index) {
        return pieces.get(index, new SplittableRandom(index));
    }

    private static CrossEntropy lossOfEvery(int stride, int first, LstmWeights weights, Pieces pieces) {
        LstmShape shape = weights.parameters.shape;
        int lanes = Math.clamp(Math.ceilDiv(pieces.count() - first, stride), 1, LANES);
        LstmPass pass = new LstmPass(weights, LstmPass.zeroState(shape, lanes), STEPS, new MatrixKernel());
        Piece[] open = Collections.nCopies(lanes, Piece.builder(shape).build()).toArray(Piece[]::new);
        int[] positions = new int[lanes];
        int heads = shape.heads().size();
        CrossEntropy loss = new CrossEntropy(Collections.nCopies(heads, 0.0), Collections.nCopies(heads, 0L));
        int next = first;
        while (true) {
            boolean idle = true;
            for (int row = 0; row < pass.window.rows(); row++) {
                int lane = row % lanes;
                for (; positions[lane] >= open[lane].length() && next < pieces.count(); next += stride) {
                    open[lane] = judged(pieces, next);
                    open[lane].requireFits(shape);
                    positions[lane] = 0;
                }
                idle &= positions[lane] >= open[lane].length();
                pass.window.set(row, open[lane], positions[lane]++);
            }
            if (idle) {
                return loss;
            }
            loss = loss.plus(pass.heads.score(pass.forward(Dropout.NONE, 0), null));
        }
    }
}
