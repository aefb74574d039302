package org.gatebeat.gradient;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.gatebeat.job.Job;
import org.gatebeat.job.Workers;
import org.jspecify.annotations.Nullable;

/**
 * An LSTM that takes tokens and predicts tokens, with the metadata that says what they mean. It never changes.
 *
 * <pre>{@code
 * Lstm fresh = Lstm.random(new LstmShape(List.of(13), List.of(12), 32, 64, 1), Map.of(), 1);
 * Lstm model = LstmTraining.run(fresh, training, validation, LstmOptions.of(500), job).model();
 * LstmSampler sampler = model.sampler();
 * sampler.feed(12);
 * int note = sampler.draw(0, new Sampling(0.9, 0.95), job.random(0));
 * }</pre>
 */
public final class Lstm {
    final LstmParameters parameters;

    private final Map<String, String> metadata;
    private @Nullable LstmWeights weights;

    Lstm(LstmParameters parameters, Map<String, String> metadata) {
        this.parameters = parameters;
        this.metadata = Collections.unmodifiableMap(new TreeMap<>(metadata));
    }

    /** An untrained model. */
    public static Lstm random(LstmShape shape, Map<String, String> metadata, long seed) {
        return new Lstm(LstmParameters.random(shape, new SplittableRandom(seed)), metadata);
    }

    public static Lstm read(Path file) {
        return LstmFile.read(new SafetensorsFile(file));
    }

    /** A model that is packaged beside {@code owner}. */
    public static Lstm resource(Class<?> owner, String name) {
        try (InputStream in = Objects.requireNonNull(owner.getResourceAsStream(name), name)) {
            return LstmFile.read(new SafetensorsFile(name, in.readAllBytes()));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** Writes a {@code .safetensors} file that PyTorch can load too. */
    public void write(Path file) {
        LstmFile.write(this, file, false);
    }

    /** Writes a file of half the size, with the weights rounded to 16 bits. */
    public void writeCompact(Path file) {
        LstmFile.write(this, file, true);
    }

    public LstmShape shape() {
        return parameters.shape;
    }

    /** The vocabulary and settings of whoever made the model. */
    public Map<String, String> metadata() {
        return metadata;
    }

    public Lstm withMetadata(Map<String, String> replacement) {
        return new Lstm(parameters, replacement);
    }

    /** The loss over every target of the pieces. */
    public CrossEntropy loss(Pieces pieces, Job job) {
        try (Workers workers = new Workers(job.threads())) {
            return LstmScorer.loss(weights(), pieces, workers);
        }
    }

    /** A model whose weights are the slopes of this one's summed loss on {@code piece}, for checking or study. */
    public Lstm gradient(Piece piece) {
        piece.requireFits(shape());
        try (Workers alone = new Workers(1)) {
            LstmGradient gradient = new LstmGradient(parameters, 1, Math.max(1, piece.length()), alone);
            gradient.add(
                    (window, _) -> IntStream.range(0, window.rows()).forEach(row -> window.set(row, piece, row)),
                    Dropout.NONE,
                    0);
            return new Lstm(new LstmParameters(shape(), gradient.slopes()), metadata);
        }
    }

    /** A sampler at the start of a piece. */
    public LstmSampler sampler() {
        return sampler(new Workers(1));
    }

    /** The same, with each step of a large model shared among {@code workers}. It gives the same bits. */
    public LstmSampler sampler(Workers workers) {
        return new LstmSampler(weights(), workers);
    }

    private synchronized LstmWeights weights() {
        if (weights == null) {
            weights = new LstmWeights(parameters, Long.MAX_VALUE, false);
            try (Workers alone = new Workers(1)) {
                weights.refresh(alone);
            }
        }
        return weights;
    }
}
