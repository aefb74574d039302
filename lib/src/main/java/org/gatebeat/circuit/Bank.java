package org.gatebeat.circuit;

import java.util.List;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * Partials and bands of noise whose gains a circuit sets once a frame. Partial {@code k} is harmonic {@code 2k + 1} of
 * the rate over four hops, so together they cover the spectrum evenly.
 *
 * @param hop the samples from one frame to the next, which is also the number of partials
 * @param voices one for each output group
 */
public record Bank(int hop, List<Voice> voices) {
    public static final int MIN_HOP = 4;
    public static final int MAX_HOP = 4096;

    /** It keeps every sum of gains well within a 32-bit float. */
    private static final int MAX_STEP = 1024;

    /**
     * What one output group drives.
     *
     * @param noise how many partials from {@code partial} on it drives with random signs; 0 for that one as it is
     * @param step the gain for each count of the group's number
     */
    public record Voice(int partial, int noise, float step) {
        public Voice {
            if (!(Math.abs(step) <= MAX_STEP)) {
                throw new BadInputException("A voice's step is %s, but must be within %d of zero.", step, MAX_STEP);
            }
        }

        /** Adds this voice, at a group's {@code number}, to the gains of a frame's partials. */
        public void addTo(double[] gains, int frame, int number) {
            double gain = (double) step * number;
            if (noise == 0) {
                gains[partial] += gain;
            }
            for (int at = partial; at < partial + noise; at++) {
                gains[at] += gain * noiseSign(frame, gains.length, at);
            }
        }

        /** The sum of {@code values}, one for each partial, each times what {@link #addTo} would add to it. */
        public double product(double[] values, int frame, int number) {
            double sum = noise == 0 ? values[partial] : 0;
            for (int at = partial; at < partial + noise; at++) {
                sum += values[at] * noiseSign(frame, values.length, at);
            }
            return sum * step * number;
        }
    }

    public Bank {
        voices = List.copyOf(voices);
        if (Integer.bitCount(Limits.within("The bank's hop", hop, MIN_HOP, MAX_HOP)) != 1) {
            throw new BadInputException("The bank's hop is %d, but must be a power of two.", hop);
        }
        Limits.within("The number of voices", voices.size(), 1, Limits.BANK_VOICES);
        for (Voice voice : voices) {
            Limits.within("A voice's partial", voice.partial(), 0, hop - 1);
            Limits.within("The width of a band of noise", voice.noise(), 0, hop - voice.partial());
        }
    }

    /** The noise generator: 1 or -1 for a partial in a frame. */
    private static int noiseSign(int frame, int hop, int partial) {
        int mixed = (frame * hop + partial) * 0x9E3779B1;
        mixed = (mixed ^ mixed >>> 15) * 0x85EBCA6B;
        return ((mixed ^ mixed >>> 13) * 0xC2B2AE35) >> 31 | 1;
    }
}
