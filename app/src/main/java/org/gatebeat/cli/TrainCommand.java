package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.classify.Assessment;
import org.gatebeat.classify.DataOptions;
import org.gatebeat.classify.Dataset;
import org.gatebeat.classify.Trained;
import org.gatebeat.classify.Trainer;
import org.gatebeat.gradient.Checkpoint;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Learn a classifier or a regressor from a table, from images or from sounds.",
            "Whatever has no default below is chosen from the data. Beside the circuit it leaves a picture and a checkpoint."
        },
        footer = {
            "  printf 'x,y,side\\n1,5,left\\n2,9,left\\n8,4,right\\n9,7,right\\n' > taps.csv",
            "  gatebeat train taps.csv --label side --gates 16 -o taps.gates",
            "  gatebeat train taps.csv --label side --gates 16 --front 2 -o hybrid.gates"
        })
final class TrainCommand extends Subcommand {
    @Parameters(
            paramLabel = "DATA",
            description =
                    "A text table, .npy or IDX file, gzipped or not; or a folder with a subfolder of sounds for each class.")
    Path data;

    @Mixin
    Destination destination = Destination.circuit();

    @Option(
            names = "--test",
            order = 2,
            paramLabel = "DATA",
            description = "Rows to score the finished circuit on. They never steer training.")
    @Nullable
    Path test;

    @Option(
            names = "--test-labels",
            order = 3,
            paramLabel = "FILE",
            description = "The labels of --test, if they are in a file of their own.")
    @Nullable
    Path testLabels;

    @Mixin
    ResumeOption resume;

    @Mixin
    TableOptions table;

    @Mixin
    TrainFlags flags;

    @Mixin
    JobOptions work;

    @Override
    Report run() {
        if (testLabels != null && test == null) {
            throw new BadUsage("--test-labels needs --test.");
        }
        Job job = work.start(terminal);
        DataOptions reading = BadUsage.blamingFlags(table::toDataOptions);
        List<Path> inputs = Stream.of(data, test, testLabels, table.labels)
                .filter(Objects::nonNull)
                .toList();
        Path output = destination.choose(SafeFiles.stem(data), inputs, PNG, Checkpoint.SUFFIX);
        Checkpoint checkpoint = resume.checkpoint(destination, output);
        Dataset training = Dataset.read(data, reading, job);
        List<String> warnings = new ArrayList<>(training.notes());
        // Read first, so that a fault in it costs no training.
        Optional<Dataset> testing =
                Optional.ofNullable(test).map(file -> training.readAlike(file, Optional.ofNullable(testLabels), job));
        testing.ifPresent(rows -> warnings.addAll(rows.notes()));
        warnings.forEach(terminal::warn);

        Trained trained = Trainer.train(training, flags.toOptions().checkpoint(checkpoint), job);
        GatesFile.write(trained.circuit(), output);

        Optional<Assessment> tested = testing.map(rows -> Assessment.of(trained.circuit(), rows));
        Report report = describe(trained, tested).field("warnings", warnings).wrote("output", output);
        Assessment shown = tested.or(trained::validation).orElse(trained.training());
        String rows = tested.isPresent() ? "test" : trained.validation().isPresent() ? "validation" : "training";
        String caption = String.format(
                Locale.ROOT,
                "%s: %,d gates, %s on %s rows",
                output.getFileName(),
                trained.circuit().gateCount(),
                shown,
                rows);
        drawBeside(output, report, png -> trained.draw(shown, caption, png));
        return report;
    }

    private static Report describe(Trained trained, Optional<Assessment> tested) {
        double epochs = (double) trained.outcome().rows() / trained.training().rows();
        double rate = trained.outcome().rows() / trained.outcome().seconds();
        int gates = trained.circuit().gateCount();
        Report report = new Report()
                .line("Trained %s: %,.1f epochs at %,.0f rows/s", trained.plan(), epochs, rate)
                .line("Gates: %,d, from %,d before simplifying", gates, trained.gatesBefore())
                .field("gates", gates)
                .field("gates_before", trained.gatesBefore())
                .field("layers", trained.plan().shape().layers())
                .field("width", trained.plan().shape().widths().getFirst())
                .field("temperature", trained.plan().temperature())
                .field("epochs", epochs)
                .field("rows_trained", trained.outcome().rows())
                .field("rows_per_second", rate);
        addScore(report, "training", "Training", trained.training());
        trained.crossValidation()
                .ifPresent(share -> report.field("cross_validation_accuracy", share)
                        .line("Cross-validation: %.2f%% right", 100 * share));
        trained.validation().ifPresent(score -> addScore(report, "validation", "Validation", score));
        trained.hardeningLoss()
                .ifPresent(loss -> report.field("hardening_loss", loss)
                        .line("Hardening: %+.2f points from the best of the soft form", 0 - 100 * loss));
        tested.ifPresent(score -> addScore(report, "test", "Test", score));
        return report;
    }

    private static void addScore(Report report, String key, String title, Assessment score) {
        report.line("%s: %s, on %,d rows", title, score, score.rows());
        if (score.classes().isEmpty()) {
            report.field(key + "_rmse", score.rmse()).field(key + "_r2", score.score());
        } else {
            report.field(key + "_accuracy", score.score());
        }
    }
}
