package org.gatebeat.sid.notes;

import java.util.Arrays;
import org.gatebeat.job.Limits;

/**
 * A register that moves by {@code speed} a frame, between two bounds.
 *
 * @param bounces whether it turns at a bound, where otherwise it stops
 */
public record Sweep(int start, int speed, int low, int high, boolean bounces) {
    /** The greatest pulse width. A cutoff has one bit less. */
    static final int MOST = 0xFFF;

    public Sweep {
        Limits.within("A sweep's lower bound", low, 0, MOST);
        Limits.within("A sweep's upper bound", high, low, MOST);
        Limits.within("A sweep's start", start, low, high);
        Limits.within("A sweep's speed", speed, -MOST, MOST);
    }

    static Sweep still(int value) {
        return new Sweep(value, 0, value, value, false);
    }

    /** The sweep that is most like a register's values in a run of frames. */
    static Sweep through(int[] values) {
        int[] moves = new int[values.length];
        int count = 0;
        int turns = 0;
        int low = values[0];
        int high = low;
        int direction = 0;
        int first = 0;
        for (int frame = 1; frame < values.length; frame++) {
            int move = values[frame] - values[frame - 1];
            low = Math.min(low, values[frame]);
            high = Math.max(high, values[frame]);
            if (move != 0) {
                turns += direction == -Integer.signum(move) ? 1 : 0;
                direction = Integer.signum(move);
                first = count == 0 ? direction : first;
                moves[count++] = Math.abs(move);
            }
        }
        Arrays.sort(moves, 0, count);
        return new Sweep(values[0], first * moves[count / 2], low, high, turns > 0);
    }

    int at(int frame) {
        long travelled = start - low + (long) speed * frame;
        int range = high - low;
        if (!bounces || range == 0) {
            return low + Math.clamp(travelled, 0, range);
        }
        return high - Math.abs(Math.floorMod(travelled, 2 * range) - range);
    }

    /** The same movement, kept between these bounds. */
    Sweep within(int least, int most) {
        return new Sweep(
                Math.clamp(start, least, most),
                speed,
                Math.clamp(low, least, most),
                Math.clamp(high, least, most),
                bounces);
    }
}
