package org.gatebeat.audio;

import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Walks the frames of an MP3, and cuts off the delay and padding that its encoder declares. */
final class Mp3Decoder implements Decoder {
    private static final int ID3V1_BYTES = 128;

    private final ByteSource source;
    private final Mp3Header first;
    private final SoundFormat format;
    private final Mp3Tag tag;
    private final Mp3Synthesis synthesis = new Mp3Synthesis();
    private long position;

    Mp3Decoder(ByteSource source) throws IOException {
        this.source = source;
        first = header();
        format = new SoundFormat(first.rate(), first.channels(), SoundFormat.FLOAT);
        Optional<Mp3Tag> found = Mp3Tag.in(source.peek(first.frameBytes()));
        if (found.isPresent()) {
            source.skipNBytes(first.frameBytes());
        }
        tag = found.orElse(Mp3Tag.NONE);
    }

    @Override
    public SoundFormat format() {
        return format;
    }

    @Override
    public float @Nullable [] next() throws IOException {
        skipTags();
        Mp3Header header = header();
        if (!header.continues(first)) {
            requireProperEnd();
            return null;
        }
        float[] samples = synthesis.decode(source.take(header.frameBytes()));
        int from = Math.clamp(tag.delay() - position, 0, header.samples());
        // Frames past the declared length belong to a file that was joined on.
        int to = position < tag.length()
                ? Math.clamp(tag.length() - tag.padding() - position, from, header.samples())
                : header.samples();
        position += header.samples();
        return Arrays.copyOfRange(samples, from * format.channels(), to * format.channels());
    }

    private Mp3Header header() throws IOException {
        return Mp3Header.at(source.peek(Mp3Header.BYTES), 0);
    }

    /** Files that were joined end to end have tags between their frames. */
    private void skipTags() throws IOException {
        if (source.startsWith("TAG")) {
            source.readNBytes(ID3V1_BYTES);
        }
        source.skipId3Tags();
    }

    /** Closing tags come in many kinds, so anything may follow the sound except more sound. */
    private void requireProperEnd() throws IOException {
        if (Mp3Header.skipToFrames(source)) {
            throw header().continues(first)
                    ? UnreadableException.damaged("there is a gap between its frames")
                    : new UnreadableException("its rate or channels change");
        }
        if (position < tag.length()) {
            throw new EOFException();
        }
    }
}
