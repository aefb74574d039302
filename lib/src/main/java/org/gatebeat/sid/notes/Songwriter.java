package org.gatebeat.sid.notes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.music.PitchClass;

/** Makes a whole song of a given length: patterns in an order, a closing chord, and the style's instruments. */
final class Songwriter {
    /** The least time for which the closing chord rings, and the time in which it dies away. */
    private static final int CLOSE_FRAMES = 30;

    private static final int FADE_FRAMES = 12;

    /** The longest time without a fresh note. Any instrument may have died away in much more. */
    private static final int LONGEST_REST_FRAMES = 80;

    /** A song, and its notes as the copy check reads them. */
    record Work(Arrangement song, Sheet sheet) {}

    private final Style style;
    private final Grid grid;
    private final int[] cells;

    private Songwriter(Style style, Grid grid, int[] cells) {
        this.style = style;
        this.grid = grid;
        this.cells = cells;
    }

    static Work write(Improviser improviser, Style style, int frames, SplittableRandom random) {
        Grid grid = Grid.even(style.rowFrames(), frames);
        int rowsPerBar = style.meter().rowsPerBar();
        int bars = Math.max(1, grid.rowAt(frames - CLOSE_FRAMES) / rowsPerBar);
        int[] played = new Form(improviser, style).play(Form.order(Math.ceilDiv(bars, Sheet.PATTERN_BARS), random));
        // The first pattern gives up bars, so that the last leads into the close.
        int[] body = Arrays.copyOfRange(played, played.length - bars * style.barSize(), played.length);
        Songwriter writer = new Songwriter(style, grid, Arrays.copyOf(body, grid.rows() * Arrangement.VOICES));
        if (bars * rowsPerBar < grid.rows()) {
            writer.close(bars * rowsPerBar);
        }
        writer.fillRests();
        List<List<Tone>> voices =
                IntStream.range(0, Arrangement.VOICES).mapToObj(writer::tones).toList();
        return new Work(new Arrangement(grid, style.meter(), 0, voices), new Sheet(writer.cells, rowsPerBar));
    }

    private void close(int row) {
        int triad = Cell.chordAction(List.of(0, style.key().minor() ? 3 : 4, 7));
        for (int voice = 0; voice < Arrangement.VOICES; voice++) {
            cells[row * Arrangement.VOICES + voice] =
                    Cell.of(voice == Sheet.MIDDLE ? triad : Cell.NOTE, tonicNear(lastPitch(row, voice)));
        }
    }

    /** Strikes the bass again on a beat, wherever all three voices would otherwise wait too long. */
    private void fillRests() {
        int beat = style.meter().rowsPerBeat();
        int struck = -LONGEST_REST_FRAMES;
        for (int row = 0; row < grid.rows(); row++) {
            boolean strikes = Arrays.stream(cells, row * Arrangement.VOICES, (row + 1) * Arrangement.VOICES)
                    .anyMatch(cell -> Cell.action(cell) >= Cell.NOTE);
            if (!strikes && row % beat == 0 && grid.start(row + beat) - struck > LONGEST_REST_FRAMES) {
                cells[row * Arrangement.VOICES + Sheet.BASS] = Cell.of(Cell.NOTE, lastPitch(row + 1, Sheet.BASS));
                strikes = true;
            }
            struck = strikes ? grid.start(row) : struck;
        }
    }

    private int lastPitch(int beforeRow, int voice) {
        for (int row = beforeRow - 1; row >= 0; row--) {
            if (Cell.isPitched(cell(row, voice))) {
                return Cell.pitch(cell(row, voice));
            }
        }
        return tonicNear(style.textures().getFirst().centres().get(voice));
    }

    private int tonicNear(int pitch) {
        return Pitches.nearest(Sheet.tonic(style.key().minor()), pitch);
    }

    private List<Tone> tones(int voice) {
        List<Tone> tones = new ArrayList<>();
        boolean sustaining = false;
        int row = 0;
        while (row < grid.rows()) {
            int cell = cell(row, voice);
            int next = row + 1;
            while (next < grid.rows() && cell(next, voice) == Cell.HOLD) {
                next++;
            }
            if (Cell.starts(cell)) {
                int end = next < grid.rows() ? grid.start(next) : grid.frames() - FADE_FRAMES;
                boolean tied = sustaining && Cell.action(cell) == Cell.TIE;
                Instrument instrument = style.kit().instrument(cell, voice);
                Wavetable bare = Wavetable.of(instrument.wavetable().sustained())
                        .withVibrato(instrument.wavetable().vibrato());
                int pitch = Cell.isDrum(cell) ? Cell.drum(cell).key : playable(cell);
                tones.add(new Tone(
                        row,
                        0,
                        Math.max(1, end - grid.start(row)),
                        pitch,
                        tied ? instrument.withWavetable(bare) : instrument,
                        tied));
            }
            sustaining =
                    Cell.isPitched(cell) && !Cell.isChord(cell) && style.kit().sustains(voice);
            row = next;
        }
        return tones;
    }

    /** In the style's key, and where the frequency register reaches all of a chord. */
    private int playable(int cell) {
        int top = Cell.isChord(cell) ? Cell.chord(cell).getLast() : 0;
        return Pitches.fold(
                Cell.pitch(cell) - Sheet.shift(style.key()),
                Sequencer.LOWEST_PITCH + PitchClass.COUNT,
                Sequencer.HIGHEST_PITCH - top);
    }

    private int cell(int row, int voice) {
        return cells[row * Arrangement.VOICES + voice];
    }
}
