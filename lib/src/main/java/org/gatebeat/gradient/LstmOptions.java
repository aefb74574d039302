package org.gatebeat.gradient;

import java.util.Optional;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * How an LSTM is trained.
 *
 * @param batches how many there are, unless the job's time ends first
 * @param batch how many pieces run side by side
 * @param unroll the steps of each that one batch takes, and so how far back a slope reaches
 * @param dropout the share of every layer's outputs that is zeroed on the way up
 * @param weightDecay the share by which a weight shrinks in a batch, in units of the learning rate
 * @param clip the greatest length of the gradient of the mean loss
 * @param patience how many judgements in a row may fail to lower the validation loss before training ends
 * @param data a fingerprint of the data, which a resumed run must match
 */
public record LstmOptions(
        long batches,
        int batch,
        int unroll,
        double learningRate,
        double dropout,
        double weightDecay,
        double clip,
        int patience,
        Optional<Checkpoint> checkpoint,
        String data) {
    public LstmOptions {
        if (batches < 1) {
            throw new BadInputException("The number of batches is %d, but must be at least 1.", batches);
        }
        Limits.within("The batch", batch, 1, Limits.LSTM_BATCH_STEPS);
        Limits.within("The number of unrolled steps", unroll, 1, Limits.LSTM_BATCH_STEPS / batch);
        Limits.within("The patience", patience, 1, Integer.MAX_VALUE);
        Schedule.requireLearningRate(learningRate);
        requireShare("The dropout", dropout);
        requireShare("The weight decay times the learning rate", weightDecay * learningRate);
        if (!(clip > 0)) {
            throw new BadInputException("The gradient is clipped at %s, but that must be above 0.", clip);
        }
    }

    /** So many batches, under the defaults that docs/lstm.md lists. */
    public static LstmOptions of(long batches) {
        return new LstmOptions(batches, 32, 64, 3e-3, 0, 0.01, 1, 8, Optional.empty(), "");
    }

    public LstmOptions withBatches(long count) {
        return new LstmOptions(
                count, batch, unroll, learningRate, dropout, weightDecay, clip, patience, checkpoint, data);
    }

    public LstmOptions withBatch(int lanes) {
        return new LstmOptions(
                batches, lanes, unroll, learningRate, dropout, weightDecay, clip, patience, checkpoint, data);
    }

    public LstmOptions withUnroll(int steps) {
        return new LstmOptions(
                batches, batch, steps, learningRate, dropout, weightDecay, clip, patience, checkpoint, data);
    }

    public LstmOptions withLearningRate(double rate) {
        return new LstmOptions(batches, batch, unroll, rate, dropout, weightDecay, clip, patience, checkpoint, data);
    }

    public LstmOptions withDropout(double share) {
        return new LstmOptions(
                batches, batch, unroll, learningRate, share, weightDecay, clip, patience, checkpoint, data);
    }

    public LstmOptions withWeightDecay(double decay) {
        return new LstmOptions(batches, batch, unroll, learningRate, dropout, decay, clip, patience, checkpoint, data);
    }

    public LstmOptions withClip(double length) {
        return new LstmOptions(
                batches, batch, unroll, learningRate, dropout, weightDecay, length, patience, checkpoint, data);
    }

    public LstmOptions withPatience(int judgements) {
        return new LstmOptions(
                batches, batch, unroll, learningRate, dropout, weightDecay, clip, judgements, checkpoint, data);
    }

    /** Keeps a checkpoint, which a run with another {@code fingerprint} of its data cannot resume. */
    public LstmOptions withCheckpoint(Checkpoint place, String fingerprint) {
        return new LstmOptions(
                batches,
                batch,
                unroll,
                learningRate,
                dropout,
                weightDecay,
                clip,
                patience,
                Optional.of(place),
                fingerprint);
    }

    /** Refuses a share that is not from 0 to below 1. */
    public static void requireShare(String what, double share) {
        if (!(share >= 0 && share < 1)) {
            throw new BadInputException("%s is %s, but must be at least 0 and below 1.", what, share);
        }
    }
}
