package org.gatebeat.audio;

import java.io.EOFException;
import java.io.IOException;
import java.util.stream.IntStream;

/** Reads a FLAC stream bit by bit, most significant first, and keeps the checksum of the frame. */
final class FlacBits {
    /** x^16 + x^15 + x^2 + 1. */
    private static final int POLYNOMIAL = 0x18005;

    private static final int[] CRC_OF_BYTE =
            IntStream.range(0, 256).map(FlacBits::checksumOf).toArray();

    private final ByteSource source;
    private final byte[] buffer = new byte[Blocks.FRAMES];
    private int buffered;
    private int used;
    private long pending;
    private int pendingBits;
    private int checksum;

    FlacBits(ByteSource source) {
        this.source = source;
    }

    /** Reads up to 56 bits. */
    long unsigned(int bits) throws IOException {
        while (pendingBits < bits) {
            loadByte();
        }
        pendingBits -= bits;
        long value = pending >>> pendingBits;
        pending -= value << pendingBits;
        return value;
    }

    int field(int bits) throws IOException {
        return (int) unsigned(bits);
    }

    long signed(int bits) throws IOException {
        return unsigned(bits) << (Long.SIZE - bits) >> (Long.SIZE - bits);
    }

    /** Counts the zeros before the next one, and passes that too. */
    long unary() throws IOException {
        long zeros = 0;
        while (pending == 0) {
            zeros += pendingBits;
            pendingBits = 0;
            loadByte();
        }
        int rest = Long.SIZE - 1 - Long.numberOfLeadingZeros(pending);
        zeros += pendingBits - 1 - rest;
        pendingBits = rest;
        pending -= 1L << rest;
        return zeros;
    }

    /** Passes the padding and checksum that end a frame. A sound frame leaves the sum at 0, ready for the next. */
    void endFrame() throws IOException {
        unsigned(pendingBits + Short.SIZE);
        if (checksum != 0) {
            throw UnreadableException.damaged("a frame fails its checksum");
        }
    }

    /** Between frames, the next byte without passing it, or -1 at the end of the file. */
    int peekByte() throws IOException {
        if (used == buffered) {
            buffered = source.readNBytes(buffer, 0, buffer.length);
            used = 0;
        }
        return buffered == 0 ? -1 : Byte.toUnsignedInt(buffer[used]);
    }

    private void loadByte() throws IOException {
        int next = peekByte();
        if (next < 0) {
            throw new EOFException();
        }
        used++;
        checksum = ((checksum & 0xFF) << Byte.SIZE) ^ CRC_OF_BYTE[(checksum >> Byte.SIZE) ^ next];
        pending = pending << Byte.SIZE | next;
        pendingBits += Byte.SIZE;
    }

    private static int checksumOf(int value) {
        int sum = value << Byte.SIZE;
        for (int bit = 0; bit < Byte.SIZE; bit++) {
            sum = (sum << 1) ^ (sum >= 0x8000 ? POLYNOMIAL : 0);
        }
        return sum;
    }
}
