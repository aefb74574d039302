package org.gatebeat.circuit;

import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/** Packs a byte for each input into bits. */
final class PackKernel {
    private static final VectorSpecies<Byte> BYTES = VectorWidthKernel.SHAPE.withLanes(byte.class);

    /** Their words fill a cache line, while their bytes are still read nearly in order. */
    private static final int ROWS_AT_ONCE = 8;

    private PackKernel() {}

    /** Fills a tile with rows of {@code width} bytes from {@code first}. A row's last word may take in some of the next. */
    static void pack(byte[] bytes, int first, int width, int rows, long[] memory, TileLayout layout) {
        int[] places = layout.inputWords;
        int step = layout.rowStep;
        for (int from = 0; from < rows; from += ROWS_AT_ONCE) {
            int to = Math.min(rows, from + ROWS_AT_ONCE);
            for (int word = 0; word < places.length; word++) {
                int at = first + from * width + word * Long.SIZE;
                int end = places[word] + to * step;
                for (int place = places[word] + from * step; place < end; place += step, at += width) {
                    memory[place] = word(bytes, at);
                }
            }
        }
    }

    /** A bit for each of the 64 bytes from {@code at}, set where the byte is not zero. Past the array it is clear. */
    private static long word(byte[] bytes, int at) {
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
