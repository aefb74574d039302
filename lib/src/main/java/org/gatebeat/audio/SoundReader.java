package org.gatebeat.audio;

/** One pass through a {@link Sound}. */
public interface SoundReader extends AutoCloseable {
    /**
     * Fills the start of {@code block} with interleaved samples, full scale being -1 to 1.
     *
     * @return the frames read, which is less than {@code frames} only at the end of the sound
     */
    int read(float[] block, int frames);

    @Override
    default void close() {}
}
