package org.gatebeat.audio;

/**
 * The short-time magnitudes of a stretch of mono samples, in Hann windows. A sine of height 1 peaks at 1. The caller
 * owns the rows, and may change them.
 *
 * @param rows [frame][bin], for bins 0 to {@code size / 2 - 1}; bin 0 is zero
 * @param firstFrame row {@code r} is centred on sample {@code (firstFrame + r) * hop}
 */
@SuppressWarnings("ArrayRecordComponent") // A buffer, never compared.
public record Magnitudes(float[][] rows, int firstFrame, int size, int hop, double rate) {
    /** Measures any number of stretches with one shape of window, on one thread. */
    public static final class Meter {
        private final FourierKernel kernel;
        private final float[] powers;
        private final int size;
        private final int hop;
        private final double rate;

        /** The size and the hop are powers of two, the size at least 8 and at least the hop. */
        public Meter(int size, int hop, double rate) {
            if (Integer.bitCount(size) != 1 || Integer.bitCount(hop) != 1 || hop < 1 || size < Math.max(8, hop)) {
                throw new IllegalArgumentException("No windows of " + size + " samples can start " + hop + " apart");
            }
            this.size = size;
            this.hop = hop;
            this.rate = rate;
            kernel = new FourierKernel(size, hop, 1);
            powers = new float[size / 2 * FourierKernel.LANES];
        }

        /** The windows whose centres cover the samples from {@code from} to {@code to}. */
        public Magnitudes measure(float[] samples, int from, int to) {
            int first = from / hop;
            float[][] rows = new float[Math.ceilDiv(to, hop) - first + 1][size / 2];
            for (int frame = 0; frame < rows.length; frame++) {
                int lane = frame % FourierKernel.LANES;
                if (lane == 0) {
                    kernel.powers(samples, first + frame, powers);
                }
                for (int bin = 0; bin < size / 2; bin++) {
                    rows[frame][bin] = (float) Math.sqrt(powers[bin * FourierKernel.LANES + lane]);
                }
            }
            return new Magnitudes(rows, first, size, hop, rate);
        }
    }

    /** The power of two that lasts about as long at {@code rate} as {@code size} samples do at 44.1 kHz. */
    public static int sizeAt(double rate, int size) {
        return Math.max(16, Integer.highestOneBit((int) (size * rate / 44100 * Math.sqrt(2))));
    }

    public double binHz() {
        return rate / size;
    }

    /** The time of a row's centre. */
    public double seconds(int row) {
        return (double) (firstFrame + row) * hop / rate;
    }
}
