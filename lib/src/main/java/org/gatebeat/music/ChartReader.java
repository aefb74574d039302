package org.gatebeat.music;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.jspecify.annotations.Nullable;

/** Reads chord charts line by line. */
final class ChartReader {
    private static final Pattern FIELD = Pattern.compile("(?i)\\{?(title|key|time|met(?:er|re))\\s*+[:=]([^}|]*+)}?");
    private static final Pattern RULE = Pattern.compile("[-=_*]{3,}+");

    /** A sharp with a number after it alters a chord, and starts no comment. */
    private static final Pattern COMMENT = Pattern.compile("^(?:#|//).*| #(?!\\d).*");

    /** In brackets, or before a colon that is not that of a repeat sign, as it is in "Am F :|". */
    private static final Pattern LABEL = Pattern.compile("^(?:\\[[^\\]]*+]|[^|:]++(?:(?<! ):|:(?= ))(?= *+\\|))");

    private static final Pattern SECTION = Pattern.compile("(?i)[a-g][1-4]?:?");
    private static final Pattern METRE = Pattern.compile("\\(?([1-9]\\d?)/(?:2|4|8|16)\\)?");
    private static final Pattern HOLD = Pattern.compile("(?i)[./-]|n\\.?c\\.?");
    private static final Pattern TIMES = Pattern.compile("(?i)\\(?[x×]([1-9]\\d?)\\)?");
    private static final Pattern ENDING = Pattern.compile("\\[?[12]\\.?");

    /** A bar line with any repeat marks, or a word. A comma parts words, except within brackets. */
    private static final Pattern WORD =
            Pattern.compile(":?\\|[|\\]]*+:?|(?:[^\\s|:,;(]|:(?!\\|)|\\([^\\s|)]*+){1,64}+");

    /** Letters of a bad word that its error shows. */
    private static final int SHOWN = 24;

    private final List<Chart> charts = new ArrayList<>();
    private final List<List<Change>> bars = new ArrayList<>();

    /** The equal parts of the bar being read, which are empty where the chord before goes on. */
    private final List<Optional<Chord>> slots = new ArrayList<>();

    private String title = "";
    private @Nullable Key key;
    private @Nullable Chord sounding;
    private int beats = 4;
    private int repeatFrom;
    private int firstEnding = -1;
    private long allChords;

    private ChartReader() {}

    static List<Chart> charts(String text) {
        List<String> lines = text.replaceAll("[\\h\uFEFF]", " ").lines().toList();
        boolean barred = text.contains("|");
        ChartReader reader = new ChartReader();
        for (int index = 0; index < lines.size(); index++) {
            try {
                reader.line(lines.get(index).strip(), barred);
            } catch (BadInputException fault) {
                throw fault.in("line " + (index + 1));
            }
        }
        reader.endChart();
        if (reader.charts.isEmpty()) {
            throw new BadInputException("there are no chords. Write them in bars, as | Dm7 G7 | Cmaj7 |.");
        }
        return List.copyOf(reader.charts);
    }

    private void line(String line, boolean barred) {
        Matcher field = FIELD.matcher(line);
        if (field.matches()) {
            field(field.group(1).toLowerCase(Locale.ROOT), field.group(2).strip());
        } else if (RULE.matcher(line).matches()) {
            endChart();
        } else {
            String music = LABEL.matcher(COMMENT.matcher(line).replaceFirst("")).replaceFirst("");
            List<String> words =
                    WORD.matcher(music).results().map(MatchResult::group).toList();
            if (music.contains("|") || isChords(words, barred)) {
                music(words, music.contains("|"));
            }
        }
    }

    /** Of a line with no bar line. Among lines that have them it is more likely a title, or a label such as A2. */
    private static boolean isChords(List<String> words, boolean barred) {
        long chords = words.stream().flatMap(word -> Chord.parse(word).stream()).count();
        return barred
                ? chords == words.size()
                        && !SECTION.matcher(String.join(" ", words)).matches()
                : 2 * chords >= words.size();
    }

