package org.gatebeat.circuit;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/** Packs a byte for each input into bits. */
final class PackKernel {
    private static final VectorSpecies<Byte> BYTES = VectorWidthKernel.SHAPE.withLanes(byte.class);

    private PackKernel() {}

    /** A bit for each of the 64 bytes from {@code at}, set where the byte is not zero. Past the array it is clear. */
    static long word(byte[] bytes, int at) {
        long bits = 0;
        if (at <= bytes.length - Long.SIZE) {
            for (int bit = 0; bit < Long.SIZE; bit += BYTES.length()) {
                bits |= ByteVector.fromArray(BYTES, bytes, at + bit)
                                .compare(VectorOperators.NE, (byte) 0)
                                .toLong()
                        << bit;
            }
        } else {
            for (int bit = 0; bit < bytes.length - at; bit++) {
                bits |= (bytes[at + bit] == 0 ? 0L : 1L) << bit;
            }
        }
        return bits;
    }
}
