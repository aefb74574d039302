package org.gatebeat.audio;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** The bytes of an audio file, with a look ahead. */
final class ByteSource extends BufferedInputStream {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int ID3_HEADER_BYTES = 10;
    private static final int ID3_HAS_FOOTER = 0x10;

    ByteSource(InputStream bytes) {
        super(bytes, BUFFER_BYTES);
    }

    /** Up to {@code length} bytes as one character each. */
    static String text(byte[] bytes, int from, int length) {
        int start = Math.min(from, bytes.length);
        return new String(bytes, start, Math.min(length, bytes.length - start), StandardCharsets.ISO_8859_1);
    }

    /** The next bytes, fewer at the end of the file, which are left to be read again. */
    byte[] peek(int length) throws IOException {
        mark(length);
        byte[] bytes = readNBytes(length);
        reset();
        return bytes;
    }

    boolean startsWith(String magic) throws IOException {
        return text(peek(magic.length()), 0, magic.length()).equals(magic);
    }

    boolean isAtEnd() throws IOException {
        return peek(1).length == 0;
    }

    /** Reads exactly {@code length} bytes. */
    byte[] take(int length) throws IOException {
        byte[] bytes = readNBytes(length);
        if (bytes.length < length) {
            throw new EOFException();
        }
        return bytes;
    }

    ByteBuffer takeFields(int length) throws IOException {
        return ByteBuffer.wrap(take(length));
    }

    /** Passes the ID3v2 tags that may stand before MP3 or FLAC data. */
    void skipId3Tags() throws IOException {
        while (startsWith("ID3")) {
            ByteBuffer header = takeFields(ID3_HEADER_BYTES);
            int length = Integer.compress(header.getInt(6), 0x7F7F7F7F);
            skipNBytes(length + ((header.get(5) & ID3_HAS_FOOTER) == 0 ? 0 : ID3_HEADER_BYTES));
        }
    }
}
