package org.gatebeat.sid.notes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.gatebeat.gradient.LstmShape;
import org.gatebeat.gradient.Piece;
import org.gatebeat.music.PitchClass;

/**
 * What the model is told before each choice. It takes the voices of a row in turn. A cell is up to three choices: the
 * action, the pitch class and the octave. Apart, they carry over from tune to tune far better than whole pitches do.
 */
final class Context {
    static final int ACTION_HEAD = 0;
    static final int CLASS_HEAD = 1;
    static final int OCTAVE_HEAD = 2;

    /** Bars of 6 to 32 rows all divide into so many places. */
    private static final int PLACES = 96;

    private static final int OLDEST = 16;
    private static final int OCTAVES = (Cell.LOWEST + Cell.PITCHES) / PitchClass.COUNT;

    /** Pitch classes are counted from 1, and 0 stands for none. */
    private static final int CLASSES = PitchClass.COUNT + 1;

    /** A choice, as one token whichever head it is for. */
    private static final int CHOICES = Cell.ACTIONS + CLASSES + OCTAVES;

    /** Half a bar, a bar and two bars, in half bars: what a voice played so long ago is a hint of what it will play. */
    private static final int[] LAGS = {1, 2, 4};

    /** Those hints, and one that moves the last bar's figure to this bar's chord. */
    private static final int HINTS = LAGS.length + 1;

    /** Grades of how long a hint has been right. */
    private static final int TRUSTS = 4;

    static final LstmShape SHAPE = new LstmShape(
            Stream.concat(
                            Stream.of(
                                    Arrangement.VOICES * (CHOICES + 1),
                                    PLACES,
                                    Sheet.PATTERN_BARS,
                                    2 * (Style.LONGEST_ROW + 1),
                                    Arrangement.VOICES * Texture.KINDS,
                                    Cell.ACTIONS,
                                    Cell.ACTIONS,
                                    OLDEST + 1,
                                    CHOICES,
                                    CHOICES,
                                    Arrangement.VOICES * CLASSES,
                                    CLASSES * Cell.ACTIONS,
                                    CLASSES),
                            Stream.generate(() -> TRUSTS * CHOICES).limit(HINTS))
                    .toList(),
            List.of(Cell.ACTIONS, PitchClass.COUNT, OCTAVES),
            64,
            128,
            1);

    private final Style style;

    /** The last four bars' cells, each in its place. */
    private final int[] pattern;

    /** For each of those, the semitones from its voice's pitch before. */
    private final int[] steps;

    /** For each voice: its last cell that did anything, the rows since, and its last with a pitch. */
    private final int[] last = new int[Arrangement.VOICES];

    private final int[] ages = new int[Arrangement.VOICES];
    private final int[] pitched = new int[Arrangement.VOICES];

    /** For each voice and hint, for how many notes running it has had the right action, and the right pitch. */
    private final int[][] rhythmRuns = new int[Arrangement.VOICES][HINTS];

    private final int[][] pitchRuns = new int[Arrangement.VOICES][HINTS];
    private int place;

    Context(Style style) {
        this.style = style;
        pattern = new int[style.patternSize()];
        steps = new int[pattern.length];
    }

    Context copy() {
        Context copy = new Context(style);
        List<int[]> own = arrays();
        List<int[]> theirs = copy.arrays();
        for (int array = 0; array < own.size(); array++) {
            System.arraycopy(own.get(array), 0, theirs.get(array), 0, own.get(array).length);
        }
        copy.place = place;
        return copy;
    }

    /** The class of a head that a cell stands for. */
    static int choice(int head, int cell) {
        return switch (head) {
            case ACTION_HEAD -> Cell.action(cell);
            case CLASS_HEAD -> PitchClass.of(Cell.pitch(cell));
            default -> Cell.pitch(cell) / PitchClass.COUNT;
        };
    }

    /** The cell so far, with one more choice made. */
    static int chosen(int head, int cell, int choice) {
        return switch (head) {
            case ACTION_HEAD -> choice;
            case CLASS_HEAD -> Cell.of(cell, choice);
            default -> Cell.of(Cell.action(cell), choice * PitchClass.COUNT + PitchClass.of(Cell.pitch(cell)));
        };
    }

    /** How many choices make a cell with this action. */
    static int heads(int cell) {
        return Cell.isPitched(cell) ? OCTAVE_HEAD + 1 : 1;
    }

    int voice() {
        return place % Arrangement.VOICES;
    }

