package org.gatebeat.lofi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gatebeat.music.Score;

/**
 * What drummers were heard to play. A pattern has a bit for each sixteenth of a bar, the first lowest, and is listed
 * once for each piece that has it.
 *
 * @param kicks of the bass drum, in bars with a backbeat
 * @param fills of the snare and toms, in the second half of bars that are busy there
 */
record Grooves(List<Integer> kicks, List<Integer> fills) {
    static final Grooves NONE = new Grooves(List.of(), List.of());
    static final int STEPS = 16;

    private static final int DOWNBEAT = 1;
    private static final int LAST_EIGHTH = 1 << 14 | 1 << 15;
    private static final int BACKBEAT = 1 << 4 | 1 << 12;
    private static final int SECOND_HALF = 0xFF00;
    private static final int BOOM_BAP = 1 | 1 << 7 | 1 << 10;
    private static final int PLAIN_FILL = 1 << 10 | 1 << 12 | 1 << 14 | 1 << 15;
    private static final int GHOST_VELOCITY = 40;
    private static final int MOST_STROKES = 5;
    private static final int MOST_PATTERNS = 2000;

    Grooves {
        kicks = kicks.stream().limit(MOST_PATTERNS).toList();
        fills = fills.stream().limit(MOST_PATTERNS).toList();
    }

    static Grooves of(Score score) {
        Map<Long, Integer> kicks = new HashMap<>();
        Map<Long, Integer> snares = new TreeMap<>();
        score.drumNotes()
                .filter(note -> score.beatsPerBar() == 4 && note.velocity() > GHOST_VELOCITY)
                .forEach(note -> {
                    long step = Math.round(4 * note.start());
                    Drum drum = Drum.of(note.pitch());
                    if (drum == Drum.KICK || drum.isBeaten()) {
                        (drum == Drum.KICK ? kicks : snares)
                                .merge(step / STEPS, 1 << (int) (step % STEPS), (a, b) -> a | b);
                    }
                });
        return new Grooves(
                snares.entrySet().stream()
                        .filter(bar -> (bar.getValue() & BACKBEAT) == BACKBEAT)
                        .map(bar -> kicks.getOrDefault(bar.getKey(), 0) & ~BACKBEAT)
                        .filter(kick -> (kick & DOWNBEAT) != 0 && hasStrokes(kick, 2))
                        .distinct()
                        .toList(),
                snares.values().stream()
                        .map(bar -> bar & SECOND_HALF)
                        .filter(fill -> (fill & LAST_EIGHTH) != 0 && hasStrokes(fill, 3))
                        .distinct()
                        .toList());
    }

    static Grooves all(List<Grooves> pieces) {
        return new Grooves(
                pieces.stream().flatMap(piece -> piece.kicks.stream()).toList(),
                pieces.stream().flatMap(piece -> piece.fills.stream()).toList());
    }

    /** From a model's metadata. */
    static Grooves read(Map<String, String> metadata) {
        return new Grooves(patterns(metadata.getOrDefault("kicks", "")), patterns(metadata.getOrDefault("fills", "")));
    }

    Map<String, String> metadata() {
        return Map.of("kicks", text(kicks), "fills", text(fills));
    }

    boolean isEmpty() {
        return kicks.isEmpty() && fills.isEmpty();
    }

    Grooves orElse(Grooves other) {
        return new Grooves(kicks.isEmpty() ? other.kicks : kicks, fills.isEmpty() ? other.fills : fills);
    }

    /** A bar of the bass drum, with at most so many strokes if any has so few. */
    int kick(int mostStrokes, SplittableRandom random) {
        List<Integer> calm = new ArrayList<>(kicks);
        calm.removeIf(kick -> Integer.bitCount(kick) > mostStrokes);
        return Chance.pick(!calm.isEmpty() ? calm : kicks.isEmpty() ? List.of(BOOM_BAP) : kicks, random);
    }

    /** A second bar to go with {@code first}: one that differs in a stroke or two. */
    int answer(int first, SplittableRandom random) {
        List<Integer> near = Stream.concat(kicks.stream(), Stream.of(first ^ 1 << 14))
                .filter(kick -> kick != first && Integer.bitCount(kick ^ first) <= 2)
                .toList();
        return Chance.pick(near, random);
    }

    int fill(SplittableRandom random) {
        return fills.isEmpty() ? PLAIN_FILL : Chance.pick(fills, random);
    }

    private static boolean hasStrokes(int pattern, int fewest) {
        return Integer.bitCount(pattern) >= fewest && Integer.bitCount(pattern) <= MOST_STROKES;
    }

    private static String text(List<Integer> patterns) {
        return patterns.stream().map(Integer::toHexString).collect(Collectors.joining(" "));
    }

    private static List<Integer> patterns(String text) {
        return Arrays.stream(text.split(" "))
                .filter(word -> word.matches("[0-9a-f]{1,4}"))
                .map(word -> Integer.parseInt(word, 16))
                .toList();
    }
}
