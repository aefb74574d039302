package org.gatebeat.circuit.simplify;

import java.util.SplittableRandom;

/** Every value that some inputs can take, as a table for each input. Shuffled, so that any word is a fair sample. */
final class InputRows {
    private final long[][] columns;
    private final int words;

    /** Takes over {@code rows}, each of which has a bit for each input. */
    InputRows(int[] rows, int inputs) {
        SplittableRandom random = new SplittableRandom(0);
        for (int index = rows.length - 1; index > 0; index--) {
            int other = random.nextInt(index + 1);
            int row = rows[other];
            rows[other] = rows[index];
            rows[index] = row;
        }
        words = wordsFor(rows.length);
        columns = new long[inputs][words];
        for (int index = 0; index < words * Long.SIZE; index++) {
            int row = rows[index % rows.length];
            for (int input = 0; input < inputs; input++) {
                columns[input][index / Long.SIZE] |= (long) (row >> input & 1) << index;
            }
        }
    }

    static int wordsFor(int rows) {
        return Math.ceilDiv(rows, TableKernel.WORDS * Long.SIZE) * TableKernel.WORDS;
    }

    int words() {
        return words;
    }

    void copyColumn(int input, long[] memory, int offset) {
        System.arraycopy(columns[input], 0, memory, offset, words);
    }
}