    /** The inputs for one of the next cell's choices. Of {@code cell}, only the choices before that one are read. */
    int[] inputs(int head, int cell, Texture texture) {
        int voice = voice();
        int bar = style.barSize();
        int[] own = {
            voice * (CHOICES + 1) + (head == ACTION_HEAD ? CHOICES : token(head - 1, cell)),
            place % bar / Arrangement.VOICES * PLACES / style.meter().rowsPerBar(),
            place / bar,
            2 * (style.halfFrames() / 2) + (style.key().minor() ? 1 : 0),
            voice * Texture.KINDS + texture.voices().get(voice),
            Cell.action(pattern[ago(1)]),
            Cell.action(last[voice]),
            ages[voice],
            advice(Math.max(head, CLASS_HEAD), pitched[voice], cell),
            head == OCTAVE_HEAD
                    ? advice(head, Cell.of(Cell.NOTE, texture.centres().get(voice)), cell)
                    : Piece.ABSENT,
            voice * CLASSES + pitchClass(pitched[Sheet.BASS]),
            pitchClass(pitched[Sheet.MIDDLE]) * Cell.ACTIONS + Cell.action(pitched[Sheet.MIDDLE]),
            pitchClass(pitched[Sheet.LEAD])
        };
        int[] inputs = Arrays.copyOf(own, own.length + HINTS);
        for (int hint = 0; hint < HINTS; hint++) {
            int run = (head == ACTION_HEAD ? rhythmRuns : pitchRuns)[voice][hint];
            int trust = Math.min(TRUSTS - 1, Integer.SIZE - Integer.numberOfLeadingZeros(run));
            inputs[own.length + hint] = trust * CHOICES + advice(head, hint(hint), cell);
        }
        return inputs;
    }

    void add(int cell) {
        int voice = voice();
        for (int number = 0; number < HINTS; number++) {
            int hint = hint(number);
            if (Cell.starts(cell) || Cell.starts(hint)) {
                rhythmRuns[voice][number] = Cell.action(hint) == Cell.action(cell) ? rhythmRuns[voice][number] + 1 : 0;
            }
            if (Cell.isPitched(cell)) {
                pitchRuns[voice][number] = Cell.pitch(hint) == Cell.pitch(cell) ? pitchRuns[voice][number] + 1 : 0;
            }
        }
        pattern[place] = cell;
        steps[place] = Cell.isPitched(pitched[voice]) ? Cell.pitch(cell) - Cell.pitch(pitched[voice]) : 0;
        last[voice] = cell == Cell.HOLD ? last[voice] : cell;
        ages[voice] = cell == Cell.HOLD ? Math.min(OLDEST, ages[voice] + 1) : 0;
        pitched[voice] = Cell.isPitched(cell) ? cell : pitched[voice];
        place = (place + 1) % pattern.length;
    }

    private List<int[]> arrays() {
        return Stream.of(new int[][] {pattern, steps, last, ages, pitched}, rhythmRuns, pitchRuns)
                .flatMap(Arrays::stream)
                .toList();
    }

    private int hint(int number) {
        if (number < LAGS.length) {
            return pattern[ago(LAGS[number] * style.meter().rowsPerBar() / 2 * Arrangement.VOICES)];
        }
        int before = ago(style.barSize());
        return Cell.isPitched(pattern[before])
                ? Cell.of(Cell.action(pattern[before]), Cell.pitch(pitched[voice()]) + steps[before])
                : pattern[before];
    }

    private int ago(int cells) {
        return Math.floorMod(place - cells, pattern.length);
    }

    /** The choice that would make the cell most like {@code model}. */
    private static int advice(int head, int model, int cell) {
        if (head == ACTION_HEAD) {
            return token(head, model);
        }
        if (!Cell.isPitched(model)) {
            return Cell.ACTIONS;
        }
        return token(
                head,
                head == CLASS_HEAD ? model : Cell.of(Cell.NOTE, Pitches.nearest(Cell.pitch(cell), Cell.pitch(model))));
    }

    private static int token(int head, int cell) {
        return choice(head, cell)
                + (head == ACTION_HEAD ? 0 : head == CLASS_HEAD ? Cell.ACTIONS + 1 : Cell.ACTIONS + CLASSES);
    }

    private static int pitchClass(int cell) {
        return Cell.isPitched(cell) ? 1 + PitchClass.of(Cell.pitch(cell)) : 0;
    }
}
