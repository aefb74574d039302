package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gatebeat.classify.DataOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which column of a table is which. */
class ColumnOptions {
    @Option(
            names = "--label",
            order = 100,
            split = ",",
            paramLabel = "COL",
            description = "The column of labels, by name or position from 1. Several hold several numbers.")
    List<String> label = new ArrayList<>();

    @Option(
            names = "--labels",
            order = 101,
            paramLabel = "FILE",
            description = "Labels kept apart from the data: IDX, .npy or a one-column table.")
    @Nullable
    Path labels;

    @Option(names = "--ignore", order = 102, split = ",", paramLabel = "COL", description = "Columns to leave out.")
    List<String> ignore = new ArrayList<>();

    @Option(
            names = "--header",
            order = 103,
            negatable = true,
            description = "Whether the first row names the columns. Default: told from the rows.")
    @Nullable
    Boolean header;

    @Option(
            names = "--take",
            order = 104,
            paramLabel = "COL",
            description = "The column that names each row's recording. A window never spans two.")
    @Nullable
    String take;

    DataOptions toDataOptions() {
        DataOptions options =
                DataOptions.DEFAULT.withLabel(label.toArray(String[]::new)).withIgnore(ignore.toArray(String[]::new));
        options = labels == null ? options : options.withLabels(labels);
        options = header == null ? options : options.withHeader(header);
        return take == null ? options : options.withTake(take);
    }
}
