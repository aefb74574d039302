package org.gatebeat.classify;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * How to read a table. A column is given by its name, or by its position from 1. What is left empty is told from the data.
 *
 * @param label the columns to learn; several are learned as numbers
 * @param labels a file that holds the labels instead
 * @param categorical columns whose values are categories even if they are numbers
 * @param window how many rows the circuit sees at once
 * @param take the column that names the recording that each row belongs to
 * @param thresholds the most thermometer bits that a number gets
 */
public record DataOptions(
        List<String> label,
        Optional<Path> labels,
        List<String> ignore,
        List<String> categorical,
        Optional<Boolean> header,
        Optional<Task> task,
        int window,
        Optional<String> take,
        OptionalInt thresholds) {
    public static final DataOptions DEFAULT = new DataOptions(
            List.of(),
            Optional.empty(),
            List.of(),
            List.of(),
            Optional.empty(),
            Optional.empty(),
            1,
            Optional.empty(),
            OptionalInt.empty());

    /** Whether labels are classes or numbers. */
    public enum Task {
        CLASSIFY,
        REGRESS
    }

    public DataOptions {
        label = List.copyOf(label);
        ignore = List.copyOf(ignore);
        categorical = List.copyOf(categorical);
        Limits.within("The window", window, 1, Limits.WINDOW_ROWS);
        Limits.within("The number of thresholds", thresholds.orElse(1), 1, Limits.THRESHOLDS);
        if (labels.isPresent() && !label.isEmpty()) {
            throw new BadInputException("--label names a column and --labels a file. Give only one of them.");
        }
    }

    public DataOptions withLabel(String... columns) {
        return new DataOptions(List.of(columns), labels, ignore, categorical, header, task, window, take, thresholds);
    }

    public DataOptions withLabels(Path file) {
        return new DataOptions(label, Optional.of(file), ignore, categorical, header, task, window, take, thresholds);
    }

    public DataOptions withIgnore(String... columns) {
        return new DataOptions(label, labels, List.of(columns), categorical, header, task, window, take, thresholds);
    }

    public DataOptions withCategorical(String... columns) {
        return new DataOptions(label, labels, ignore, List.of(columns), header, task, window, take, thresholds);
    }

    public DataOptions withHeader(boolean present) {
        return new DataOptions(
                label, labels, ignore, categorical, Optional.of(present), task, window, take, thresholds);
    }

    public DataOptions withTask(Task kind) {
        return new DataOptions(label, labels, ignore, categorical, header, Optional.of(kind), window, take, thresholds);
    }

    public DataOptions withWindow(int rows) {
        return new DataOptions(label, labels, ignore, categorical, header, task, rows, take, thresholds);
    }

    public DataOptions withTake(String column) {
        return new DataOptions(
                label, labels, ignore, categorical, header, task, window, Optional.of(column), thresholds);
    }

    public DataOptions withThresholds(int most) {
        return new DataOptions(label, labels, ignore, categorical, header, task, window, take, OptionalInt.of(most));
    }
}
