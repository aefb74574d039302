package org.gatebeat.classify;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.gatebeat.audio.Sound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.Evaluator;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.LogMel;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.table.Cells;
import org.gatebeat.table.Names;
import org.gatebeat.table.Row;

/**
 * Runs a circuit on rows: a whole file, or one row at a time. It is immutable.
 *
 * <pre>{@code
 * Predictor predictor = new Predictor(GatesFile.read(Path.of("shake.gates")));
 * String gesture = predictor.newFeed().next(List.of(0.1, -0.4, 9.8)).label();
 * }</pre>
 */
public final class Predictor {
    final InputStage.Columns input;
    final Readout readout;
    private final boolean rawBits;
    private final Evaluator evaluator;

    /**
     * What a circuit makes of one row.
     *
     * @param label the winning class; empty if the circuit gives numbers
     * @param values each class's score, or each of the numbers
     */
    public record Prediction(String label, List<Double> values) {
        public Prediction {
            values = List.copyOf(values);
        }
    }

    /**
     * What came of a file.
     *
     * @param labelled the rows that had labels to compare with
     * @param accuracy the share of them whose class was right
     * @param rmse the root mean square error over them and all the numbers predicted
     * @param notes what the user should know, in sentences
     */
    public record Summary(long rows, long labelled, OptionalDouble accuracy, OptionalDouble rmse, List<String> notes) {
        public Summary {
            notes = List.copyOf(notes);
        }
    }

    public Predictor(Circuit circuit) {
        readout = Readout.of(circuit);
        rawBits = !(circuit.input() instanceof InputStage.Columns);
        input = circuit.input() instanceof InputStage.Columns columns
                ? columns
                : new InputStage.Columns(
                        Names.positions(circuit.input().bits()).stream()
                                .<Column>map(name -> new Column.Thermometer(name, List.of(0.5), 0, 1, 0, false))
                                .toList(),
                        1);
        evaluator = new Evaluator(circuit);
    }

    /** The columns that a row must hold, in the order that a {@link Feed} takes them. */
    public List<String> inputNames() {
        return input.columns().stream().map(Column::name).toList();
    }

    /** Starts a recording. */
    public Feed newFeed() {
        return new Feed();
    }

    /**
     * Writes a CSV row for each row of {@code data}, or for each sound if it is a sound or a folder of them. A table takes
     * constant memory. A cancelled job keeps the rows so far.
     *
     * @param options of these, the label, labels, ignore, header and take apply
     * @param scores whether to add each class's score
     */
    public Summary predict(Path data, DataOptions options, Path csv, boolean scores, Job job) {
        return new FilePrediction(this, csv, scores, job).of(data, options);
    }

    /** What the circuit makes of one clip. It must have been trained on sounds. */
    public Prediction listen(Sound clip) {
        LogMel stage = input.mel()
                .orElseThrow(() -> new BadInputException("The circuit was not trained on sounds. Give it rows."));
        Loader loader = loaderInOrder(1);
        loader.load(0, new Measurements(Clip.hear(clip, stage).row()), 0);
        return first(loader);
    }

    /** For up to so many rows at once, which hold the columns at {@code places}. */
    Loader loader(int rows, List<Integer> places) {
        return new Loader(input, evaluator.newTile(rows), places, rawBits);
    }

    Loader loaderInOrder(int rows) {
        return loader(rows, IntStream.range(0, input.columns().size()).boxed().toList());
    }

    /** Runs a loader's first row. */
    private Prediction first(Loader loader) {
        loader.tile.run();
        return new Prediction(
                readout.classes().isEmpty() ? "" : readout.classes().get(readout.winner(loader.tile, 0)),
                IntStream.range(0, evaluator.groups())
                        .mapToObj(group -> readout.value(loader.tile, 0, group))
                        .toList());
    }

    /** Rows from Java values, one after another, of which it remembers a window. It belongs to one thread. */
    public final class Feed {
        private final Loader loader = loaderInOrder(1);
        private long history;

        private Feed() {}

        /** Takes a number or text for each of {@link #inputNames}. Null, NaN or empty text is a missing value. */
        public Prediction next(List<?> values) {
            if (values.size() != input.columns().size()) {
                throw new BadInputException(
                        "The row has %d values, but the circuit takes %d: %s.",
                        values.size(), input.columns().size(), Names.list(inputNames()));
            }
            loader.load(0, new Values(values), history);
            history++;
            return first(loader);
        }

        /** Sentences on the columns where many values so far were unlike those in training. */
        public List<String> warnings() {
            return loader.encoder.warnings();
        }
    }

    private record Values(List<?> values) implements Row {
        @Override
        public double number(int column) {
            return values.get(column) instanceof Number number && Double.isFinite(number.doubleValue())
                    ? number.doubleValue()
                    : Cells.number(text(column));
        }

        @Override
        public String text(int column) {
            return Cells.plain(Objects.toString(values.get(column), "").strip());
        }

        @Override
        public String place() {
            return "The row";
        }
    }
}
