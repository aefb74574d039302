package org.gatebeat.classify;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.classify.Survey.Encoding;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.table.Names;

/**
 * Labelled rows, encoded as a circuit's input bits. It is immutable, so any thread may read it.
 *
 * <pre>{@code
 * Dataset training = Dataset.read(Path.of("train.csv"), DataOptions.DEFAULT.withLabel("digit"));
 * Dataset test = training.readAlike(Path.of("test.csv"), Optional.empty());
 * }</pre>
 */
public final class Dataset {
    private final Encoding encoding;
    private final DataOptions options;
    private final BitRows bits;
    private final int outputs;
    private final int rows;
    private final int takes;
    private final List<String> notes;

    // For each labelled row. Those with no label keep their slots, since windows see them.
    private final int[] slots;
    private final int[] histories;
    private final int[] takeOfRow;
    private final double[] targets;

    private Dataset(Source source, long count, Encoding encoding, Layout layout, List<String> decisions) {
        this.encoding = encoding;
        options = source.options();
        Path file = source.table().file();
        outputs = encoding.labelNames().size();
        int capacity = Limits.within(file + ": the number of rows", count, 1, Limits.DATA_WORDS / outputs);
        long rowBytes = 3L * Integer.BYTES + Long.BYTES * (outputs + 1L + input().rowBits() / Long.SIZE);
        Limits.requireHeap(file + ": holding its rows", capacity * rowBytes);
        bits = new BitRows(input(), capacity);
        slots = new int[capacity];
        histories = new int[capacity];
        takeOfRow = new int[capacity];
        targets = new double[capacity * outputs];

        Encoder encoder = new Encoder(input().columns(), layout.inputs());
        Labels labels = new Labels(source, layout, labelNames(), classes());
        Map<String, Integer> takeIndex = new HashMap<>();
        int row = 0;
        int runs = 0;
        for (int slot = 0; slot < capacity; slot++) {
            boolean labelled = labels.arePresent();
            runs += source.history() == 0 ? 1 : 0;
            if (labelled || input().window() > 1) {
                bits.put(slot, encoder, source.table());
            }
            if (labelled) {
                slots[row] = slot;
                histories[row] = (int) source.history();
                takeOfRow[row] = takeIndex.computeIfAbsent(source.take(), _ -> takeIndex.size());
                storeLabels(labels, row++);
            }
            if (source.next() != (slot + 1 < capacity)) {
                throw new BadInputException("%s: it changed while it was being read. Try again.", file);
            }
        }
        if (row == 0) {
            throw new BadInputException(
                    "%s: no row has its label, %s. Add the column, or give a file of labels.",
                    file, Names.list(labelNames()));
        }
        rows = row;
        takes = takeIndex.size();
        List<String> said = new ArrayList<>(source.notes());
        said.addAll(decisions);
        if (rows < capacity) {
            said.add(file + ": left out " + (capacity - rows) + " of " + capacity + " rows for having no label.");
        }
        if (runs > takes && rows == capacity && input().window() > 1) {
            said.add(file + ": some takes are in several pieces, and the window starts afresh in each.");
        }
        encoder.warnings().forEach(warning -> said.add(file + ": " + warning));
        notes = List.copyOf(said);
    }

    /** Reads a training file, and fits the encoding to it. */
    public static Dataset read(Path data, DataOptions options) {
        Survey.Result survey = Survey.of(data, options);
        try (Source source = new Source(data, options, List.of())) {
            return new Dataset(source, survey.rows(), survey.encoding(), survey.layout(), survey.notes());
        }
    }

    /** Reads another file with this one's encoding and classes. Columns are matched by name, or else by position. */
    public Dataset readAlike(Path testData, Optional<Path> labelsFile) {
        DataOptions alike = new DataOptions(
                List.of(),
                labelsFile,
                List.of(),
                List.of(),
                options.header(),
                options.task(),
                options.window(),
                encoding.take(),
                options.thresholds());
        List<String> expected = Stream.concat(input().columns().stream().map(Column::name), labelNames().stream())
                .toList();
        long count = 1;
        try (Source source = new Source(testData, alike, expected)) {
            while (source.next()) {
                count++;
            }
        }
        try (Source source = new Source(testData, alike, expected)) {
            Layout layout = Layout.match(source, input().columns(), labelNames(), encoding.trained());
            return new Dataset(source, count, encoding, layout, List.of());
        }
    }

    public InputStage.Columns input() {
        return encoding.input();
    }

    public int rows() {
        return rows;
    }

    /** Writes the row's {@code input().bits()} bits, window included, the first of them lowest in word 0. */
    public void read(int row, long[] words) {
        bits.read(slots[Objects.checkIndex(row, rows)], histories[row], words);
    }

    /** The names of the label columns. */
    public List<String> labelNames() {
        return encoding.labelNames();
    }

    public boolean isRegression() {
        return classes().isEmpty();
    }

    /** Sorted, as numbers if all are numbers. Empty for regression. */
    public List<String> classes() {
        return encoding.classes();
    }

    /** The row's class, as an index into {@link #classes}. */
    public int label(int row) {
        return (int) target(row, 0);
    }

    /** The row's number in one of the label columns. */
    public double target(int row, int output) {
        return targets[Objects.checkIndex(row, rows) * outputs + output];
    }

    /** The row's take, numbered from 0 in order of appearance. */
    public int take(int row) {
        return takeOfRow[Objects.checkIndex(row, rows)];
    }

    public int takes() {
        return takes;
    }

    /** Present if each row is one image, whose pixels all have the same number of bits. */
    public Optional<ImageSize> image() {
        return encoding.image();
    }

    /** Sixteen hexadecimal digits that change with the bits, labels or takes. They guard against accidents only. */
    public String fingerprint() {
        CRC32 one = new CRC32();
        CRC32C other = new CRC32C();
        long[] words = new long[Math.ceilDiv(input().bits(), Long.SIZE)];
        ByteBuffer buffer = ByteBuffer.allocate(Long.BYTES * (words.length + outputs + 1));
        for (int row = 0; row < rows; row++) {
            read(row, words);
            buffer.clear().putInt(input().bits()).putInt(take(row));
            for (long word : words) {
                buffer.putLong(word);
            }
            for (int output = 0; output < outputs; output++) {
                buffer.putDouble(target(row, output));
            }
            one.update(buffer.array());
            other.update(buffer.array());
        }
        return HexFormat.of().toHexDigits(one.getValue() << Integer.SIZE | other.getValue());
    }

    /** What was decided or left out, in sentences for the user. */
    public List<String> notes() {
        return notes;
    }

    private void storeLabels(Labels labels, int row) {
        labels.read(targets, row * outputs);
        if (!isRegression() && targets[row] < 0) {
            throw new BadInputException("%s Correct it, or train with examples of it.", labels.describeUnseen());
        }
    }
}
