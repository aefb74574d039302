package org.gatebeat.audio;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The head of a section of a WAV or AIFF file.
 *
 * <p>The JDK's readers of these files give up on a float WAV with long metadata, and misread an AIFF that has a chunk
 * of odd length or an offset before its samples.
 */
record Chunk(String name, long length, ByteOrder order) {
    /** The name, length and type that start a file. */
    static final int FILE_HEADER_BYTES = 12;

    private static final int LONGEST_DESCRIPTION = 64;

    static Chunk read(ByteSource source, ByteOrder order) throws IOException {
        String name = ByteSource.text(source.take(4), 0, 4);
        return new Chunk(
                name, Integer.toUnsignedLong(source.takeFields(4).order(order).getInt()), order);
    }

    /** Passes the chunk, and returns as much of its start as a description of samples can fill. */
    ByteBuffer pass(ByteSource source) throws IOException {
        ByteBuffer start = source.takeFields((int) Math.min(length, LONGEST_DESCRIPTION));
        source.skipNBytes(length + length % 2 - start.limit());
        return start.order(order);
    }
}
