package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.classify.Predictor;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Run a trained circuit on each row of a table, each image or each sound.",
            "Columns are matched by name. If the rows have labels, the predictions are scored."
        },
        footer = {
            "  printf 'x,y,side\\n1,5,left\\n2,9,left\\n8,4,right\\n9,7,right\\n' > taps.csv",
            "  gatebeat train taps.csv --gates 16 -o taps.gates",
            "  gatebeat predict taps.gates taps.csv --scores -o predictions.csv"
        })
final class PredictCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "CIRCUIT", description = "A .gates file.")
    Path file;

    @Parameters(
            index = "1",
            paramLabel = "DATA",
            description = "A text table, .npy or IDX file, gzipped or not; or a sound, or a folder of them.")
    Path data;

    @Mixin
    Destination destination = Destination.usuallyIn("csv");

    @Option(names = "--scores", order = 2, description = "Add a column for each class's score.")
    boolean scores;

    @Mixin
    ColumnOptions columns;

    @Override
    Report run() {
        Predictor predictor = BadInputException.naming(file, () -> new Predictor(GatesFile.read(file)));
        List<Path> inputs =
                Stream.of(file, data, columns.labels).filter(Objects::nonNull).toList();
        Path output = destination.choose(SafeFiles.stem(data) + "-predictions", inputs);
        Predictor.Summary summary = predictor.predict(data, columns.toDataOptions(), output, scores, plainJob());
        summary.notes().forEach(terminal::warn);
        Report report = new Report()
                .line("Rows: %,d", summary.rows())
                .field("rows", summary.rows())
                .field("labelled_rows", summary.labelled());
        summary.accuracy()
                .ifPresent(share -> report.field("accuracy", share)
                        .line("Accuracy: %.2f%% of %,d with labels", 100 * share, summary.labelled()));
        summary.rmse()
                .ifPresent(error ->
                        report.field("rmse", error).line("RMSE: %.5g over %,d with labels", error, summary.labelled()));
        return report.field("warnings", summary.notes()).wrote("output", output);
    }
}
