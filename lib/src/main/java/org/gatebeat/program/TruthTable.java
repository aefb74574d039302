package org.gatebeat.program;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/** What each output must be for each row of inputs. Input {@code i} is bit {@code i} of the row's number. */
public final class TruthTable {
    private static final Map<String, Function<TableText, TruthTable>> READERS =
            Map.of("pla", PlaReader::read, "plu", PluReader::read, "truth", TruthReader::read);

    private final int inputs;

    /** For each output, a bit for each row where it must be high, and where it must be low. */
    private final long[][] high;

    private final long[][] low;

    /** A table that cares about nothing yet. */
    TruthTable(int inputs, int outputs) {
        this.inputs = Limits.within("The number of inputs", inputs, 1, Limits.TRUTH_TABLE_INPUTS);
        Limits.within("The number of outputs", outputs, 1, Limits.TRUTH_TABLE_OUTPUTS);
        Limits.requireHeap("The table", 4L * Long.BYTES * outputs * words());
        high = new long[outputs][words()];
        low = new long[outputs][words()];
    }

    /** The table whose output is 1, 0, or for anything else a don't-care, as {@code value(row, output)} says. */
    public static TruthTable of(int inputs, int outputs, IntBinaryOperator value) {
        TruthTable table = new TruthTable(inputs, outputs);
        for (int output = 0; output < outputs; output++) {
            for (int row = 0; row < table.rows(); row++) {
                int bit = value.applyAsInt(row, output);
                if (bit == 0 || bit == 1) {
                    table.require(row, output, bit == 1);
                }
            }
        }
        return table;
    }

    /** Whether the file is named as a truth table: .pla, .plu or .truth. */
    public static boolean recognises(Path file) {
        return READERS.containsKey(SafeFiles.extension(file));
    }

    /** Reads the format that the name says. A fault is refused with its line. */
    public static TruthTable read(Path file) {
        Function<TableText, TruthTable> reader = READERS.get(SafeFiles.extension(file));
        if (reader == null) {
            throw new BadInputException("%s: a truth table's name must end in .pla, .plu or .truth.", file);
        }
        TableText text = new TableText(SafeFiles.read(file, Limits.TRUTH_TABLE_FILE_BYTES));
        try {
            return reader.apply(text);
        } catch (BadInputException fault) {
            throw fault.in(String.format(Locale.ROOT, "%s: line %d", file, text.lineNumber()));
        }
    }

    public int inputs() {
        return inputs;
    }

    public int outputs() {
        return high.length;
    }

    public int rows() {
        return 1 << inputs;
    }

    /** Whether the table forbids {@code value} for an output in a row. */
    public boolean forbids(int row, int output, boolean value) {
        return (wanted(output, !value)[row / Long.SIZE] >> row & 1) != 0;
    }

    /** The output bits that are not don't-cares. */
    public long specifiedBits() {
        return Stream.concat(Stream.of(high), Stream.of(low))
                .flatMapToLong(Arrays::stream)
                .map(Long::bitCount)
                .sum();
    }

    int words() {
        return Math.ceilDiv(rows(), Long.SIZE);
    }

    /** The rows where an output must have {@code value}. Only readers write to it. */
    long[] wanted(int output, boolean value) {
        return value ? high[output] : low[output];
    }

    void require(int row, int output, boolean value) {
        wanted(output, value)[row / Long.SIZE] |= 1L << row;
    }

    BadInputException contradiction(int row, int output, String cure) {
        StringBuilder bits =
                new StringBuilder(Integer.toBinaryString(row | rows()).substring(1)).reverse();
        return new BadInputException(
                "it contradicts an earlier row: for the inputs %s, output %d would be both 0 and 1. %s",
                bits, output + 1, cure);
    }
}
