package org.gatebeat.sid.compose;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmSampler;
import org.gatebeat.gradient.LstmShape;
import org.gatebeat.gradient.Piece;
import org.gatebeat.gradient.Pieces;
import org.gatebeat.gradient.Sampling;

/** The plain way to model a stream: one head predicts each token from those before it. */
public final class NextToken {
    /** The tokens of one tune. */
    public interface Tokens {
        int length();

        int at(int index);
    }

    /** A model that is writing tokens. */
    public interface Writer {
        /** Takes a token that the model did not choose. */
        void force(int token);

        int draw();
    }

    /** The inputs from which the token at {@code index} is predicted. */
    @FunctionalInterface
    public interface Inputs {
        int[] before(Tokens tune, int index);
    }

    private record Stretch(Tokens tune, int from) {}

    private final LstmShape shape;
    private final Inputs inputs;

    public NextToken(LstmShape shape, Inputs inputs) {
        this.shape = shape;
        this.inputs = inputs;
    }

    /** Takes only the token before, or at the start the one after the last of {@code vocabulary}. */
    public static NextToken plain(int vocabulary, int embedding, int hidden) {
        return new NextToken(
                new LstmShape(List.of(vocabulary + 1), List.of(vocabulary), embedding, hidden, 1),
                (tune, index) -> new int[] {index == 0 ? vocabulary : tune.at(index - 1)});
    }

    public LstmShape shape() {
        return shape;
    }

    /**
     * The tunes cut into stretches, whose steps are made only when they are visited. At most {@code most}, evenly
     * spread.
     */
    public Pieces pieces(List<? extends Tokens> tunes, int length, int most) {
        List<Stretch> stretches = new ArrayList<>();
        for (Tokens tune : tunes) {
            for (long from = 0; from < tune.length(); from += length) {
                stretches.add(new Stretch(tune, (int) from));
            }
        }
        return new Pieces() {
            @Override
            public int count() {
                return Math.min(most, stretches.size());
            }

            @Override
            public Piece get(int index, SplittableRandom chance) {
                Stretch stretch = stretches.get((int) ((long) index * stretches.size() / count()));
                Piece.Builder piece = Piece.builder(shape);
                for (int at = stretch.from(); at < stretch.tune().length() && piece.length() < length; at++) {
                    piece.step(inputs.before(stretch.tune(), at))
                            .target(0, stretch.tune().at(at));
                }
                return piece.build();
            }
        };
    }

    /** Every token of the tunes, each tune in one piece. */
    public Pieces whole(List<? extends Tokens> tunes) {
        return pieces(tunes, Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    /** A stream that has heard nothing yet. */
    public Stream stream(Lstm model, Sampling sampling, SplittableRandom random) {
        Composer.requireFits(model, shape);
        return new Stream(model.sampler(), sampling, random);
    }

    /** Tokens as they are drawn. */
    public final class Stream implements Tokens, Writer {
        private final LstmSampler sampler;
        private final Sampling sampling;
        private final SplittableRandom random;
        private int[] tokens = new int[1024];
        private int length;

        private Stream(LstmSampler sampler, Sampling sampling, SplittableRandom random) {
            this.sampler = sampler;
            this.sampling = sampling;
            this.random = random;
        }

        @Override
        public void force(int token) {
            sampler.feed(inputs.before(this, length));
            add(token);
        }

        public void prime(Tokens tune, int count) {
            for (int index = 0; index < count; index++) {
                force(tune.at(index));
            }
        }

        @Override
        public int draw() {
            sampler.feed(inputs.before(this, length));
            return add(sampler.draw(0, sampling, random));
        }

        public int[] range(int from, int to) {
            return Arrays.copyOfRange(tokens, from, to);
        }

        @Override
        public int length() {
            return length;
        }

        @Override
        public int at(int index) {
            return tokens[index];
        }

        private int add(int token) {
            tokens = length < tokens.length ? tokens : Arrays.copyOf(tokens, 2 * length);
            tokens[length++] = token;
            return token;
        }
    }
}
