package org.gatebeat.classify;

import java.util.Arrays;
import java.util.List;
import org.gatebeat.circuit.Evaluator;
import org.gatebeat.circuit.FrontEncoder;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.table.Cells;
import org.gatebeat.table.Row;
import org.jspecify.annotations.Nullable;

/** Encodes a stream of rows, with their windows, into a tile. */
final class Loader {
    final Evaluator.Tile tile;
    final Encoder encoder;
    private final int window;
    private final boolean rawBits;
    private final List<Integer> places;
    private final BitRows recent;
    private final long[] words;
    private final @Nullable FrontEncoder front;
    private final int rowNumbers;
    private final float[] numbers;
    private int slot;

    /**
     * Prepares for rows that hold the columns at {@code places}.
     *
     * @param rawBits whether only 0 and 1 are allowed
     */
    Loader(InputStage.Columns input, Evaluator.Tile tile, List<Integer> places, boolean rawBits) {
        this.places = places;
        this.rawBits = rawBits;
        window = input.window();
        this.tile = tile;
        encoder = new Encoder(input.columns(), places);
        recent = new BitRows(input, window);
        words = new long[Math.ceilDiv(input.bits(), Long.SIZE)];
        front = input.front().isPresent() ? new FrontEncoder(input) : null;
        rowNumbers = input.rowNumbers();
        numbers = new float[front == null ? 0 : window * rowNumbers];
    }

    /** {@code history} counts the rows of the same recording that came just before. */
    void load(int tileRow, Row row, long history) {
        for (int bit = 0; rawBits && bit < places.size(); bit++) {
            double value = row.number(places.get(bit));
            if (value != 0 && value != 1) {
                throw new BadInputException(
                        "%s: column %d holds '%s', but this circuit takes only 0 and 1.",
                        row.place(), places.get(bit) + 1, Cells.brief(row.text(places.get(bit))));
            }
        }
        recent.put(slot, encoder, row);
        if (front != null) {
            Arrays.fill(words, 0);
        }
        recent.read(slot, history, words);
        slot = (slot + 1) % window;
        if (front != null) {
            addNumbers(row, history);
            front.encode(numbers, words);
        }
        tile.set(tileRow, words);
    }

    private void addNumbers(Row row, long history) {
        System.arraycopy(numbers, 0, numbers, rowNumbers, numbers.length - rowNumbers);
        encoder.scale(row, numbers);
        for (int at = rowNumbers; history == 0 && at < numbers.length; at++) {
            numbers[at] = numbers[at - rowNumbers];
        }
    }
}
