package org.gatebeat.lofi;

import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.gatebeat.audio.ChunkedReader;
import org.gatebeat.audio.Limiter;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;

/**
 * New tracks without end or gap, in 16-bit stereo at 44.1 kHz. The first is the one that {@link Mix} makes of the seed.
 *
 * @param announcer is told of each track as reading reaches it
 */
public record Radio(LofiOptions options, long seed, Consumer<Track> announcer) implements Sound {
    private static final int CHUNK = 1024;

    /** A radio that announces nothing. */
    public Radio(LofiOptions options, long seed) {
        this(options, seed, _ -> {});
    }

    @Override
    public SoundFormat format() {
        return new SoundFormat(Band.RATE, 2, Limiter.BITS);
    }

    @Override
    public boolean isEndless() {
        return true;
    }

    @Override
    public SoundReader open() {
        return new Broadcast();
    }

    private final class Broadcast extends ChunkedReader {
        private final Queue<Track> unannounced = new ConcurrentLinkedQueue<>();
        private final SoundReader air;
        private long nextSeed = seed;
        private long untilNext;

        Broadcast() {
            super(CHUNK);
            air = new Playlist(this::record, Playlist.ENDLESS, false, Band.EVERYONE)
                    .limited()
                    .open();
        }

        @Override
        protected int fill(float[] frames) {
            int count = air.read(frames, CHUNK);
            untilNext -= count;
            if (untilNext < 0) {
                Track track = unannounced.remove();
                announcer.accept(track);
                untilNext += track.frames();
            }
            return count;
        }

        /** The playlist asks for each track once, in order. */
        private Recording record(int number) {
            Track track = Composer.compose(options, OptionalLong.empty(), false, nextSeed);
            nextSeed = track.nextSeed();
            unannounced.add(track);
            Band band = Band.of(track, number, options);
            return new Recording(band, band.gain(track.frames()), track.frames());
        }
    }
}
