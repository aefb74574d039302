package org.gatebeat.gradient;

import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.gatebeat.job.Job;
import org.gatebeat.job.Workers;

/** Trains an LSTM, new or already trained. */
public final class LstmTraining {
    /** The name under which a checkpoint keeps the fingerprint of the data. */
    public static final String DATA = "data";

    /** Steps of training for each step of validation, which keeps judging to about a tenth of the time. */
    private static final int TRAINED_PER_JUDGED = 3;

    private LstmTraining() {}

    /**
     * Returns the state with the lowest validation loss, also when the job is cancelled. With no validation targets it
     * returns the last state, however much that has overfitted.
     */
    public static TrainedLstm run(Lstm start, Pieces training, Pieces validation, LstmOptions options, Job job) {
        if (training.count() == 0) {
            throw new IllegalArgumentException("Training needs a piece");
        }
        try (Workers workers = new Workers(job.threads())) {
            LstmTrainee trainee = new LstmTrainee(start.parameters, training, options, workers, job);
            long judged = IntStream.range(0, validation.count())
                    .mapToObj(index -> LstmScorer.judged(validation, index))
                    .filter(Piece::hasTarget)
                    .mapToLong(Piece::length)
                    .sum();
            Training.Judge judge = judged == 0
                    ? Training.Judge.keepingLast(() -> -trainee.recentLoss(), words("training"))
                    : validating(new LstmWeights(trainee.parameters, judged, false), validation, workers)
                            .keepingBest(options.patience(), 0);
            double affordable = (double) options.batches() * trainee.batch() / TRAINED_PER_JUDGED / judged;
            Training.Outcome outcome = new Training(
                            trainee, judge, options.checkpoint(), Map.of(DATA, options.data()), job)
                    .run(options.batches(), (long) affordable);
            return new TrainedLstm(
                    new Lstm(trainee.parameters, start.metadata()),
                    outcome.curve().stream()
                            .map(point -> new TrainedLstm.Point(
                                    point.rows(), point.loss(), judged == 0 ? Double.NaN : -point.score()))
                            .toList(),
                    outcome.rows(),
                    outcome.seconds());
        }
    }

    private static Training.Judge validating(LstmWeights weights, Pieces validation, Workers workers) {
        return Training.Judge.keepingLast(
                () -> {
                    weights.refresh(workers);
                    return -LstmScorer.loss(weights, validation, workers).perTarget();
                },
                words("validation"));
    }

    private static DoubleFunction<String> words(String data) {
        return score -> String.format(Locale.ROOT, "%s loss %.3f", data, -score);
    }
}
