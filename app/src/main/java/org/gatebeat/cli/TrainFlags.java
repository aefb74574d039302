package org.gatebeat.cli;

import java.util.List;
import org.gatebeat.classify.TrainOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that pin what {@code train} would otherwise choose from the data. */
final class TrainFlags {
    @Option(
            names = "--gates",
            order = 200,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Use at most N gates, and sum at most N wires.")
    @Nullable
    Integer gates;

    @Option(
            names = "--layers",
            order = 201,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "The number of layers.")
    @Nullable
    Integer layers;

    @Option(
            names = "--width",
            order = 202,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "The gates of each layer.")
    @Nullable
    Integer width;

    @Mixin
    WiringOption wiring;

    @Option(
            names = "--batch",
            order = 204,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "The rows of each step. Default: 128 to 1024.")
    @Nullable
    Integer batch;

    @Option(
            names = "--epochs",
            order = 205,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "The passes over the data.")
    @Nullable
    Integer epochs;

    @Option(
            names = "--temperature",
            order = 206,
            paramLabel = "T",
            converter = Numbers.Positive.class,
            description = "Divides class scores in the loss. Higher is more cautious.")
    @Nullable
    Double temperature;

    @Option(
            names = "--learning-rate",
            order = 207,
            paramLabel = "R",
            converter = Numbers.Positive.class,
            description = "Adam's step. Default: 0.05.")
    @Nullable
    Double learningRate;

    @Option(
            names = "--shift",
            order = 208,
            paramLabel = "N",
            converter = Numbers.Whole.class,
            description =
                    "Move images by up to N pixels, and numbers by up to N thresholds, at random. 0 also leaves sounds unvaried. Default: 1.")
    @Nullable
    Integer shift;

    @Option(
            names = "--holdout",
            order = 209,
            paramLabel = "SHARE",
            converter = Numbers.Share.class,
            description = "Judge by this share of the rows. Default: 0.1, up to 3,000 rows.")
    @Nullable
    Double holdout;

    @Option(
            names = "--patience",
            order = 210,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Stop when N validations in a row, of 50, bring no gain.")
    @Nullable
    Integer patience;

    @Option(
            names = "--every-row",
            order = 211,
            description =
                    "Take gradients from every row, and not from a sample of those that are already nearly right.")
    boolean everyRow;

    @Option(
            names = "--front",
            order = 199,
            split = ",",
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Train a dense layer of N units in front of the gates. Several numbers give several layers.")
    @Nullable
    List<Integer> front;

    TrainOptions toOptions() {
        return new TrainOptions()
                .front(front)
                .gates(gates)
                .layers(layers)
                .width(width)
                .learnedWiring(wiring.isLearned())
                .batch(batch)
                .epochs(epochs)
                .temperature(temperature)
                .learningRate(learningRate)
                .shift(shift)
                .validation(holdout)
                .patience(patience)
                .thin(everyRow ? false : null);
    }
}
