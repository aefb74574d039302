package org.gatebeat.circuit.simplify;

import java.util.SplittableRandom;
import org.gatebeat.job.Deck;

/** Every value that some inputs can take, as a table for each input. Shuffled, so that any word is a fair sample. */
final class InputRows {
    private final long[][] columns;
    private final int words;

    /** Each of {@code rows} has a bit for each input. */
    InputRows(int[] rows, int inputs) {
        Deck order = new Deck(0, rows.length, new SplittableRandom(0));
        words = Math.ceilDiv(rows.length, TableKernel.WORDS * Long.SIZE) * TableKernel.WORDS;
        columns = new long[inputs][words];
        for (int index = 0; index < words * Long.SIZE; index++) {
            int row = rows[order.deal()];
            for (int input = 0; input < inputs; input++) {
                columns[input][index / Long.SIZE] |= (long) (row >> input & 1) << index;
            }
        }
    }

    int words() {
        return words;
    }

    void copyColumn(int input, long[] memory, int offset) {
        System.arraycopy(columns[input], 0, memory, offset, words);
    }
}
