package org.gatebeat.classify;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.job.Deck;

/**
 * Rows to learn from and rows to judge by. Neighbouring rows of a stream are nearly copies of each other, so streams
 * are split by take, or failing that by block of time, and never by row.
 */
final class Split {
    private static final int LEAST_TAKES = 4;

    /** A block of time is at least this many windows long, so that few rows are lost at its edges. */
    private static final int BLOCK_WINDOWS = 8;

    private static final int BLOCKS = 40;

    final int[] training;
    final int[] validation;

    private Split(int[] training, int[] validation) {
        this.training = training;
        this.validation = validation;
    }

    /** No rows held out. */
    static Split none(Dataset data) {
        return new Split(IntStream.range(0, data.rows()).toArray(), new int[0]);
    }

    /**
     * Holds out the rows that fall from {@code from} to {@code to}, as shares, of a shuffle that spreads every class
     * evenly. Ranges that do not overlap, under equal random numbers, give the folds of a cross-validation.
     */
    static Split holdOut(Dataset data, double from, double to, SplittableRandom random) {
        int window = data.input().window();
        boolean byTake = data.takes() >= LEAST_TAKES;
        int block = window == 1 && data.takes() == 1 ? 1 : Math.max(BLOCK_WINDOWS * window, data.rows() / BLOCKS);
        int[] unitOfRow = IntStream.range(0, data.rows())
                .map(row -> byTake ? data.take(row) : row / block)
                .toArray();
        double[] places = places(data, unitOfRow, random);
        boolean[] held = new boolean[data.rows()];
        for (int row = 0; row < held.length; row++) {
            held[row] = places[unitOfRow[row]] >= from && places[unitOfRow[row]] < to;
        }
        // A row whose window reaches into rows of the other kind is used for neither.
        IntStream.Builder training = IntStream.builder();
        IntStream.Builder validation = IntStream.builder();
        for (int row = 0, blocked = 0; row < held.length; row++, blocked--) {
            if (row > 0 && data.take(row) != data.take(row - 1)) {
                blocked = 0;
            } else if (row > 0 && held[row] != held[row - 1]) {
                blocked = window - 1;
            }
            if (blocked <= 0) {
                (held[row] ? validation : training).add(row);
            }
        }
        Split split = new Split(training.build().toArray(), validation.build().toArray());
        return split.training.length == 0 || split.validation.length == 0 ? none(data) : split;
    }

    /** Each unit's place from 0 to 1 among those of its class. A class's only unit is never held out. */
    private static double[] places(Dataset data, int[] unitOfRow, SplittableRandom random) {
        int units = Arrays.stream(unitOfRow).max().orElseThrow() + 1;
        int[] classOfUnit = new int[units];
        for (int row = 0; row < unitOfRow.length && !data.isRegression(); row++) {
            classOfUnit[unitOfRow[row]] = data.label(row);
        }
        int[] sizes = new int[Math.max(1, data.classes().size())];
        Arrays.stream(classOfUnit).forEach(label -> sizes[label]++);
        double[] offsets = random.doubles(sizes.length).toArray();
        int[] dealt = new int[sizes.length];
        double[] places = new double[units];
        Deck deck = new Deck(0, units, random);
        for (int left = units; left > 0; left--) {
            int unit = deck.deal();
            int label = classOfUnit[unit];
            places[unit] = sizes[label] == 1 ? -1 : (dealt[label]++ + offsets[label]) / sizes[label];
        }
        return places;
    }
}
