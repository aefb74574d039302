package org.gatebeat.table;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;

/** The first lines of a text under one separator, from which the table's layout is told. */
record Sample(char separator, List<Line> lines) {
    private static final int LINES = 200;
    private static final int CHARACTERS = 1 << 18;

    /** Below this many rows, words that do not recur are no sign of a header. */
    private static final int TELLING_ROWS = 4;

    record Line(long number, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }
    }

    static Sample read(Lines source, char separator) {
        List<Line> lines = new ArrayList<>();
        try (source) {
            for (int size = 0; lines.size() < LINES && (size < CHARACTERS || lines.size() <= TELLING_ROWS); ) {
                if (!source.next()) {
                    break;
                }
                size += source.characters() + source.count();
                lines.add(new Line(source.line(), source.cells()));
            }
        } catch (BadInputException fault) {
            // Quotes make no sense under the wrong separator. Under the right one, reading the rows meets this again.
            if (!Lines.isOfQuoting(fault)) {
                throw fault;
            }
        }
        return new Sample(separator, lines);
    }

    /** How many lines have the usual number of cells; 0 if this separator splits too few of them. */
    long agreement() {
        long agreeing = usual().getValue();
        return 3 * agreeing < lines.size() ? 0 : agreeing;
    }

    /** The other sample if more of its lines agree, or else this one. */
    Sample orBetter(Sample other) {
        return other.agreement() > agreement() ? other : this;
    }

    /** The usual number of cells, less those that trailing separators add. */
    int width() {
        int width = agreement() == 0 ? 1 : usual().getKey();
        while (width > 1 && column(width - 1).allMatch(String::isEmpty)) {
            width--;
        }
        return width;
    }

    /** The lines from the header or first row on. */
    Sample withoutTitles() {
        int width = width();
        int first = 0;
        while (first < lines.size() - 1 && from(first).startsWithTitle(width)) {
            first++;
        }
        return from(first);
    }

    boolean hasHeader(Path file, List<String> expected) {
        Line first = lines.getFirst();
        Sample body = from(1);
        Set<String> known = Stream.concat(expected.stream(), Names.LABELS.stream())
                .map(Cells::loose)
                .collect(Collectors.toSet());
        int likeNames = 0;
        int likeData = 0;
        int counting = 0;
        for (int column = 0; column < first.cells().size(); column++) {
            String cell = first.cell(column);
            counting += cell.equals(Integer.toString(counting)) ? 1 : 0;
            if (!Cells.isWord(cell)) {
                likeData += Double.isNaN(Cells.number(cell)) ? 0 : 1;
            } else if (body.column(column).anyMatch(cell::equals)) {
                likeData++;
            } else if (known.contains(Cells.loose(cell))) {
                return true;
            } else if (body.holdsNumbers(column)) {
                likeNames++;
            }
        }
        // pandas names columns 0, 1, 2 and so on.
        boolean numbered = counting > 3 && counting == likeData;
        boolean unclear = likeNames == 0 && likeData == 0 && body.lines.size() < TELLING_ROWS;
        if (lines.size() > 1 && (numbered || unclear || (likeNames > 0 && 2 * likeData > likeNames))) {
            throw new BadInputException(
                    "%s, line %d: %s could be names or data. Say which with --header or --no-header.",
                    file, first.number(), Names.list(first.cells()));
        }
        return likeNames > 0 || likeData == 0;
    }

    /** Every cell that is a number. */
    Stream<String> numbers() {
        return lines.stream().flatMap(line -> line.cells().stream()).filter(cell -> !Double.isNaN(Cells.number(cell)));
    }

    /** A title starts with words that no row starts with, and is short, or of another width and set apart. */
    private boolean startsWithTitle(int width) {
        List<String> cells = lines.getFirst().cells();
        String opening = cells.getFirst();
        if (width == 1 || !Cells.isWord(opening) || from(1).column(0).anyMatch(opening::equals)) {
            return false;
        }
        int filled = IntStream.range(0, cells.size())
                .map(cell -> cells.get(cell).isEmpty() ? 0 : cell + 1)
                .max()
                .orElse(0);
        Line next = lines.get(1);
        boolean aboveNames = next.cells().size() >= width
                && next.cells().stream().limit(width).allMatch(Cells::isWord)
                && IntStream.range(0, width).anyMatch(from(2)::holdsNumbers);
        boolean apart = next.number() > lines.getFirst().number() + 1 || opening.startsWith("#");
        return filled == 1 || (filled == 2 && width > 3) || aboveNames || (apart && filled != width);
    }

    private boolean holdsNumbers(int column) {
        long numbers =
                column(column).filter(cell -> !Double.isNaN(Cells.number(cell))).count();
        return numbers > 0 && numbers >= column(column).filter(Cells::isWord).count();
    }

    /** The commonest number of cells above one, and how many lines have it. */
    private Map.Entry<Integer, Long> usual() {
        return lines.stream()
                .filter(line -> line.cells().size() > 1)
                .collect(Collectors.groupingBy(line -> line.cells().size(), Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Comparator.comparing(Map.Entry::getKey)))
                .orElse(Map.entry(1, 0L));
    }

    private Stream<String> column(int column) {
        return lines.stream().map(line -> line.cell(column));
    }

    private Sample from(int first) {
        return new Sample(separator, lines.subList(first, lines.size()));
    }
}
