package org.gatebeat.classify;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.classify.DataOptions.Task;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.table.Names;
import org.gatebeat.table.Table;

/** The first pass over a training file, which decides how it is encoded. */
final class Survey {
    private static final int THRESHOLDS = 16;

    /** Numbers kept for finding quantiles: in all, and at least for each column. */
    private static final int SAMPLED = 1 << 22;

    private static final int SAMPLED_EACH = 1 << 12;

    /**
     * All that training's file decides.
     *
     * @param classes empty for regression
     * @param trained the names of all its columns
     * @param take the name of the column of takes
     */
    record Encoding(
            InputStage.Columns input,
            List<String> labelNames,
            List<String> classes,
            List<String> trained,
            Optional<String> take,
            Optional<ImageSize> image) {}

    record Result(Encoding encoding, Layout layout, long rows, List<String> notes) {}

    private final Source source;
    private final DataOptions options;
    private final Table table;
    private final boolean images;
    private final List<String> notes = new ArrayList<>();
    private double darkest = Double.POSITIVE_INFINITY;
    private double brightest = Double.NEGATIVE_INFINITY;

    private Survey(Source source) {
        this.source = source;
        options = source.options();
        table = source.table();
        images = table.shape().size() == 2;
    }

    static Result of(Path data, DataOptions options) {
        try (Source source = new Source(data, options, List.of())) {
            return new Survey(source).run();
        }
    }

    private Result run() {
        if (images
                && (options.labels().isEmpty()
                        || source.unclaimed(List.of()).size() < source.names().size())) {
            throw new BadInputException(
                    "%s: it holds images, which need --labels FILE and have no columns to choose.", table.file());
        }
        List<Integer> inTable = options.labels().isPresent() ? List.of() : chooseLabels();
        int[] labelColumns = source.labelColumns(inTable).stream()
                .mapToInt(Integer::intValue)
                .toArray();
        boolean classify = options.task().equals(Optional.of(Task.CLASSIFY));
        Limits.within(
                source.labels().file() + ": the number of labels on a row",
                labelColumns.length,
                1,
                classify ? 1 : Limits.CATEGORIES);
        List<Profile> labels = IntStream.of(labelColumns)
                .mapToObj(column -> new Profile(labelName(column, labelColumns.length), column, classify, 1))
                .toList();
        List<Integer> candidates = source.unclaimed(inTable);
        List<Profile> inputs = images ? List.of() : profiles(candidates);
        long labelled = 0;
        do {
            if (Labels.arePresent(source.labels(), labelColumns)) {
                labelled++;
                labels.forEach(label -> label.add(source.labels()));
                inputs.forEach(input -> input.add(table));
                if (images) {
                    measurePixels();
                }
            }
        } while (source.next());
        List<String> labelNames = labels.stream().map(Profile::name).toList();
        if (labelled == 0) {
            throw new BadInputException(
                    "%s: no row has a value in %s. Fill them in, or choose another --label.",
                    source.labels().file(), Names.list(labelNames));
        }
        List<String> classes = classes(labels);
        List<Integer> used = images ? candidates : new ArrayList<>();
        List<Column> columns = images ? pixels() : columns(inputs, used);
        Optional<ImageSize> image = images && options.window() == 1
                ? Optional.of(new ImageSize(table.shape().get(1), table.shape().get(0)))
                : Optional.empty();
        InputStage.Columns input = new InputStage.Columns(columns, options.window());
        Encoding encoding = new Encoding(input, labelNames, classes, source.names(), source.takeName(), image);
        return new Result(encoding, new Layout(used, inTable), source.rowsBefore(), notes);
    }

    private List<Integer> chooseLabels() {
        if (!options.label().isEmpty()) {
            return source.find(options.label());
        }
        List<Integer> free = source.unclaimed(List.of());
        if (free.size() < 2) {
            throw new BadInputException(
                    "%s: it needs a column of inputs and one of labels, or --labels FILE. Cells are separated by"
                            + " commas, semicolons, tabs or spaces.",
                    table.file());
        }
        int column = Names.LABELS.stream()
                .map(source::named)
                .filter(free::contains)
                .findFirst()
                .orElse(free.getLast());
        notes.add("Took '" + source.names().get(column) + "' as the label; --label chooses another.");
        return List.of(column);
    }

