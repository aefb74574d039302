package org.gatebeat.audio;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.Set;

/**
 * What an encoder says of its stream in a first frame that holds no sound. All three count decoded samples.
 *
 * @param delay those before the sound starts
 * @param padding those after it ends
 * @param length all of them, or 0 if unknown
 */
record Mp3Tag(int delay, int padding, long length) {
    static final Mp3Tag NONE = new Mp3Tag(0, 0, 0);

    /** What a decoder's filter banks add to the encoder's own delay. */
    private static final int DECODER_DELAY = 529;

    /** Of the fields that a Xing tag may flag: frames, bytes, seek table and quality. */
    private static final int[] FIELD_BYTES = {4, 4, 100, 4};

    private static final Set<String> ENCODERS_STATING_DELAY = Set.of("LAME", "Lavf", "Lavc");
    private static final int DELAY_OFFSET = 20;
    private static final int VBRI_OFFSET = 36;

    static Optional<Mp3Tag> in(byte[] frame) {
        Mp3Header header = Mp3Header.at(frame, 0);
        String name = ByteSource.text(frame, header.tagOffset(), 4);
        if (!name.equals("Xing") && !name.equals("Info")) {
            return ByteSource.text(frame, VBRI_OFFSET, 4).equals("VBRI") ? Optional.of(NONE) : Optional.empty();
        }
        ByteBuffer fields = ByteBuffer.wrap(frame);
        int flags = fields.getInt(header.tagOffset() + 4);
        int offset = header.tagOffset() + 8;
        long length = (flags & 1) == 0 ? 0 : Integer.toUnsignedLong(fields.getInt(offset)) * header.samples();
        for (int field = 0; field < FIELD_BYTES.length; field++) {
            offset += (flags >> field & 1) * FIELD_BYTES[field];
        }
        if (!ENCODERS_STATING_DELAY.contains(ByteSource.text(frame, offset, 4))) {
            return Optional.of(new Mp3Tag(0, 0, length));
        }
        // Two numbers of 12 bits end this word.
        int gaps = fields.getInt(offset + DELAY_OFFSET);
        return Optional.of(
                new Mp3Tag((gaps >> 12 & 0xFFF) + DECODER_DELAY, Math.max(0, (gaps & 0xFFF) - DECODER_DELAY), length));
    }
}
