package org.gatebeat.gradient;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Workers;

/** An LSTM in training: truncated backpropagation through time, clipping, and Adam with weight decay. */
final class LstmTrainee implements Trainee {
    private static final int CHUNK_FLOATS = 1 << 14;

    /** Copies of the parameters beside the threads' slopes: Adam's three, their best, the packed and the saved. */
    private static final int COPIES = 16;

    final LstmParameters parameters;

    private final LstmOptions options;
    private final Workers workers;
    private final Job job;
    private final AdamKernel adam;
    private final LstmGradient gradient;
    private final Lanes lanes;
    private final Dropout dropout;
    private final String origin;

    /** The nats and the targets since the last judgement. */
    private final float[] tally = new float[2];

    LstmTrainee(LstmParameters start, Pieces pieces, LstmOptions options, Workers workers, Job job) {
        LstmShape shape = start.shape;
        this.options = options;
        this.workers = workers;
        this.job = job;
        long copies = (long) COPIES + LstmGradient.shards(options.batch(), workers.count());
        Limits.requireHeap(
                "Training this LSTM",
                copies * start.values.length * Float.BYTES
                        + LstmPass.bytes(shape, (long) options.batch() * options.unroll()));
        adam = new AdamKernel(start.values.length, -Float.MAX_VALUE, Float.MAX_VALUE);
        System.arraycopy(start.values, 0, adam.parameters, 0, start.values.length);
        parameters = new LstmParameters(shape, adam.parameters);
        gradient = new LstmGradient(parameters, options.batch(), options.unroll(), workers);
        lanes = new Lanes(options.batch(), pieces, shape, job.chunk(-1));
        dropout = new Dropout(options.dropout(), shape.hidden(), job.random(-2));
        origin = Integer.toHexString(Arrays.hashCode(start.values));
    }

    @Override
    public void step(long step, double share) {
        CrossEntropy loss =
                gradient.add(lanes::advance, dropout, job.random(step).nextLong());
        tally[0] += (float) loss.total();
        tally[1] += (float) loss.count();
        float[] slopes = gradient.slopes();
        int size = adam.parameters.length;
        int chunks = Math.ceilDiv(size, CHUNK_FLOATS);
        double[] squares = new double[chunks];
        workers.run(
                chunks, (chunk, _) -> squares[chunk] = RowKernel.sumOfSquares(slopes, edge(chunk), edge(chunk + 1)));
        double length = Math.sqrt(Arrays.stream(squares).sum());
        if (loss.count() == 0 || !Double.isFinite(length)) {
            Arrays.fill(slopes, 0);
            return;
        }
        float scale = (float) Math.min(1.0 / loss.count(), options.clip() / length);
        double rate = options.learningRate() * Schedule.annealed(step, options.batches(), share);
        workers.run(chunks, (chunk, _) -> {
            RowKernel.scale(slopes, edge(chunk), edge(chunk + 1), scale);
            float shrink = (float) (-rate * options.weightDecay());
            adam.step(slopes, edge(chunk), edge(chunk + 1), AdamKernel.corrected(rate, step), shrink);
        });
    }

    @Override
    public int batch() {
        return options.batch() * options.unroll();
    }

    @Override
    public String unit() {
        return "steps";
    }

    /** Nats a target since the last judgement. */
    double recentLoss() {
        return tally[0] / tally[1];
    }

    @Override
    public double takeLoss() {
        double loss = recentLoss();
        Arrays.fill(tally, 0);
        return loss;
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>(LstmFile.describe(parameters.shape));
        settings.put("batch", options.batch() + " x " + options.unroll());
        settings.put("learning rate", String.valueOf(options.learningRate()));
        settings.put("dropout", String.valueOf(options.dropout()));
        settings.put("weight decay", String.valueOf(options.weightDecay()));
        settings.put("clip", String.valueOf(options.clip()));
        settings.put("starting model", origin);
        return settings;
    }

    @Override
    public Tensors state() {
        return new Tensors()
                .with("parameters", adam.parameters)
                .with("means", adam.means)
                .with("squares", adam.squares)
                .with("state", gradient.state)
                .with("finished", lanes.finished)
                .with("positions", lanes.positions)
                .with("tally", tally);
    }

    @Override
    public boolean canRun() {
        return IntStream.concat(Arrays.stream(lanes.finished), Arrays.stream(lanes.positions))
                .allMatch(count -> count >= 0);
    }

    private int edge(int chunk) {
        return Math.min(adam.parameters.length, chunk * CHUNK_FLOATS);
    }
}
