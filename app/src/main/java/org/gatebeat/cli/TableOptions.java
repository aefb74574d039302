package org.gatebeat.cli;

import java.util.ArrayList;
import java.util.List;
import org.gatebeat.classify.DataOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how a table is read and encoded for training. */
final class TableOptions extends ColumnOptions {
    @Option(
            names = "--categorical",
            order = 110,
            split = ",",
            paramLabel = "COL",
            description = "Columns whose values are categories, even if they are numbers.")
    List<String> categorical = new ArrayList<>();

    @Option(
            names = "--task",
            order = 111,
            paramLabel = "KIND",
            description =
                    "classify or regress. Default: text and a few whole numbers are classes, and other numbers are not.")
    DataOptions.@Nullable Task task;

    @Option(
            names = "--window",
            order = 112,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Let the circuit see the last N rows. Default: 1.")
    int window = 1;

    @Option(
            names = "--thresholds",
            order = 113,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "The most bits for one number. Default: 16, 8 for sounds, or 1 for a pixel.")
    @Nullable
    Integer thresholds;

    @Override
    DataOptions toDataOptions() {
        DataOptions options = super.toDataOptions()
                .withCategorical(categorical.toArray(String[]::new))
                .withWindow(window);
        options = task == null ? options : options.withTask(task);
        return thresholds == null ? options : options.withThresholds(thresholds);
    }
}
