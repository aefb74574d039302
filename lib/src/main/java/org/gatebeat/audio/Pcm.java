package org.gatebeat.audio;

import java.nio.ByteBuffer;

/** Integer samples of {@code bits} bits, each standing for exactly {@code value / 2^(bits - 1)}. */
final class Pcm {
    private Pcm() {}

    static float toSample(long value, int bits) {
        return Math.scalb((float) value, 1 - bits);
    }

    /** The nearest value, clipped at full scale. */
    static int fromSample(float sample, int bits) {
        long scale = 1L << (bits - 1);
        return Math.clamp(Math.round((double) sample * scale), (int) -scale, (int) (scale - 1));
    }

    /** Appends the nearest value, least significant byte first. */
    static void putLittleEndian(ByteBuffer bytes, float sample, int bits) {
        int value = fromSample(sample, bits);
        for (int shift = 0; shift < bits; shift += Byte.SIZE) {
            bytes.put((byte) (value >> shift));
        }
    }

    /** The depth of a {@link SoundFormat} that holds such samples. */
    static int depth(int bits) {
        return Math.ceilDiv(bits, Byte.SIZE) * Byte.SIZE;
    }
}
