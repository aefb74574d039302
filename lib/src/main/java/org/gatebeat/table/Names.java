package org.gatebeat.table;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.job.Limits;

/** Names for columns that have none. Each carries enough to find its column in another file. */
public final class Names {
    /** Names that plainly mark a column of labels, the plainest first. */
    public static final List<String> LABELS = List.of("label", "class", "target");

    private static final Pattern POSITION = Pattern.compile("column [0-9]+ of ([0-9]{1,7})");
    private static final Pattern PIXEL = Pattern.compile("pixel [0-9]+,[0-9]+");
    private static final int LISTED = 8;

    private Names() {}

    /** "column 1 of 8" and so on. */
    public static List<String> positions(int width) {
        return IntStream.rangeClosed(1, width)
                .mapToObj(place -> "column " + place + " of " + width)
                .toList();
    }

    /** All the names of the headerless table that {@code name} came from, if it came from one. */
    public static Optional<List<String>> siblings(String name) {
        Matcher position = POSITION.matcher(name);
        int width = position.matches() ? Integer.parseInt(position.group(1)) : 0;
        return width > 0 && width <= Limits.COLUMNS ? Optional.of(positions(width)) : Optional.empty();
    }

    /** Whether the name is that of a place in an image. */
    public static boolean isPixel(String name) {
        return PIXEL.matcher(name).matches();
    }

    /** Whether the name came from here and not from a header. */
    public static boolean isMadeUp(String name) {
        return isPixel(name) || POSITION.matcher(name).matches();
    }

    /** The first few names in quotes, for a message. */
    public static String list(List<String> names) {
        return names.stream()
                        .limit(LISTED)
                        .map(name -> "'" + Cells.brief(name) + "'")
                        .collect(Collectors.joining(", "))
                + (names.size() > LISTED ? " and " + (names.size() - LISTED) + " more" : "");
    }

    /** "pixel 1,1", "pixel 1,2" and so on: the row, then the place in it. */
    static List<String> pixels(int height, int width) {
        return IntStream.range(0, height * width)
                .mapToObj(pixel -> "pixel " + (pixel / width + 1) + "," + (pixel % width + 1))
                .toList();
    }
}
