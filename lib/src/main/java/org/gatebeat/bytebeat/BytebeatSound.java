package org.gatebeat.bytebeat;

import java.util.concurrent.atomic.AtomicReference;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.formula.Song;
import org.jspecify.annotations.Nullable;

/**
 * A bytebeat as a sound, with JavaScript's semantics. Songs from strangers are safe: each reader plays in a process
 * of its own, with bounded time and memory, which ends when the reader is closed.
 *
 * <pre>{@code
 * Sound melody = new BytebeatSound(Song.parse("t*(42&t>>10)"), "melody", 1);
 * }</pre>
 */
public final class BytebeatSound implements Sound {
    private final Song song;
    private final String name;
    private final long seed;
    private final SoundFormat format;

    /** The process that found the channels, kept for the first reader. */
    private final AtomicReference<@Nullable SongProcess> unread = new AtomicReference<>();

    /**
     * Starts the song, and refuses one that cannot start.
     *
     * @param name what messages call it
     * @param seed chooses what {@code random} gives
     */
    public BytebeatSound(Song song, String name, long seed) {
        this.song = song;
        this.name = name;
        this.seed = seed;
        SongProcess first = new SongProcess(song, name, seed);
        unread.set(first);
        format = new SoundFormat(
                song.rate(), first.channels(), song.mode().isEightBit() ? ByteSound.BITS : SoundFormat.FLOAT);
    }

    @Override
    public SoundFormat format() {
        return format;
    }

    @Override
    public boolean isEndless() {
        return true;
    }

    @Override
    public SoundReader open() {
        SongProcess first = unread.getAndSet(null);
        return first != null ? first : new SongProcess(song, name, seed);
    }
}
