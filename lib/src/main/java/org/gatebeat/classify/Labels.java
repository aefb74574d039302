package org.gatebeat.classify;

import java.util.List;
import org.gatebeat.job.BadInputException;
import org.gatebeat.table.Cells;
import org.gatebeat.table.Names;
import org.gatebeat.table.Table;

/** Reads the labels of a source's current row. With no {@code classes} they are numbers. */
final class Labels {
    private final Table table;
    private final int[] columns;
    private final List<String> names;
    private final List<String> classes;
    private final Vocabulary vocabulary;

    Labels(Source source, Layout layout, List<String> names, List<String> classes) {
        table = source.labels();
        columns = source.labelColumns(layout.labels()).stream()
                .mapToInt(Integer::intValue)
                .toArray();
        this.names = names;
        this.classes = classes;
        vocabulary = new Vocabulary(classes);
        if (columns.length > 0 && columns.length != names.size()) {
            throw new BadInputException(
                    "%s: it has %d columns, but there should be %d of labels.",
                    table.file(), columns.length, names.size());
        }
    }

    /** Whether the row has every label. */
    static boolean arePresent(Table table, int[] columns) {
        for (int column : columns) {
            if (Double.isNaN(table.number(column)) && table.text(column).isEmpty()) {
                return false;
            }
        }
        return columns.length > 0;
    }

    boolean arePresent() {
        return arePresent(table, columns);
    }

    /** Stores the row's numbers from {@code first} on, or its class, which is negative if training never saw it. */
    void read(double[] target, int first) {
        for (int output = 0; output < columns.length; output++) {
            target[first + output] = classes.isEmpty()
                    ? table.requireNumber(columns[output], names.get(output))
                    : vocabulary.find(table.text(columns[output]));
        }
    }

    String describeUnseen() {
        return table.place() + ": training never saw the label '" + Cells.brief(table.text(columns[0])) + "', only "
                + Names.list(classes) + ".";
    }
}
