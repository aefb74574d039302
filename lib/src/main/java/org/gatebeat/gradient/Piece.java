package org.gatebeat.gradient;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One sequence for an LSTM, such as a song. The state is zero before its first step.
 *
 * <pre>{@code
 * Piece.Builder piece = Piece.builder(shape);
 * piece.step(previousChord, beat).target(CHORD, chord).target(LENGTH, beats, lengthsThatFit);
 * }</pre>
 *
 * <p>A step's inputs are what is known before its targets. Its heads are independent of each other, so a target that
 * depends on another needs a step of its own.
 */
public final class Piece {
    /** In place of a token, for a field that says nothing at this step. */
    public static final int ABSENT = -1;

    private final LstmShape shape;
    private final int length;

    /** For each step, its inputs and then its targets. */
    private final short[] tokens;

    /** For each step and head, as far as any has a mask. */
    private final @Nullable BitSet[] masks;

    private Piece(Builder built) {
        shape = built.shape;
        length = built.length;
        tokens = Arrays.copyOf(built.tokens, length * built.width);
        masks = Arrays.copyOf(
                built.masks, Math.min(built.masks.length, length * shape.heads().size()));
    }

    /** Starts a piece for models with the fields and heads of {@code shape}. */
    public static Builder builder(LstmShape shape) {
        return new Builder(shape);
    }

    /** The number of steps. */
    public int length() {
        return length;
    }

    boolean hasTarget() {
        int width = shape.fields().size() + shape.heads().size();
        return IntStream.range(0, tokens.length)
                .anyMatch(at -> at % width >= shape.fields().size() && tokens[at] != ABSENT);
    }

    int input(int step, int field) {
        return tokens[start(step) + field];
    }

    int target(int step, int head) {
        return tokens[start(step) + shape.fields().size() + head];
    }

    @Nullable
    BitSet mask(int step, int head) {
        int index = step * shape.heads().size() + head;
        return index < masks.length ? masks[index] : null;
    }

    void requireFits(LstmShape model) {
        if (!shape.fields().equals(model.fields()) || !shape.heads().equals(model.heads())) {
            throw new IllegalArgumentException("A piece for " + shape + " does not fit " + model);
        }
    }

    /** Checks one step's inputs against the vocabularies. */
    static void requireInputs(LstmShape shape, int[] inputs) {
        if (inputs.length != shape.fields().size()) {
            throw new IllegalArgumentException(
                    inputs.length + " inputs for " + shape.fields().size() + " fields");
        }
        for (int field = 0; field < inputs.length; field++) {
            if (inputs[field] < ABSENT || inputs[field] >= shape.fields().get(field)) {
                throw new IllegalArgumentException("Field " + field + " has no token " + inputs[field]);
            }
        }
    }

    private int start(int step) {
        return step * (shape.fields().size() + shape.heads().size());
    }

    /** Collects steps in order. */
    public static final class Builder {
        private final LstmShape shape;
        private final int width;
        private final Map<BitSet, BitSet> sharedMasks = new HashMap<>();
        private short[] tokens = new short[0];
        private @Nullable BitSet[] masks = new BitSet[0];
        private int length;

        private Builder(LstmShape shape) {
            this.shape = shape;
            width = shape.fields().size() + shape.heads().size();
        }

        /** Adds a step with one token, or {@link #ABSENT}, for each field. It has no targets yet. */
        public Builder step(int... inputs) {
            requireInputs(shape, inputs);
            int start = length++ * width;
            if (start == tokens.length) {
                tokens = Arrays.copyOf(tokens, 2 * length * width);
            }
            for (int place = 0; place < width; place++) {
                tokens[start + place] = (short) (place < inputs.length ? inputs[place] : ABSENT);
            }
            return this;
        }

        /** Sets what a head should predict at the last step. */
        public Builder target(int head, int token) {
            if (length == 0 || token < 0 || token >= shape.classes(head)) {
                throw new IllegalArgumentException("Head " + head + " has no class " + token + " at step " + length);
            }
            tokens[(length - 1) * width + shape.fields().size() + head] = (short) token;
            return this;
        }

        /** Sets what a head should predict at the last step, where only the {@code allowed} classes can come. */
        public Builder target(int head, int token, BitSet allowed) {
            target(head, token);
            if (!allowed.get(token)) {
                throw new IllegalArgumentException("The mask of head " + head + " bars its target " + token);
            }
            int index = (length - 1) * shape.heads().size() + head;
            if (index >= masks.length) {
                masks = Arrays.copyOf(masks, 2 * index + 1);
            }
            BitSet shared = sharedMasks.get(allowed);
            if (shared == null) {
                shared = (BitSet) allowed.clone();
                sharedMasks.put(shared, shared);
            }
            masks[index] = shared;
            return this;
        }

        /** The number of steps so far. */
        public int length() {
            return length;
        }

        public Piece build() {
            return new Piece(this);
        }
    }
}
