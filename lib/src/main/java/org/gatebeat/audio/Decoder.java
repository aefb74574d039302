package org.gatebeat.audio;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Turns the bytes of one kind of file into samples. It throws {@link java.io.EOFException} if they end too soon, and
 * {@link UnreadableException} if they make no sense.
 */
interface Decoder {
    SoundFormat format();

    /** Some more whole frames, interleaved, and possibly none; null at the end of the sound. */
    float @Nullable [] next() throws IOException;
}
