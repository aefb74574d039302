package org.gatebeat.audio;

import java.io.IOException;
import java.nio.file.Path;
import net.sourceforge.javaflacencoder.EncodingConfiguration;
import net.sourceforge.javaflacencoder.EncodingConfiguration.SubframeType;
import net.sourceforge.javaflacencoder.FLACEncoder;
import net.sourceforge.javaflacencoder.FLACFileOutputStream;
import net.sourceforge.javaflacencoder.StreamConfiguration;

/** Writes a FLAC file at the sound's own depth, up to 24 bits. */
final class FlacWriter {
    /** The encoder's predictors run off the end of a last block that is shorter than they are. */
    private static final int SHORTEST_PREDICTED = 32;

    private FlacWriter() {}

    static long write(Sound sound, Path file) throws IOException {
        int channels = sound.format().channels();
        int bits = Math.min(sound.format().bits(), StreamConfiguration.MAX_BITS_PER_SAMPLE);
        int rate = (int) Math.round(sound.format().rate());
        StreamConfiguration shape = new StreamConfiguration(channels, Blocks.FRAMES, Blocks.FRAMES, rate, bits);
        if (!shape.isValid()) {
            throw new IOException("FLAC holds at most 8 channels and 655,350 Hz. Write a .wav file instead");
        }
        FLACEncoder encoder = new FLACEncoder();
        encoder.setStreamConfiguration(shape);
        int[] values = new int[Blocks.FRAMES * channels];
        try (FLACFileOutputStream out = new FLACFileOutputStream(file.toFile())) {
            encoder.setOutputStream(out);
            encoder.openFLACStream();
            long total = Blocks.each(sound, (block, frames) -> {
                for (int index = 0; index < frames * channels; index++) {
                    values[index] = Pcm.fromSample(block[index], bits);
                }
                encoder.setEncodingConfiguration(method(frames));
                encoder.addSamples(values, frames);
                encoder.encodeSamples(frames, false);
            });
            encoder.encodeSamples(encoder.samplesAvailableToEncode(), true);
            return total;
        }
    }

    /** Left to choose for itself, the encoder prints to standard error on meeting noise. */
    private static EncodingConfiguration method(int frames) {
        EncodingConfiguration method = new EncodingConfiguration();
        method.setSubframeType(frames < SHORTEST_PREDICTED ? SubframeType.VERBATIM : SubframeType.FIXED);
        return method;
    }
}
