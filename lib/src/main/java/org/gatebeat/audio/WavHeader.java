package org.gatebeat.audio;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.gatebeat.audio.PcmDecoder.Coding;
import org.gatebeat.audio.PcmDecoder.Layout;

/** Reads and writes what comes before the samples of a WAV file. */
final class WavHeader {
    private static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;
    private static final int INTEGER = 1;
    private static final int FLOAT = 3;
    private static final int EXTENSIBLE = 0xFFFE;

    private WavHeader() {}

    static Decoder read(ByteSource source) throws IOException {
        source.skipNBytes(Chunk.FILE_HEADER_BYTES);
        Layout layout = null;
        Chunk chunk = Chunk.read(source, ORDER);
        for (; !chunk.name().equals("data"); chunk = Chunk.read(source, ORDER)) {
            ByteBuffer fields = chunk.pass(source);
            if (chunk.name().equals("fmt ")) {
                layout = layout(fields);
            }
        }
        if (layout == null) {
            throw UnreadableException.damaged("nothing says how its samples are stored");
        }
        return new PcmDecoder(source, layout, frames(chunk.length(), layout.frameBytes()));
    }

    /** The header for this many frames. Its size does not depend on their number. */
    static byte[] of(SoundFormat format, long frames) {
        boolean isFloat = format.bits() == SoundFormat.FLOAT;
        int rate = (int) Math.round(format.rate());
        int frameBytes = format.channels() * format.bits() / Byte.SIZE;
        long dataBytes = frames * frameBytes;
        ByteBuffer header = ByteBuffer.allocate(isFloat ? 58 : 44).order(ORDER);
        header.put(ascii("RIFF")).putInt((int) (header.capacity() - 8 + dataBytes + dataBytes % 2));
        header.put(ascii("WAVEfmt ")).putInt(isFloat ? 18 : 16);
        header.putShort((short) (isFloat ? FLOAT : INTEGER)).putShort((short) format.channels());
        header.putInt(rate).putInt(rate * frameBytes);
        header.putShort((short) frameBytes).putShort((short) format.bits());
        if (isFloat) {
            // Anything but integers must state the size of its extension, and its length in frames.
            header.putShort((short) 0).put(ascii("fact")).putInt(Integer.BYTES).putInt((int) frames);
        }
        header.put(ascii("data")).putInt((int) dataBytes);
        return header.array();
    }

    private static Layout layout(ByteBuffer fields) throws IOException {
        int tag = fields.getChar(0) == EXTENSIBLE ? fields.getChar(24) : fields.getChar(0);
        if (tag != INTEGER && tag != FLOAT) {
            throw new UnreadableException("it is a compressed WAV (format " + tag + "), which is not supported");
        }
        int width = Math.ceilDiv(fields.getChar(14), Byte.SIZE);
        Coding coding = tag == FLOAT ? Coding.FLOAT : width == 1 ? Coding.UNSIGNED : Coding.SIGNED;
        Layout layout = new Layout(Integer.toUnsignedLong(fields.getInt(4)), fields.getChar(2), width, coding, ORDER);
        if (layout.frameBytes() == 0 || layout.frameBytes() != fields.getChar(12)) {
            throw UnreadableException.damaged("its frame size does not match its depth and channels");
        }
        return layout;
    }

    /** A program that writes into a pipe cannot go back to fill in the length, and leaves a stand-in. */
    private static long frames(long dataBytes, int frameBytes) {
        long frames = dataBytes / frameBytes;
        boolean standIn = dataBytes == 0xFFFF_FFFFL
                || frames == 0x7FFF_F000L / frameBytes
                || frames == 0x7FFF_FFFFL / frameBytes
                || dataBytes == 0x8000_0000L;
        return standIn ? PcmDecoder.UNKNOWN_LENGTH : frames;
    }

    private static byte[] ascii(String name) {
        return name.getBytes(StandardCharsets.US_ASCII);
    }
}
