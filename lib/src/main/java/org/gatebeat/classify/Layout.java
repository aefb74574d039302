package org.gatebeat.classify;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Column;
import org.gatebeat.job.BadInputException;
import org.gatebeat.table.Names;
import org.gatebeat.table.Table;

/** Where a table holds a circuit's inputs and labels. With no labels there, {@code labels} is empty. */
record Layout(List<Integer> inputs, List<Integer> labels) {
    /**
     * Lines a table up with what training saw: by name if both have names, and otherwise by position.
     *
     * @param trained all the columns of the training file, as far as they are known
     */
    static Layout match(Source source, List<Column> columns, List<String> labelNames, List<String> trained) {
        Table table = source.table();
        List<String> inputNames = columns.stream().map(Column::name).toList();
        List<Integer> chosen = source.find(source.options().label());
        if (!chosen.isEmpty() && chosen.size() != labelNames.size()) {
            throw new BadInputException(
                    "--label names %d columns, but the circuit predicts %d.", chosen.size(), labelNames.size());
        }
        List<Integer> labels = chosen.isEmpty() && table.hasHeader() ? present(source, labelNames) : chosen;
        Layout layout = table.hasHeader() && !inputNames.stream().allMatch(Names::isMadeUp)
                ? byName(source, inputNames, labels)
                : byPosition(source, columns, labelNames, trained, labels);
        return layout.labels.size() == labelNames.size() ? layout : new Layout(layout.inputs, List.of());
    }

    private static List<Integer> present(Source source, List<String> names) {
        return names.stream().map(source::named).filter(column -> column >= 0).toList();
    }

    private static Layout byName(Source source, List<String> inputs, List<Integer> labels) {
        List<String> absent =
                inputs.stream().filter(name -> source.named(name) < 0).toList();
        if (!absent.isEmpty()) {
            throw new BadInputException(
                    "%s: the header on line %d lacks %s, which training had. Add or rename the columns; it has %s.",
                    source.table().file(), source.table().headerLine(), Names.list(absent), Names.list(source.names()));
        }
        return new Layout(present(source, inputs), labels);
    }

    /** Tries the training file's columns with and without its labels and those that it did not use. */
    private static Layout byPosition(
            Source source, List<Column> columns, List<String> labelNames, List<String> trained, List<Integer> chosen) {
        Table table = source.table();
        String last = columns.isEmpty() ? "" : columns.getLast().name();
        if (table.shape().size() == 2
                && Names.isPixel(last)
                && !source.names().getLast().equals(last)) {
            throw new BadInputException(
                    "%s: its images end at %s, but those in training ended at %s. Resize them.",
                    table.file(), source.names().getLast(), last);
        }
        Set<String> inputs = new HashSet<>(columns.stream().map(Column::name).toList());
        List<Integer> all = IntStream.range(0, source.names().size()).boxed().toList();
        List<Layout> fitting = new ArrayList<>();
        for (List<Integer> places : List.of(source.unclaimed(chosen), all)) {
            for (int kept = 0; kept < 4; kept++) {
                boolean keepsLabels = kept % 2 == 0;
                boolean keepsUnused = kept < 2;
                List<String> names = trained.stream()
                        .filter(name ->
                                inputs.contains(name) || (labelNames.contains(name) ? keepsLabels : keepsUnused))
                        .toList();
                if (names.size() == places.size()) {
                    Map<String, Integer> place = new HashMap<>();
                    IntStream.range(0, names.size()).forEach(index -> place.put(names.get(index), places.get(index)));
                    fitting.add(new Layout(
                            columns.stream()
                                    .map(column -> place.getOrDefault(column.name(), -1))
                                    .toList(),
                            chosen.isEmpty()
                                    ? labelNames.stream()
                                            .filter(place::containsKey)
                                            .map(place::get)
                                            .toList()
                                    : chosen));
                }
            }
        }
        Set<Integer> free = new HashSet<>(source.unclaimed(chosen));
        List<Layout> layouts = fitting.stream()
                .filter(layout -> free.containsAll(layout.inputs))
                .distinct()
                .toList();
        List<Layout> sound = layouts.size() < 2
                ? layouts
                : layouts.stream()
                        .filter(layout -> layout.suits(table, columns))
                        .toList();
        if (sound.size() != 1) {
            throw new BadInputException(
                    "%s: its %d columns line up with the %d inputs (%s) in %s way. Give it the columns that training"
                            + " had, or mark the others with --label and --ignore.",
                    table.place(),
                    all.size(),
                    columns.size(),
                    Names.list(columns.stream().map(Column::name).toList()),
                    layouts.isEmpty() ? "no" : "more than one");
        }
        return sound.getFirst();
    }

    /** Whether the first row has no words where numbers belong, and no numbers where only words do. */
    private boolean suits(Table table, List<Column> columns) {
        return IntStream.range(0, inputs.size()).allMatch(input -> {
            String text = table.text(inputs.get(input));
            boolean word = Double.isNaN(table.number(inputs.get(input)));
            return text.isEmpty()
                    || (columns.get(input) instanceof Column.OneHot choice
                            ? word || choice.categories().contains(text)
                            : !word);
        });
    }
}
