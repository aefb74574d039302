package org.gatebeat.table;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CloseableIterator;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/** The lines that are not blank, as FastCSV splits them. Cells share one buffer, so a number costs no object. */
final class Lines extends AbstractBaseCsvCallbackHandler<Boolean> implements AutoCloseable {
    private final Path file;
    private final boolean spaced;
    private final CloseableIterator<Boolean> records;
    private char[] text = new char[256];
    private int[] starts = new int[16];
    private int count;

    Lines(Path file, Reader reader, char separator) {
        this.file = file;
        spaced = separator == ' ';
        records = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .maxBufferSize(Limits.ROW_CHARACTERS)
                .build(this, reader)
                .iterator();
    }

    boolean next() {
        try {
            while (records.hasNext()) {
                if (records.next()) {
                    return true;
                }
            }
            return false;
        } catch (UncheckedIOException failure) {
            throw failure.getCause() instanceof CharacterCodingException
                    ? notText(file)
                    : BadInputException.reading(file, Objects.requireNonNull(failure.getCause()));
        } catch (CsvParseException failure) {
            throw failure.getCause() instanceof BadInputException fault
                    ? fault
                    : explain(failure).causedBy(failure);
        }
    }

    /** Whether another separator might have avoided the fault. */
    static boolean isOfQuoting(BadInputException fault) {
        return fault.getCause() instanceof CsvParseException;
    }

    static BadInputException notText(Path file) {
        return new BadInputException(
                "%s: it is not a table in Unicode or Windows-1252 text, a NumPy array or an IDX file. Save it as CSV in"
                        + " UTF-8.",
                file);
    }

    long line() {
        return getStartingLineNumber();
    }

    String place() {
        return file + ", line " + line();
    }

    int count() {
        return count;
    }

    int characters() {
        return starts[count];
    }

    boolean isBlankFrom(int cell) {
        return starts[cell] == starts[count];
    }

    String cell(int cell) {
        return new String(text, starts[cell], starts[cell + 1] - starts[cell]);
    }

    List<String> cells() {
        return IntStream.range(0, count).mapToObj(this::cell).toList();
    }

    double number(int cell) {
        return Cells.number(text, starts[cell], starts[cell + 1]);
    }

    /** Whether {@code mark} comes just before the cell's last three characters. */
    boolean endsInGroup(int cell, char mark) {
        int at = starts[cell + 1] - 4;
        return at > starts[cell] && text[at] == mark;
    }

    @Override
    public void close() {
        try {
            records.close();
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
    }

    @Override
    protected void handleBegin(long line) {
        count = 0;
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
        int from = offset;
        int to = offset + length;
        while (from < to && isSpace(buffer[from])) {
            from++;
        }
        while (from < to && isSpace(buffer[to - 1])) {
            to--;
        }
        if (spaced && from == to && !quoted) {
            return;
        }
        int end = starts[count] + to - from;
        if (end > text.length) {
            text = Arrays.copyOf(text, grown("characters", end, Limits.ROW_CHARACTERS));
        }
        if (count + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 1 + grown("cells", count + 1, Limits.COLUMNS));
        }
        System.arraycopy(buffer, from, text, starts[count], to - from);
        starts[++count] = end;
    }

    @Override
    protected Boolean buildRecord() {
        return !isBlankFrom(0);
    }

    private int grown(String what, int needed, int limit) {
        if (needed > limit) {
            throw new BadInputException(
                    "%s: the row has more than %,d %s. Check its line end, or leave out some columns.",
                    place(), limit, what);
        }
        return Math.min(limit, 2 * needed);
    }

    /** FastCSV tells its faults apart only in words. */
    private BadInputException explain(CsvParseException failure) {
        return String.valueOf(failure.getMessage()).contains("maximum buffer size")
                ? new BadInputException(
                        "%s: a cell is longer than %,d characters. Shorten it, or close its quotes.",
                        place(), Limits.ROW_CHARACTERS)
                : new BadInputException(
                        "%s: a quoted cell is not closed, or has text after its closing quote. Double any quote inside"
                                + " a cell.",
                        place());
    }

    private static boolean isSpace(char character) {
        return character <= ' ' ? character != 0 : character > '~' && Character.isSpaceChar(character);
    }
}
