package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.gatebeat.SidModels;
import org.gatebeat.gradient.Checkpoint;
import org.gatebeat.gradient.TrainedLstm;
import org.gatebeat.plot.TrainingPicture;
import org.gatebeat.sid.compose.Representation;
import org.gatebeat.sid.compose.SidTrainer;
import org.gatebeat.sid.compose.TrainSettings;
import org.gatebeat.sid.compose.TuneSources;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Learn from Commodore 64 tunes, to compose new ones.",
            "Tunes that cannot be used are skipped and counted. Beside the model it leaves a checkpoint and a picture of"
                    + " the losses."
        },
        footer = {
            "  gatebeat sid generate --count 3 --seconds 10 -o mine",
            "  gatebeat sid train mine --steps 10 -o mine.safetensors",
            "  gatebeat sid train mine --as writes --frames 500 --holdout 0 --steps 10 -o copy.safetensors"
        })
final class SidTrainCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "DATA", description = "Folders of .sid files, or single tunes.")
    List<Path> folders = List.of();

    @Mixin
    JobOptions work;

    @Mixin
    Destination destination = Destination.usuallyIn("safetensors");

    @Option(
            names = "--as",
            order = 2,
            paramLabel = "KIND",
            description = "What is learned: notes, writes (to the chip's registers), flat (the same, as a"
                    + " plain baseline), program (its bytes) or samples. Default: notes.")
    String as = "notes";

    @Option(
            names = "--validation",
            order = 3,
            paramLabel = "DATA",
            description = "Judge by these tunes, and hold none out.")
    List<Path> validation = List.of();

    @Option(
            names = "--holdout",
            order = 4,
            paramLabel = "SHARE",
            converter = Numbers.Share.class,
            description = "Judge by this share of the tunes, at most 50. With 0 it learns them by heart. Default: 0.1.")
    @Nullable
    Double holdout;

    @Option(
            names = "--tunes",
            order = 5,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Read at most N files, drawn at random. Default: all that fit in memory.")
    int tunes = Integer.MAX_VALUE;

    @Option(
            names = "--frames",
            order = 6,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Play each tune for N frames. Default: 3000, or 250 for samples.")
    @Nullable
    Integer frames;

    @Option(
            names = "--steps",
            order = 7,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Learn from N batches. Default: by the amount of data, a few minutes at most.")
    @Nullable
    Integer steps;

    @Option(
            names = "--hidden",
            order = 8,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Units of a layer, a multiple of 16.")
    @Nullable
    Integer hidden;

    @Option(
            names = "--layers",
            order = 9,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Layers of the LSTM.")
    @Nullable
    Integer layers;

    @Option(
            names = "--dropout",
            order = 10,
            paramLabel = "SHARE",
            converter = Numbers.Share.class,
            description = "Zero this share of each layer's outputs while learning.")
    @Nullable
    Double dropout;

    @Mixin
    ResumeOption resume;

    @Override
    Report run() {
        Representation<?> representation = SidModels.representation(as)
                .orElseThrow(() -> new BadUsage(
                        "--as is '" + as + "', but must be one of " + String.join(", ", SidModels.names()) + "."));
        BadUsage.notBoth("--validation", validation.isEmpty() ? null : validation, "--holdout", holdout);
        TuneSources sources = BadUsage.blamingFlags(() -> new TuneSources(
                folders,
                validation,
                Objects.requireNonNullElse(holdout, TuneSources.USUAL_HOLDOUT),
                Objects.requireNonNullElse(frames, representation.frames()),
                tunes));
        List<Path> inputs = Stream.concat(folders.stream(), validation.stream()).toList();
        Path output = destination.choose("sid-" + representation.name(), inputs, PNG, Checkpoint.SUFFIX);
        TrainSettings settings = BadUsage.blamingFlags(() -> settings(output));
        SidTrainer.Result result = SidTrainer.train(representation, sources, settings, work.start(terminal));
        TrainedLstm trained = result.trained();
        trained.model().write(output);
        Report report = report(result).field("as", representation.name()).wrote("output", output);
        String title = output.getFileName() + ": " + result.training() + " tunes as " + representation.name();
        drawBeside(
                output,
                report,
                png -> TrainingPicture.writeLosses(
                        title,
                        "Nats a prediction",
                        trained.curveSteps(),
                        trained.trainingLosses(),
                        trained.validationLosses(),
                        png));
        return report;
    }

    private TrainSettings settings(Path output) {
        TrainSettings settings = TrainSettings.DEFAULT.withCheckpoint(resume.checkpoint(destination, output));
        settings = hidden == null ? settings : settings.withHidden(hidden);
        settings = layers == null ? settings : settings.withLayers(layers);
        settings = dropout == null ? settings : settings.withDropout(dropout);
        return steps == null ? settings : settings.withBatches(steps);
    }

    private static Report report(SidTrainer.Result result) {
        TrainedLstm.Point kept = result.trained().kept();
        Report report = new Report()
                .line("Tunes: %,d for training, %,d for validation", result.training(), result.validation())
                .field("training_tunes", result.training())
                .field("validation_tunes", result.validation())
                .field(
                        "skipped",
                        result.skipped().values().stream()
                                .mapToInt(count -> count)
                                .sum())
                .field("skipped_by_reason", result.skipped())
                .field("unread", result.unread())
                .field("parameters", result.trained().model().shape().parameters())
                .field("training_seconds", result.trained().seconds())
                .field("training_loss", kept.training())
                .field("validation_loss", kept.validation());
        result.skipped().forEach((reason, count) -> report.line("Skipped %,d: %s", count, reason));
        if (result.unread() > 0) {
            report.line("Left %,d unread, to keep within memory, --time and --tunes", result.unread());
        }
        report.line("Training loss: %.3f nats a prediction", kept.training());
        if (result.validation() > 0) {
            report.line("Validation loss: %.3f nats a prediction", kept.validation());
        }
        result.figures()
                .forEach((name, value) ->
                        report.field(name, value).line("On validation tunes: %.3f %s", value, name.replace('_', ' ')));
        return report;
    }
}
