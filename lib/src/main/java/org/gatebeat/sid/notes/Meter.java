package org.gatebeat.sid.notes;

import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.job.Limits;

/**
 * How rows make beats and bars.
 *
 * @param firstRow the first row at which a bar starts
 */
public record Meter(int rowsPerBeat, int beatsPerBar, int firstRow) {

    private static final int MOST = 64;

    /** About 125 beats a minute. */
    private static final double USUAL_BAR_SECONDS = 1.92;

    /** How much more a song must repeat in threes than in twos, to be heard so. */
    private static final double TRIPLE_MARGIN = 1.12;

    /** Most tunes open on a downbeat, so another row must have this many times the notes. */
    private static final double PICKUP_MARGIN = 1.2;

    /** So many rows with one note are added to each count, so that a few bars decide nothing. */
    private static final double DOUBT = 4;

    public Meter {
        Limits.within("The number of rows in a beat", rowsPerBeat, 1, MOST);
        Limits.within("The number of beats in a bar", beatsPerBar, 1, MOST);
        Limits.within("The row of the first bar", firstRow, 0, rowsPerBeat * beatsPerBar - 1);
    }

    /** The meter that the repeats and the accents of these voices suggest. */
    static Meter of(Grid grid, List<List<Tone>> voices) {
        int[][] rows = new int[voices.size()][grid.rows()];
        for (int voice = 0; voice < rows.length; voice++) {
            for (Tone tone : voices.get(voice)) {
                rows[voice][tone.row()] = 1 + (tone.isDrum() ? 0 : tone.pitch());
            }
        }
        boolean triple = repeats(rows, 3) > TRIPLE_MARGIN * repeats(rows, 4);
        int bar = triple ? 6 : 8;
        while (bar < 32 && bar * grid.rowSeconds() * Math.sqrt(2) < USUAL_BAR_SECONDS) {
            bar *= 2;
        }
        int opening = voices.stream()
                .flatMap(tones -> tones.stream().limit(1))
                .mapToInt(Tone::row)
                .min()
                .orElse(0);
        boolean waltz = triple && accents(rows, bar / 3, opening) > accents(rows, Math.max(1, bar / 4), opening);
        int beats = waltz || bar == 6 ? 3 : 4;
        int first = opening;
        for (int row = opening + 1; row < opening + bar; row++) {
            if (accents(rows, bar, row) > (first == opening ? PICKUP_MARGIN : 1) * accents(rows, bar, first)) {
                first = row;
            }
        }
        return new Meter(bar / beats, beats, first % bar);
    }

    public int rowsPerBar() {
        return rowsPerBeat * beatsPerBar;
    }

    /** The greatest share of notes that come again after 4, 8, 16 or 32 times {@code unit} rows. */
    private static double repeats(int[][] rows, int unit) {
        return IntStream.of(4, 8, 16, 32)
                .mapToDouble(times -> {
                    int lag = times * unit;
                    double score = 0;
                    int notes = 0;
                    for (int[] voice : rows) {
                        for (int row = lag; row < voice.length; row++) {
                            if (voice[row] != 0) {
                                notes++;
                                score += voice[row - lag] == voice[row] ? 1 : voice[row - lag] != 0 ? 0.5 : 0;
                            }
                        }
                    }
                    return score / (notes + 8);
                })
                .max()
                .orElse(0);
    }

    /** The mean number of notes that start on every {@code step}th row, counted through {@code row}. */
    private static double accents(int[][] rows, int step, int through) {
        int notes = 0;
        int places = 0;
        for (int row = through % step; row < rows[0].length; row += step) {
            places++;
            for (int[] voice : rows) {
                notes += voice[row] != 0 ? 1 : 0;
            }
        }
        return (notes + DOUBT) / (places + DOUBT);
    }
}
