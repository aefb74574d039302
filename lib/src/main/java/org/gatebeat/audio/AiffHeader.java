package org.gatebeat.audio;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.gatebeat.audio.PcmDecoder.Coding;
import org.gatebeat.audio.PcmDecoder.Layout;

/** Reads what comes before the samples of an AIFF or AIFF-C file. */
final class AiffHeader {
    private static final ByteOrder ORDER = ByteOrder.BIG_ENDIAN;
    private static final int EXPONENT_BIAS = 16383;

    private AiffHeader() {}

    static Decoder read(ByteSource source) throws IOException {
        byte[] start = source.take(Chunk.FILE_HEADER_BYTES);
        ByteBuffer common = null;
        Chunk chunk = Chunk.read(source, ORDER);
        for (; !chunk.name().equals("SSND"); chunk = Chunk.read(source, ORDER)) {
            ByteBuffer fields = chunk.pass(source);
            if (chunk.name().equals("COMM")) {
                common = fields;
            }
        }
        if (common == null) {
            throw new UnreadableException("no description comes before its samples");
        }
        source.skipNBytes(Integer.toUnsignedLong(source.takeFields(8).getInt()));
        String compression = ByteSource.text(start, 8, 4).equals("AIFC")
                ? StandardCharsets.ISO_8859_1.decode(common.slice(18, 4)).toString()
                : "NONE";
        Layout layout = layout(common, compression);
        long frames = Integer.toUnsignedLong(common.getInt(2));
        // Writing into a pipe, ffmpeg leaves the lengths at 0 and sox makes them huge.
        boolean standIn = chunk.length() == 0 || frames == 0x7F00_0000 / Math.max(1, layout.frameBytes());
        return new PcmDecoder(source, layout, standIn ? PcmDecoder.UNKNOWN_LENGTH : frames);
    }

    private static Layout layout(ByteBuffer common, String compression) throws IOException {
        int channels = common.getChar(0);
        int width = Math.ceilDiv(common.getChar(6), Byte.SIZE);
        // An 80-bit float: the exponent, then a 64-bit mantissa whose leading one is stored.
        double rate = Math.scalb((double) (common.getLong(10) >>> 1), common.getChar(8) - EXPONENT_BIAS - 62);
        return switch (compression) {
            case "NONE", "twos", "in24", "in32" -> new Layout(rate, channels, width, Coding.SIGNED, ORDER);
            case "sowt" -> new Layout(rate, channels, width, Coding.SIGNED, ByteOrder.LITTLE_ENDIAN);
            case "raw " -> new Layout(rate, channels, 1, Coding.UNSIGNED, ORDER);
            case "fl32", "FL32" -> new Layout(rate, channels, Float.BYTES, Coding.FLOAT, ORDER);
            case "fl64", "FL64" -> new Layout(rate, channels, Double.BYTES, Coding.FLOAT, ORDER);
            default -> throw new UnreadableException("it is a compressed AIFF, which is not supported");
        };
    }
}
