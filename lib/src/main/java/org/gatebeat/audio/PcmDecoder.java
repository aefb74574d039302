package org.gatebeat.audio;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads the uncompressed samples of a WAV or AIFF file. */
final class PcmDecoder implements Decoder {
    /** The length of samples that go on to the end of the file. */
    static final long UNKNOWN_LENGTH = Long.MAX_VALUE;

    enum Coding {
        SIGNED,
        UNSIGNED,
        FLOAT
    }

    /** How samples lie in a file, each in {@code width} bytes. */
    record Layout(double rate, int channels, int width, Coding coding, ByteOrder order) {
        int frameBytes() {
            return width * channels;
        }
    }

    private final ByteSource source;
    private final Layout layout;
    private final SoundFormat format;
    private final boolean lengthIsKnown;
    private long framesLeft;

    PcmDecoder(ByteSource source, Layout layout, long frames) throws IOException {
        int bits = layout.width() * Byte.SIZE;
        if (layout.coding() == Coding.FLOAT ? bits != Float.SIZE && bits != Double.SIZE : bits < 1 || bits > 32) {
            throw new UnreadableException("its kind of " + bits + "-bit samples is not supported");
        }
        this.source = source;
        this.layout = layout;
        this.format = new SoundFormat(layout.rate(), layout.channels(), Math.min(bits, SoundFormat.FLOAT));
        this.lengthIsKnown = frames != UNKNOWN_LENGTH;
        this.framesLeft = frames;
    }

    @Override
    public SoundFormat format() {
        return format;
    }

    @Override
    public float @Nullable [] next() throws IOException {
        byte[] bytes = source.readNBytes((int) Math.min(framesLeft, Blocks.FRAMES) * layout.frameBytes());
        int frames = bytes.length / layout.frameBytes();
        if (frames == 0) {
            if (lengthIsKnown && framesLeft > 0) {
                throw new EOFException();
            }
            return null;
        }
        framesLeft -= frames;
        float[] samples = new float[frames * layout.channels()];
        for (int index = 0; index < samples.length; index++) {
            samples[index] = sample(bytes, index * layout.width());
        }
        return samples;
    }

    private float sample(byte[] bytes, int start) {
        int width = layout.width();
        boolean bigEndian = layout.order().equals(ByteOrder.BIG_ENDIAN);
        long word = bytes[start + (bigEndian ? 0 : width - 1)];
        for (int place = 1; place < width; place++) {
            word = word << Byte.SIZE | Byte.toUnsignedInt(bytes[start + (bigEndian ? place : width - 1 - place)]);
        }
        return switch (layout.coding()) {
            case SIGNED -> Pcm.toSample(word, width * Byte.SIZE);
            case UNSIGNED -> Pcm.toSample((word & ByteSound.MAX) - ByteSound.SILENCE, ByteSound.BITS);
            case FLOAT ->
                width == Float.BYTES ? Float.intBitsToFloat((int) word) : (float) Double.longBitsToDouble(word);
        };
    }
}
