package org.gatebeat.circuit;

import java.util.List;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/** What feeds a circuit's input wires. */
public sealed interface InputStage {
    /** The number of input wires. */
    int bits();

    /** Bits that the caller supplies as they are. */
    record Bits(int bits) implements InputStage {}

    /**
     * A binary counter of samples, least significant bit first.
     *
     * @param loop the count at which it returns to zero, at most 2^bits
     * @param rate counts a second
     */
    record Clock(int bits, long loop, double rate) implements InputStage {
        public static final int MAX_BITS = 32;

        public Clock {
            Limits.within("The clock's width in bits", bits, 1, MAX_BITS);
            SoundFormat.requireRate(rate);
            if (loop < 1 || loop > 1L << bits) {
                throw new BadInputException(
                        "The loop is %,d samples, but a %d-bit clock counts from 1 to %,d.", loop, bits, 1L << bits);
            }
        }

        /** A clock that runs through every value of its bits. */
        public static Clock ofBits(int bits, double rate) {
            return new Clock(bits, 1L << bits, rate);
        }

        /** The narrowest clock that loops after {@code loop} samples. */
        public static Clock ofLoop(long loop, double rate) {
            return new Clock(Math.max(1, Long.SIZE - Long.numberOfLeadingZeros(loop - 1)), loop, rate);
        }
    }

    /**
     * The encoded columns of a table, one after another.
     *
     * @param window how many rows the circuit sees: the newest comes first, then each older one
     */
    record Columns(List<Column> columns, int window) implements InputStage {
        public Columns {
            columns = List.copyOf(columns);
            Limits.within("The window", window, 1, Limits.INPUT_BITS);
            long bits = window * columns.stream().mapToLong(Column::bits).sum();
            Limits.within("The number of input bits", bits, 0, Limits.INPUT_BITS);
        }

        /** The bits of one row. */
        public int rowBits() {
            return columns.stream().mapToInt(Column::bits).sum();
        }

        @Override
        public int bits() {
            return window * rowBits();
        }
    }
}
