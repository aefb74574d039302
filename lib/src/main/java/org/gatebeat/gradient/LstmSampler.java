package org.gatebeat.gradient;

import java.util.Arrays;
import java.util.BitSet;
import java.util.random.RandomGenerator;
import org.gatebeat.job.Workers;
import org.jspecify.annotations.Nullable;

/** Runs an LSTM a step at a time, for one caller: feed it a step's inputs, then ask its heads. */
public final class LstmSampler {
    private final LstmWeights weights;
    private final Workers workers;
    private final LstmShape shape;
    private final LstmPass pass;

    /** The last layer's output, within the state. */
    private final Matrix output;

    LstmSampler(LstmWeights weights, Workers workers) {
        this.workers = workers;
        this.weights = weights;
        shape = weights.parameters.shape;
        pass = new LstmPass(weights, LstmPass.zeroState(shape, 1), 1, new MatrixKernel(workers));
        output = pass.state.columns(pass.state.columns() - 2 * shape.hidden(), shape.hidden());
    }

    /** Takes one step, with one token or {@link Piece#ABSENT} for each field. */
    public void feed(int... inputs) {
        Piece.requireInputs(shape, inputs);
        for (int field = 0; field < inputs.length; field++) {
            pass.window.setInput(0, field, inputs[field]);
        }
        pass.forward(Dropout.NONE, 0);
    }

    /** Takes every step of {@code piece}, from the state that the sampler is in. */
    public void prime(Piece piece) {
        piece.requireFits(shape);
        int[] inputs = new int[shape.fields().size()];
        for (int step = 0; step < piece.length(); step++) {
            for (int field = 0; field < inputs.length; field++) {
                inputs[field] = piece.input(step, field);
            }
            feed(inputs);
        }
    }

    /** Draws a class of a head, after the last step. */
    public int draw(int head, Sampling sampling, RandomGenerator random) {
        return sampling.draw(probabilities(head), random);
    }

    /** The same, where only the {@code allowed} classes can come. */
    public int draw(int head, Sampling sampling, BitSet allowed, RandomGenerator random) {
        return sampling.draw(probabilities(head, allowed), random);
    }

    /** The probability of each class of a head, after the last step. */
    public float[] probabilities(int head) {
        return softmax(head, null);
    }

    /** The same, where only the {@code allowed} classes can come. */
    public float[] probabilities(int head, BitSet allowed) {
        if (allowed.isEmpty() || allowed.nextSetBit(0) >= shape.classes(head)) {
            throw new IllegalArgumentException("The mask bars every class of head " + head);
        }
        return softmax(head, allowed);
    }

    /** A sampler in the same state, which goes its own way from here. */
    public LstmSampler copy() {
        LstmSampler copy = new LstmSampler(weights, workers);
        pass.state.copyInto(copy.pass.state);
        return copy;
    }

    private float[] softmax(int head, @Nullable BitSet allowed) {
        int classes = shape.classes(head);
        Matrix logits = pass.heads.logits(head, output);
        RowKernel.softmax(logits, 0, classes, allowed);
        return Arrays.copyOfRange(logits.values(), logits.offset(), logits.offset() + classes);
    }
}
