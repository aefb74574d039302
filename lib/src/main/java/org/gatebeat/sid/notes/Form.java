package org.gatebeat.sid.notes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Gives a new tune its order list, and has each pattern in it played when it first comes up. A letter names a theme of
 * four bars. A mark after it names a variation: {@code '} has another ending, {@code *} another lead, and {@code -} no
 * lead.
 */
final class Form {
    private static final List<String> ORDERS = List.of(
            "A- A A' B B' A A' B B' C C' A* A' B B'",
            "A- A A' A* A' B B' A A' C- C C' B B' A A'",
            "A- A A B B' A* A' B B' C C C* C' A A'",
            "A- A A' B B A A' C C' B B' B* B' A A'");

    /** A long tune goes round its order list with this many sets of themes, so that it still fits in 50 KB. */
    private static final int MOVEMENTS = 2;

    private static final int THEMES = 3;

    /** A tune of fewer patterns has no time for an introduction. */
    private static final int SHORTEST_WITH_INTRO = 5;

    private final Improviser improviser;
    private final Style style;
    private final Map<String, int[]> patterns = new HashMap<>();

    Form(Improviser improviser, Style style) {
        this.improviser = improviser;
        this.style = style;
    }

    /** The names of so many patterns. */
    static List<String> order(int length, SplittableRandom random) {
        List<String> round = List.of(ORDERS.get(random.nextInt(ORDERS.size())).split(" "));
        List<String> order = new ArrayList<>();
        for (int place = length < SHORTEST_WITH_INTRO ? 1 : 0; order.size() < length; place++) {
            String name = round.get(place % round.size());
            order.add((char) (name.charAt(0) + place / round.size() % MOVEMENTS * THEMES) + name.substring(1));
        }
        return order;
    }

    /** The cells of these patterns, one after another. */
    int[] play(List<String> order) {
        return order.stream().map(this::pattern).flatMapToInt(Arrays::stream).toArray();
    }

    private int[] pattern(String name) {
        int[] known = patterns.get(name);
        Texture texture =
                style.textures().get((name.charAt(0) - 'A') % style.textures().size());
        if (known != null) {
            improviser.hear(known, texture);
            return known;
        }
        int[] theme = name.length() == 1 ? new int[style.patternSize()] : theme(name.substring(0, 1));
        int bar = style.barSize();
        int[] made = switch (name.substring(1)) {
            case "'" ->
                improviser.complete(
                        with(theme, Improviser.OPEN, place -> place >= (isLead(place) ? 2 : 3) * bar), texture, false);
            case "*" -> improviser.complete(with(theme, Improviser.OPEN, Form::isLead), texture, true);
            case "-" -> texture.players() < Arrangement.VOICES ? theme : with(theme, Cell.RELEASE, Form::isLead);
            default -> improviser.complete(with(theme, Improviser.OPEN, _ -> true), texture, !patterns.isEmpty());
        };
        patterns.put(name, made);
        return made;
    }

    private int[] theme(String letter) {
        int[] known = patterns.get(letter);
        return known != null ? known : pattern(letter);
    }

    private static boolean isLead(int place) {
        return place % Arrangement.VOICES == Sheet.LEAD;
    }

    private static int[] with(int[] pattern, int cell, IntPredicate where) {
        int[] changed = new int[pattern.length];
        Arrays.setAll(changed, place -> where.test(place) ? cell : pattern[place]);
        return changed;
    }
}
