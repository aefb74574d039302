package org.gatebeat.classify;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.classify.Survey.Encoding;
import org.gatebeat.job.Job;
import org.jspecify.annotations.Nullable;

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
    private final Rows held;
    private final int outputs;
    private final int rows;
    private volatile float @Nullable [][] numbers;

    private Dataset(Rows held, DataOptions options) {
        this.held = held;
        this.options = options;
        encoding = held.encoding;
        outputs = encoding.labelNames().size();
        rows = held.count();
    }

    /** Reads a training file, or a folder with one subfolder of sounds for each class, and fits the encoding to it. */
    public static Dataset read(Path data, DataOptions options) {
        return read(data, options, Job.seeded(0));
    }

    /** As {@link #read(Path, DataOptions)}. Sounds are read on the job's threads, and report their progress. */
    public static Dataset read(Path data, DataOptions options, Job job) {
        return new Dataset(
                ClipFolder.holdsSounds(data)
                        ? ClipRows.fit(ClipFolder.of(data, options).labelled(), options, job)
                        : TableRows.fit(data, options),
                options);
    }

    /** Reads other data with this encoding and these classes. Columns are matched by name, or else by position. */
    public Dataset readAlike(Path testData, Optional<Path> labelsFile) {
        return readAlike(testData, labelsFile, Job.seeded(0));
    }

    public Dataset readAlike(Path testData, Optional<Path> labelsFile, Job job) {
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
        return new Dataset(
                ClipFolder.suits(testData, input())
                        ? ClipRows.alike(ClipFolder.of(testData, alike).labelled(), encoding, job)
                        : TableRows.alike(testData, alike, encoding),
                alike);
    }

    public InputStage.Columns input() {
        return encoding.input();
    }

    public int rows() {
        return rows;
    }

    /** Writes the row's {@code input().bits()} bits, window included, the first of them lowest in word 0. */
    public void read(int row, long[] words) {
        read(row, 0, words);
    }

    /** How many forms each row has. The first is the row itself, and the rest are variations of a clip. */
    int variants() {
        return held.variants;
    }

    void read(int row, int variant, long[] words) {
        held.bits.read(held.slots[Objects.checkIndex(row, rows)] + variant, held.histories[row], words);
    }

    /** Writes the numbers of the row's window as a front reads them. The first call may read the file again. */
    void readNumbers(int row, int variant, float[] target) {
        float[][] all = numbers;
        all = all == null ? loadNumbers() : all;
        for (int age = 0; age < input().window(); age++) {
            float[] values = all[held.slots[row] + variant - Math.min(age, held.histories[row])];
            System.arraycopy(values, 0, target, age * values.length, values.length);
        }
    }

    private synchronized float[][] loadNumbers() {
        float[][] all = Objects.requireNonNullElseGet(numbers, held.numbers);
        numbers = all;
        return all;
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
        return held.targets[Objects.checkIndex(row, rows) * outputs + output];
    }

    /** The row's take, numbered from 0 in order of appearance. */
    int take(int row) {
        return held.takeOfRow[Objects.checkIndex(row, rows)];
    }

    int takes() {
        return held.takes();
    }

    /** Present if each row is one image, whose pixels all have the same number of bits. */
    Optional<ImageSize> image() {
        return encoding.image();
    }

    /** Sixteen hexadecimal digits that change with the bits, labels or takes. They guard against accidents only. */
    String fingerprint() {
        CRC32 one = new CRC32();
        CRC32C other = new CRC32C();
        int bits = input().bits();
        long[] words = new long[Math.ceilDiv(bits, Long.SIZE)];
        ByteBuffer buffer = ByteBuffer.allocate(Long.BYTES * (words.length + outputs + 1));
        for (int row = 0; row < rows; row++) {
            read(row, words);
            buffer.clear().putInt(bits).putInt(take(row));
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
        return List.copyOf(held.notes);
    }
}
