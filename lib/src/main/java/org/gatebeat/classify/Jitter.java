package org.gatebeat.classify;

import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;

/** Moves finely divided numbers by a threshold or so at random, so that gates learn not to lean on any one. */
final class Jitter {
    /** Fewer thresholds mark levels that differ in kind, and not by measuring noise. */
    private static final int LEAST_THRESHOLDS = 12;

    /** The bits whose next higher neighbour is in the same thermometer. */
    private final long[] linked;

    Jitter(InputStage.Columns input) {
        linked = new long[Math.ceilDiv(input.bits(), Long.SIZE)];
        for (int bit = 0; bit < input.bits(); ) {
            for (Column column : input.columns()) {
                int levels = column instanceof Column.Thermometer scale
                        ? scale.thresholds().size()
                        : 0;
                for (int low = bit; levels >= LEAST_THRESHOLDS && low < bit + levels - 1; low++) {
                    linked[low / Long.SIZE] |= 1L << low;
                }
                bit += column.bits();
            }
        }
    }

    /** Half the time, gives both bits at a thermometer's edge the value of one of them. */
    void apply(long[] words, long chance) {
        long random = chance;
        long above = 0;
        for (int word = words.length - 1; word >= 0; word--) {
            random = (random ^ random >>> 29) * 0x9E3779B97F4A7C15L + 1;
            long draws = random ^ random >>> 32;
            long moved = words[word] & ~(words[word] >>> 1 | above << (Long.SIZE - 1)) & linked[word] & draws;
            long rising = moved & Long.rotateLeft(draws, 17);
            above = words[word];
            words[word] ^= (moved & ~rising) | rising << 1;
            if (rising < 0) {
                words[word + 1] |= 1;
            }
        }
    }
}
