package org.gatebeat.classify;

import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Stream;
import org.gatebeat.circuit.Evaluator;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.LogMel;
import org.gatebeat.classify.Predictor.Summary;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.table.Names;

/** Streams a table or a folder of sounds through a circuit into a CSV file, a tile at a time. */
final class FilePrediction {
    private final Predictor predictor;
    private final InputStage.Columns input;
    private final Readout readout;
    private final Path csv;
    private final boolean scores;
    private final Job job;

    FilePrediction(Predictor predictor, Path csv, boolean scores, Job job) {
        this.predictor = predictor;
        input = predictor.input;
        readout = predictor.readout;
        this.csv = csv;
        this.scores = scores;
        this.job = job;
    }

    Summary of(Path data, DataOptions options) {
        SafeFiles.requireWritable(
                csv, Stream.concat(Stream.of(data), options.labels().stream()).toList());
        if (ClipFolder.suits(data, input)) {
            ClipFolder folder = ClipFolder.of(data, options);
            SafeFiles.requireWritable(
                    csv, folder.clips().stream().map(Clip::file).toList());
            return write(true, results -> stream(folder, results));
        }
        List<String> names = predictor.inputNames();
        List<String> expected =
                Stream.concat(names.stream(), readout.labelNames().stream()).toList();
        List<String> trained =
                names.stream().findFirst().flatMap(Names::siblings).orElse(names);
        try (Source source = new Source(data, options, expected)) {
            Layout layout = Layout.match(source, input.columns(), readout.labelNames(), trained);
            return write(false, results -> stream(source, layout, results));
        }
    }

    /** {@code rows} writes them all, and gives the notes for the user. */
    private Summary write(boolean namesFiles, Function<Results, List<String>> rows) {
        AtomicReference<Summary> summary = new AtomicReference<>();
        SafeFiles.write(csv, draft -> {
            try (Writer out = Files.newBufferedWriter(draft)) {
                Results results = new Results(readout, out, scores, namesFiles);
                summary.set(results.finish(rows.apply(results)));
            } catch (UncheckedIOException failure) {
                throw Objects.requireNonNull(failure.getCause());
            }
        });
        return Objects.requireNonNull(summary.get());
    }

    /** Subfolders are taken for labels only if one of them is named after a class. */
    private List<String> stream(ClipFolder folder, Results results) {
        List<Clip> clips = folder.clips();
        LogMel stage = input.mel().orElseThrow();
        Vocabulary known = new Vocabulary(readout.classes());
        boolean sorted = clips.stream().anyMatch(clip -> known.find(clip.label()) >= 0);
        Loader loader = predictor.loaderInOrder(Evaluator.ROWS);
        for (int first = 0; first < clips.size() && !job.isCancelled(); first += Evaluator.ROWS) {
            int end = Math.min(clips.size(), first + Evaluator.ROWS);
            List<double[]> rows = folder.map(
                    first, end, job, index -> clips.get(index).heardBy(stage).row());
            for (int row = 0; row < rows.size(); row++) {
                loader.load(row, new Measurements(rows.get(row)), 0);
                results.name(row, clips.get(first + row).name());
                results.expect(row, Labels.of(clips.get(first + row), sorted ? readout.classes() : List.of()));
            }
            loader.tile.run();
            results.write(loader.tile, rows.size());
        }
        return folder.notes();
    }

    private List<String> stream(Source source, Layout layout, Results results) {
        Loader loader = predictor.loader(Evaluator.ROWS, layout.inputs());
        Labels labels = Labels.of(source, layout, readout.labelNames(), readout.classes());
        for (boolean more = true; more && !job.isCancelled(); ) {
            int rows = 0;
            for (; more && rows < Evaluator.ROWS; rows++, more = source.next()) {
                loader.load(rows, source.table(), source.history());
                results.expect(rows, labels);
            }
            loader.tile.run();
            results.write(loader.tile, rows);
            // A table does not say how long it is.
            job.report(new Progress("predicting", 0, source.rowsBefore(), "rows", ""));
        }
        List<String> notes = new ArrayList<>(source.notes());
        if (input.window() > 1 && source.takeName().isEmpty()) {
            notes.add("The circuit sees " + input.window() + " rows at once. If the file holds several recordings,"
                    + " name their column with --take.");
        }
        notes.addAll(loader.encoder.warnings());
        return notes;
    }
}
