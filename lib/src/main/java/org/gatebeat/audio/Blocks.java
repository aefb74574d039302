package org.gatebeat.audio;

import java.util.function.DoubleConsumer;
import org.gatebeat.job.BadInputException;

/** Walks a sound block by block. */
public final class Blocks {
    /** Frames in a full block. */
    public static final int FRAMES = 4096;

    /** Takes the blocks of a sound in turn. */
    @FunctionalInterface
    public interface Sink<E extends Exception> {
        /** The start of {@code block} holds {@code frames} interleaved frames, until the next call. */
        void accept(float[] block, int frames) throws E;
    }

    private Blocks() {}

    /** Reads {@code sound} to its end, if it has one, and returns its length in frames. */
    public static <E extends Exception> long each(Sound sound, Sink<E> sink) throws E {
        float[] block = new float[FRAMES * sound.format().channels()];
        long total = 0;
        try (SoundReader reader = sound.open()) {
            for (int frames = FRAMES; frames == FRAMES; total += frames) {
                frames = reader.read(block, FRAMES);
                if (frames > 0) {
                    sink.accept(block, frames);
                }
            }
        }
        return total;
    }

    /** Like {@link #each}, one interleaved sample at a time. */
    public static long eachSample(Sound sound, DoubleConsumer sink) {
        int channels = sound.format().channels();
        return each(sound, (block, frames) -> {
            for (int index = 0; index < frames * channels; index++) {
                sink.accept(block[index]);
            }
        });
    }

    /** Refuses a sound that work on all of it would never finish with. */
    public static Sound requireFinite(Sound sound) {
        if (sound.isEndless()) {
            throw new BadInputException("The sound never ends. Give it a length.");
        }
        return sound;
    }
}