    private String labelName(int column, int count) {
        return options.labels().isEmpty() || source.labels().hasHeader()
                ? source.labels().names().get(column)
                : count == 1 ? "label" : "label " + (column + 1);
    }

    private List<Profile> profiles(List<Integer> columns) {
        List<Integer> categorical = source.find(options.categorical());
        int sampleSize = Math.max(SAMPLED_EACH, SAMPLED / Math.max(1, columns.size()));
        Limits.requireHeap(
                table.file() + ": reading so many columns", (long) columns.size() * SAMPLED_EACH * Double.BYTES);
        return columns.stream()
                .map(column ->
                        new Profile(source.names().get(column), column, categorical.contains(column), sampleSize))
                .toList();
    }

    private List<String> classes(List<Profile> labels) {
        Profile label = labels.getFirst();
        String names = Names.list(labels.stream().map(Profile::name).toList());
        boolean regress = labels.size() > 1 || options.task().equals(Optional.of(Task.REGRESS));
        if (regress || !(label.isText("--task classify") || label.holdsCodes(images))) {
            notes.add("Learning " + names + " as numbers" + (regress ? "." : "; --task classify makes them classes."));
            return List.of();
        }
        String cure = "Choose the column to learn with --label.";
        List<String> classes = label.categories(cure, notes);
        if (classes.size() < 2 || (label.isUnique() && options.task().isEmpty())) {
            throw new BadInputException(
                    "%s: %s is %s on every row, so there are no classes to learn. %s",
                    source.labels().file(), names, classes.size() < 2 ? "the same" : "different", cure);
        }
        notes.add("Learning " + names + " as " + classes.size() + " classes"
                + (label.isText(cure) ? "." : "; --task regress makes them numbers."));
        return classes;
    }

    /** The columns worth learning from. Their places are added to {@code used}. */
    private List<Column> columns(List<Profile> profiles, List<Integer> used) {
        List<Column> columns = new ArrayList<>();
        Map<String, List<String>> dropped = new TreeMap<>();
        for (Profile profile : profiles) {
            Optional<String> flaw = profile.flaw(table.hasHeader() && Names.isMadeUp(profile.name()));
            if (flaw.isPresent()) {
                dropped.computeIfAbsent(flaw.get(), _ -> new ArrayList<>()).add(profile.name());
            } else {
                columns.add(profile.toColumn(options.thresholds().orElse(THRESHOLDS), notes));
                // Finding it by name refuses a name that two columns share.
                used.add(source.named(profile.name()));
            }
        }
        dropped.forEach((flaw, names) -> notes.add("Left out columns " + flaw + ": " + Names.list(names) + "."));
        if (columns.isEmpty()) {
            throw new BadInputException(
                    "%s: no column is left to learn from. %s", table.file(), String.join(" ", notes));
        }
        List<String> categorical = columns.stream()
                .filter(Column.OneHot.class::isInstance)
                .map(Column::name)
                .toList();
        if (!categorical.isEmpty()) {
            notes.add("Read as categories: " + Names.list(categorical) + ".");
        }
        return columns;
    }

    private void measurePixels() {
        if (table.unsignedBytes() != null && brightest - darkest == 0xFF) {
            return;
        }
        List<String> names = source.names();
        for (int pixel = 0; pixel < names.size(); pixel++) {
            double value = table.requireNumber(pixel, names.get(pixel));
            darkest = value < darkest ? value : darkest;
            brightest = value > brightest ? value : brightest;
        }
    }

    /** Every pixel gets the same thresholds, so that moving the bits moves the picture. */
    private List<Column> pixels() {
        if (!(darkest < brightest)) {
            throw new BadInputException("%s: every pixel has the same value. Export the images again.", table.file());
        }
        int count = options.thresholds().orElse(1);
        List<Double> thresholds = List.copyOf(IntStream.rangeClosed(1, count)
                .mapToObj(step -> darkest + (brightest - darkest) * step / (count == 1 ? 4 : count + 1))
                .toList());
        return source.names().stream()
                .<Column>map(name -> new Column.Thermometer(name, thresholds, darkest, brightest, darkest, false))
                .toList();
    }
}
