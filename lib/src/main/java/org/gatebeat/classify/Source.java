package org.gatebeat.classify;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.table.Names;
import org.gatebeat.table.Table;
import org.jspecify.annotations.Nullable;

/** One pass over a table, in step with its file of labels if it has one. It opens on the first row. */
final class Source implements AutoCloseable {
    private final DataOptions options;
    private final Table table;
    private final List<String> names;
    private final Vocabulary vocabulary;
    private final @Nullable Table labelFile;
    private final int takeColumn;
    private String take = "";
    private long rowsBefore;
    private long rowsInTakeBefore;

    /** @param expected the names that a header would hold */
    Source(Path data, DataOptions options, List<String> expected) {
        this.options = options;
        List<String> known = Stream.of(
                        expected,
                        options.label(),
                        options.ignore(),
                        options.take().stream().toList())
                .flatMap(List::stream)
                .toList();
        table = Table.open(data, new Table.Hints(options.header(), known, true));
        try {
            names = table.names();
            vocabulary = new Vocabulary(names);
            takeColumn = options.take().map(this::find).orElse(-1);
            followTake();
            labelFile = options.labels()
                    .map(file -> Table.open(file, new Table.Hints(Optional.empty(), known, false)))
                    .orElse(null);
        } catch (BadInputException fault) {
            table.close();
            throw fault;
        }
    }

    DataOptions options() {
        return options;
    }

    Table table() {
        return table;
    }

    List<String> names() {
        return names;
    }

    /** The table that holds the labels. */
    Table labels() {
        return labelFile == null ? table : labelFile;
    }

    /** The columns of {@link #labels} that hold them: all of a file of labels, or else {@code inTable}. */
    List<Integer> labelColumns(List<Integer> inTable) {
        return labelFile == null
                ? inTable
                : IntStream.range(0, labelFile.names().size()).boxed().toList();
    }

    Optional<String> takeName() {
        return takeColumn < 0 ? Optional.empty() : Optional.of(names.get(takeColumn));
    }

    long rowsBefore() {
        return rowsBefore;
    }

    String take() {
        return take;
    }

    /** How many rows of the same take come just before this one. */
    long history() {
        return rowsInTakeBefore;
    }

    boolean next() {
        boolean more = table.next();
        rowsBefore++;
        if (labelFile != null && labelFile.next() != more) {
            throw new BadInputException(
                    "%s ends after %,d rows, but %s goes on. Give one label for each row.",
                    (more ? labelFile : table).file(), rowsBefore, (more ? table : labelFile).file());
        }
        rowsInTakeBefore++;
        if (more) {
            followTake();
        }
        return more;
    }

    /** The column with this name, or a negative number. */
    int named(String name) {
        int column = vocabulary.find(name);
        if (column == Vocabulary.SEVERAL) {
            throw new BadInputException("%s: several columns are named '%s'. Rename them.", table.file(), name);
        }
        return column;
    }

    /** The columns that the user gave by name or by position. */
    List<Integer> find(List<String> columns) {
        return columns.stream().map(this::find).distinct().toList();
    }

    /** The columns that are not among {@code labels}, not ignored and not the take. */
    List<Integer> unclaimed(List<Integer> labels) {
        Set<Integer> claimed = new HashSet<>(find(options.ignore()));
        claimed.addAll(labels);
        claimed.add(takeColumn);
        return IntStream.range(0, names.size())
                .filter(column -> !claimed.contains(column))
                .boxed()
                .toList();
    }

    List<String> notes() {
        List<String> notes = new ArrayList<>(table.notes());
        notes.addAll(labelFile == null ? List.of() : labelFile.notes());
        return notes;
    }

    @Override
    public void close() {
        try (table) {
            if (labelFile != null) {
                labelFile.close();
            }
        }
    }

    private int find(String given) {
        int position = given.strip().matches("[0-9]{1,9}") ? Integer.parseInt(given.strip()) : 0;
        int column = position >= 1 && position <= names.size() ? position - 1 : named(given);
        if (column < 0) {
            throw new BadInputException(
                    "%s: it has no column '%s'. Give a position from 1 to %d%s.",
                    table.file(), given, names.size(), table.hasHeader() ? ", or one of " + Names.list(names) : "");
        }
        return column;
    }

    private void followTake() {
        if (takeColumn >= 0) {
            String name = table.text(takeColumn);
            if (name.isEmpty()) {
                throw new BadInputException(
                        "%s: '%s' is empty. Name the take on every row.", table.place(), names.get(takeColumn));
            }
            rowsInTakeBefore = name.equals(take) ? rowsInTakeBefore : 0;
            take = name;
        }
    }
}
