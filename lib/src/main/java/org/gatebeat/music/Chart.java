package org.gatebeat.music;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/**
 * The chords of a piece, and its key. docs/lofi.md specifies the text.
 *
 * <pre>{@code
 * Chart chart = Chart.parse("| Dm7 G7 | Cmaj7 |").getFirst();
 * }</pre>
 */
public record Chart(String title, Key key, List<Change> changes) {
    private static final int BARS_A_LINE = 4;

    /** The places in a bar at which a written chord can start. */
    private static final int SLOTS = 48;

    public Chart {
        changes = Change.joined(requireSome(changes));
    }

    /** An untitled chart, in the key that its chords suggest. */
    public static Chart of(List<Change> changes) {
        return new Chart("", KeyFinder.of(requireSome(changes)), changes);
    }

    /** Finds the chords of a score, and their key. Drums alone, or a melody alone, have none. */
    public static Optional<Chart> of(Score score) {
        return Optional.of(ChordFinder.changes(score))
                .filter(changes -> !changes.isEmpty())
                .map(Chart::of);
    }

    /** The charts in a text, of which there must be one. */
    public static List<Chart> parse(String text) {
        return ChartReader.charts(text);
    }

    /** The charts in a text file. */
    public static List<Chart> read(Path file) {
        byte[] text = SafeFiles.read(file, Limits.MUSIC_FILE_BYTES);
        return BadInputException.naming(file, () -> parse(new String(text, StandardCharsets.UTF_8)));
    }

    /** The chords of a MIDI file, or the first chart in a text file. */
    public static Chart open(Path file) {
        if (!MidiFile.recognises(file)) {
            return read(file).getFirst();
        }
        return BadInputException.naming(file, () -> of(MidiFile.read(file)))
                .orElseThrow(() -> new BadInputException("%s: it has no chords. Give a file with harmony.", file));
    }

    public double bars() {
        return Change.bars(changes);
    }

    /** Its bars as text that {@link #parse} reads, four to a line. */
    public List<String> lines() {
        List<String> slots = new ArrayList<>();
        double end = 0;
        for (Change change : changes) {
            end += change.bars();
            String name = change.chord().name(key);
            for (int first = slots.size(); slots.size() < Math.round(end * SLOTS); ) {
                slots.add(slots.size() == first || slots.size() % SLOTS == 0 ? name : ".");
            }
        }
        List<String> bars = new ArrayList<>();
        for (int from = 0; from < slots.size(); from += SLOTS) {
            bars.add(bar(slots.subList(from, Math.min(slots.size(), from + SLOTS))));
        }
        return bars.stream()
                .gather(Gatherers.windowFixed(BARS_A_LINE))
                .map(line -> line.stream().collect(Collectors.joining(" | ", "| ", " |")))
                .toList();
    }

    private static List<Change> requireSome(List<Change> changes) {
        if (changes.isEmpty()) {
            throw new BadInputException("A chart has no chords, but must have one.");
        }
        return changes;
    }

    /** In the fewest equal parts that place every chord. Three would be read as a half and two quarters. */
    private static String bar(List<String> slots) {
        int stride = SLOTS;
        while (SLOTS % stride != 0 || SLOTS / stride == 3 || !changesOnlyEvery(stride, slots)) {
            stride--;
        }
        return slots.stream()
                .gather(Gatherers.windowFixed(stride))
                .map(List::getFirst)
                .collect(Collectors.joining(" "));
    }

    private static boolean changesOnlyEvery(int stride, List<String> slots) {
        return IntStream.range(0, slots.size())
                .allMatch(slot -> slot % stride == 0 || slots.get(slot).equals("."));
    }
}
