package org.gatebeat.audio;

import java.io.IOException;
import java.nio.ByteBuffer;

/** The 32 bits that start an MPEG audio frame, or any other 32 bits that may be mistaken for them. */
record Mp3Header(int word) {
    static final int BYTES = 4;

    private static final int MPEG_1 = 3;
    private static final int MPEG_2 = 2;
    private static final int RESERVED_VERSION = 1;
    private static final int[] MPEG_1_RATES = {44100, 48000, 32000};
    private static final int[] MPEG_1_KILOBITS = {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0};
    private static final int[] MPEG_2_KILOBITS = {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0};

    /** How far to look for frames past bytes that are none. */
    private static final int SEARCH_BYTES = 1 << 15;

    /** Headers in a row that are no accident. */
    private static final int CONVINCING_RUN = 3;

    /** Past the end of {@code bytes} lies an invalid header. */
    static Mp3Header at(byte[] bytes, int offset) {
        return new Mp3Header(
                offset + BYTES > bytes.length ? 0 : ByteBuffer.wrap(bytes).getInt(offset));
    }

    /** Moves to a run of frames if one starts soon, and tells whether it did. */
    static boolean skipToFrames(ByteSource source) throws IOException {
        byte[] ahead = source.peek(SEARCH_BYTES);
        for (int offset = 0; offset < ahead.length; offset++) {
            if (startsRun(ahead, offset)) {
                source.skipNBytes(offset);
                return true;
            }
        }
        return false;
    }

    /** Whether this is Layer III with a stated bit rate. */
    boolean isValid() {
        return (word & 0xFFE6_0000) == 0xFFE2_0000
                && version() != RESERVED_VERSION
                && rateCode() < MPEG_1_RATES.length
                && kilobits() > 0;
    }

    boolean continues(Mp3Header first) {
        return isValid() && rate() == first.rate() && channels() == first.channels();
    }

    int rate() {
        return MPEG_1_RATES[rateCode()] / (version() == MPEG_1 ? 1 : version() == MPEG_2 ? 2 : 4);
    }

    int channels() {
        return (word >> 6 & 3) == 3 ? 1 : 2;
    }

    /** The samples of each channel that the frame holds. */
    int samples() {
        return version() == MPEG_1 ? 1152 : 576;
    }

    int frameBytes() {
        return samples() / Byte.SIZE * kilobits() * 1000 / rate() + (word >> 9 & 1);
    }

    /** Where the side information ends, and a Xing tag would start. */
    int tagOffset() {
        if (version() == MPEG_1) {
            return BYTES + (channels() == 1 ? 17 : 32);
        }
        return BYTES + (channels() == 1 ? 9 : 17);
    }

    private static boolean startsRun(byte[] bytes, int start) {
        Mp3Header first = at(bytes, start);
        int offset = start;
        for (int count = 0; count < CONVINCING_RUN; count++) {
            Mp3Header header = at(bytes, offset);
            if (!header.continues(first)) {
                // A very short file ends, or reaches its closing tag, before the run is complete.
                return start == 0
                        && count > 0
                        && (offset >= bytes.length
                                || ByteSource.text(bytes, offset, 3).equals("TAG"));
            }
            offset += header.frameBytes();
        }
        return true;
    }

    private int version() {
        return word >> 19 & 3;
    }

    private int rateCode() {
        return word >> 10 & 3;
    }

    private int kilobits() {
        return (version() == MPEG_1 ? MPEG_1_KILOBITS : MPEG_2_KILOBITS)[word >> 12 & 15];
    }
}