    private void field(String name, String value) {
        switch (name) {
            case "title" -> {
                endChart();
                title = value;
            }
            case "key" -> {
                Key named = Key.parse(value);
                if (key != null && !key.equals(named)) {
                    endChart();
                }
                key = named;
            }
            default -> takeMetre(value);
        }
    }

    private void music(List<String> words, boolean barred) {
        // The bars that "x3" repeats: the last repeat on the line, or else the line.
        int passFrom = bars.size();
        int passTo = -1;
        for (String word : words) {
            Matcher times = TIMES.matcher(word);
            if (word.contains("|")) {
                endBar();
                if (word.startsWith(":")) {
                    passFrom = repeatFrom;
                    passTo = firstEnding < 0 ? bars.size() : firstEnding;
                    repeat(passFrom, passTo, 1);
                }
                if (word.startsWith(":") || word.endsWith(":")) {
                    repeatFrom = bars.size();
                    firstEnding = -1;
                }
            } else if (times.matches()) {
                endBar();
                int played = passTo < 0 ? 1 : 2;
                repeat(passFrom, passTo < 0 ? bars.size() : passTo, Integer.parseInt(times.group(1)) - played);
            } else if (ENDING.matcher(word).matches()) {
                firstEnding = word.contains("1") ? bars.size() : -1;
            } else if (word.equals("%")) {
                repeat(Math.max(0, bars.size() - 1), bars.size(), 1);
            } else if (HOLD.matcher(word).matches()) {
                // With no bar lines it only parts the chords, as in "Dm7 - G7".
                if (barred) {
                    slots.add(Optional.empty());
                }
            } else if (!takeMetre(word)) {
                slots.add(Optional.of(chord(word)));
            }
            if (!barred) {
                endBar();
            }
        }
        endBar();
    }

    private boolean takeMetre(String word) {
        Matcher metre = METRE.matcher(word);
        beats = metre.matches() ? Integer.parseInt(metre.group(1)) : beats;
        return metre.matches();
    }

    private static Chord chord(String word) {
        return Chord.parse(word)
                .orElseThrow(() -> new BadInputException(
                        "'%s' is not a chord. Write chords as Dm7, G7b9, CΔ7, Bø or F/A, in UTF-8.",
                        word.length() > SHOWN ? word.substring(0, SHOWN) + "…" : word));
    }

    private void endBar() {
        // Three chords in four beats are by custom a half and two quarters.
        if (slots.size() == 3 && beats == 4) {
            slots.add(1, Optional.empty());
        }
        if (sounding == null) {
            sounding = slots.stream().flatMap(Optional::stream).findFirst().orElse(null);
        }
        List<Change> bar = new ArrayList<>();
        for (Optional<Chord> slot : slots) {
            sounding = slot.orElse(sounding);
            if (sounding != null) {
                bar.add(new Change(sounding, 1.0 / slots.size()));
            }
        }
        slots.clear();
        if (!bar.isEmpty()) {
            add(bar);
        }
    }

    private void repeat(int from, int to, int times) {
        for (int time = 0; time < times; time++) {
            List.copyOf(bars.subList(Math.min(from, to), to)).forEach(this::add);
        }
    }

    private void add(List<Change> bar) {
        bars.add(bar);
        sounding = bar.getLast().chord();
        allChords += bar.size();
        if (4 * bars.size() > Limits.PIECE_BEATS || allChords > Limits.TRAINING_CHORDS) {
            throw new BadInputException(
                    "there are more than %,d bars in a chart or %,d chords in all. Split it with title: lines, or"
                            + " use fewer.",
                    Limits.PIECE_BEATS / 4, Limits.TRAINING_CHORDS);
        }
    }

    private void endChart() {
        if (bars.isEmpty()) {
            return;
        }
        List<Change> changes = bars.stream().flatMap(List::stream).toList();
        charts.add(new Chart(title, key == null ? KeyFinder.of(changes) : key, changes));
        bars.clear();
        title = "";
        key = null;
        sounding = null;
        beats = 4;
        repeatFrom = 0;
        firstEnding = -1;
    }
}
