package org.gatebeat.audio;

import java.util.function.Function;

/** A sound made from another as it is read. Each pass gets a fresh {@code filter}, and closes the source after it. */
record Derived(Sound source, SoundFormat format, boolean isEndless, Function<SoundReader, SoundReader> filter)
        implements Sound {
    @Override
    public SoundReader open() {
        SoundReader input = source.open();
        SoundReader output = filter.apply(input);
        return new SoundReader() {
            @Override
            public int read(float[] block, int frames) {
                return output.read(block, frames);
            }

            @Override
            public void close() {
                input.close();
            }
        };
    }
}
