package org.gatebeat.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.mozilla.universalchardet.UnicodeBOMInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** The rows of a table whose cells are separated by tabs, semicolons, commas, bars or spaces. */
final class TextTable implements Table {
    /** After tabs. Of two that fit equally the earlier wins, as decimal commas line up as well as semicolons do. */
    private static final char[] OTHER_SEPARATORS = {';', ',', '|'};

    private static final Pattern UNICODE = Pattern.compile("UTF-.*|US-ASCII");
    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final Pattern GROUPED = Pattern.compile("[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}");

    /** The file's bytes, from the start each time. */
    interface Bytes {
        InputStream open() throws IOException;
    }

    private record Text(Path file, Bytes bytes, Charset charset) {
        Lines lines(char separator) throws IOException {
            return new Lines(
                    file,
                    new InputStreamReader(new UnicodeBOMInputStream(bytes.open()), charset.newDecoder()),
                    separator);
        }

        Sample sample(char separator) throws IOException {
            return Sample.read(lines(separator), separator);
        }
    }

    private final Path file;
    private final Lines lines;
    private final List<String> names;
    private final boolean hasHeader;
    private final List<String> notes = new ArrayList<>();
    private final long firstLine;

    /** The mark that may be grouping thousands, as in 1,234, since nothing shows it to be the decimal mark. */
    private final char doubtfulMark;

    private TextTable(Text text, Sample sample, Hints hints) throws IOException {
        file = text.file();
        Sample table = sample.withoutTitles();
        Sample.Line first = table.lines().getFirst();
        firstLine = first.number();
        hasHeader = hints.header().orElseGet(() -> table.hasHeader(file, hints.names()));
        List<String> positions = Names.positions(table.width());
        names = IntStream.range(0, positions.size())
                .mapToObj(column ->
                        hasHeader && !first.cell(column).isEmpty() ? first.cell(column) : positions.get(column))
                .toList();
        if (table.lines().size() < sample.lines().size()) {
            notes.add(file + ": skipped the title above line " + firstLine + ".");
        }
        if (text.charset().equals(WESTERN)) {
            notes.add(file + ": read as " + text.charset() + ". If letters come out wrong, save it as UTF-8.");
        }
        boolean commas = !isDecimalMark(table, '.') && (isDecimalMark(table, ',') || table.separator() == ';');
        doubtfulMark = !commas ? ',' : isDecimalMark(table, ',') ? '.' : ';';
        lines = text.lines(sample.separator());
    }

    static TextTable open(Path file, Bytes bytes, Hints hints) throws IOException {
        Text text = new Text(file, bytes, charsetOf(bytes));
        Sample best = text.sample('\t');
        if (best.lines().stream().flatMap(line -> line.cells().stream()).anyMatch(cell -> cell.indexOf(0) >= 0)) {
            throw Lines.notText(file);
        }
        for (char separator : OTHER_SEPARATORS) {
            best = best.orBetter(text.sample(separator));
        }
        if (hints.spaces() && best.agreement() == 0) {
            best = best.orBetter(text.sample(' '));
        }
        if (best.lines().isEmpty()) {
            try (Lines lines = text.lines(best.separator())) {
                // Meets the fault, if it was one that left the sample empty.
                lines.next();
            }
            throw new BadInputException("%s: it is empty. Export it again.", file);
        }
        return new TextTable(text, best, hints);
    }

    @Override
    public boolean next() {
        while (lines.next()) {
            if (lines.line() < firstLine) {
                continue;
            }
            if (lines.count() < names.size() || !lines.isBlankFrom(names.size())) {
                throw new BadInputException(
                        "%s: it has %d %s, but the table has %d columns. Complete or delete the line, and quote"
                                + " any cell that holds a separator.",
                        place(), lines.count(), lines.count() == 1 ? "cell" : "cells", names.size());
            }
            if (!hasHeader || lines.line() > firstLine) {
                return true;
            }
        }
        return false;
    }

    @Override
    public double number(int column) {
        if (isDoubtful(column)) {
            throw new BadInputException(
                    "%s: in '%s' in '%s', the '%c' may mark decimals or thousands. Save the table without thousands"
                            + " separators, and with one kind of decimal mark.",
                    place(), lines.cell(column), names.get(column), doubtfulMark);
        }
        return lines.number(column);
    }

    @Override
    public String text(int column) {
        return isDoubtful(column) ? lines.cell(column) : Cells.plain(lines.cell(column));
    }

    @Override
    public String place() {
        return lines.place();
    }

    @Override
    public Path file() {
        return file;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public long headerLine() {
        return hasHeader ? firstLine : 0;
    }

    @Override
    public List<String> notes() {
        return List.copyOf(notes);
    }

    @Override
    public void close() {
        lines.close();
    }

    /** The detector is trusted on Unicode alone, since it often takes Western accents for other letters. */
    private static Charset charsetOf(Bytes bytes) throws IOException {
        try (InputStream in = new UpToZeros(bytes.open())) {
            String name = UniversalDetector.detectCharset(in);
            return name != null && UNICODE.matcher(name).matches() ? Charset.forName(name) : WESTERN;
        }
    }

    private boolean isDoubtful(int column) {
        return lines.endsInGroup(column, doubtfulMark)
                && GROUPED.matcher(lines.cell(column)).matches();
    }

    private static boolean isDecimalMark(Sample sample, char mark) {
        return sample.numbers()
                .anyMatch(cell ->
                        cell.indexOf(mark) >= 0 && !GROUPED.matcher(cell).matches());
    }
}
