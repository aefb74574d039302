package org.gatebeat.lofi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.gatebeat.audio.ChunkedReader;
import org.gatebeat.audio.Limiter;
import org.gatebeat.audio.Loudness;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;

/**
 * Recordings one after another, each ringing on into the next. The next is got ready on another thread while one
 * plays, so there is no wait between them.
 *
 * @param count {@link #ENDLESS} for a radio
 * @param fadesOut whether the last recording fades to nothing as it ends
 */
record Playlist(IntFunction<Recording> recordings, int count, boolean fadesOut, Set<Stem> heard) implements Sound {
    static final int ENDLESS = Integer.MAX_VALUE;

    /** Of a sample. It leaves room for the peaks between samples, and for those that MP3 adds. */
    private static final double CEILING = Loudness.gain(-1.8);

    private static final int CHUNK = 2048;
    private static final long RING_FRAMES = 3L * Band.RATE;
    private static final long FADE_FRAMES = 2L * Band.RATE;

    /** Held down wherever the whole band would pass the ceiling, so that stems still add up. */
    Sound limited() {
        return new Limiter(this, new Playlist(recordings, count, fadesOut, Band.EVERYONE), CEILING);
    }

    @Override
    public SoundFormat format() {
        return new SoundFormat(Band.RATE, 2, SoundFormat.FLOAT);
    }

    @Override
    public boolean isEndless() {
        return count == ENDLESS;
    }

    @Override
    public SoundReader open() {
        return new Pass();
    }

    /** A recording that is heard from frame {@code start} of the playlist, and has faded away by {@code end}. */
    private record Playing(SoundReader reader, long start, long end, long fade) {}

    private final class Pass extends ChunkedReader {
        private final List<Playing> playing = new ArrayList<>();
        private final float[] part = new float[2 * CHUNK];
        private CompletableFuture<Recording> next = CompletableFuture.completedFuture(recordings.apply(0));
        private int started;
        private long nextStart;
        private long now;

        Pass() {
            super(CHUNK);
        }

        @Override
        protected int fill(float[] frames) {
            while (started < count && nextStart < now + CHUNK) {
                startNext();
            }
            Arrays.fill(frames, 0);
            playing.forEach(one -> add(one, frames));
            int filled = Math.clamp(nextStart - now, 0, CHUNK);
            now += CHUNK;
            playing.removeIf(one -> one.end() <= now);
            return filled;
        }

        private void startNext() {
            Recording recording = next.join();
            int following = ++started;
            if (following < count) {
                next = CompletableFuture.supplyAsync(() -> recordings.apply(following));
            }
            boolean last = following == count && fadesOut;
            long ring =
                    last ? Math.min(FADE_FRAMES, recording.frames() / 4) : Math.min(RING_FRAMES, recording.frames());
            long end = nextStart + recording.frames() + (last ? 0 : ring);
            SoundReader reader = recording.band().sound(heard, recording.gain()).open();
            playing.add(new Playing(reader, nextStart, end, last ? ring : ring / 2));
            nextStart += recording.frames();
        }

        private void add(Playing one, float[] frames) {
            int first = Math.clamp(one.start() - now, 0, CHUNK);
            int length = one.reader().read(part, Math.clamp(one.end() - now, 0, CHUNK) - first);
            long left = one.end() - now - first;
            for (int frame = Math.clamp(left - one.fade(), 0, length); frame < length; frame++) {
                float share = (float) (left - frame) / one.fade();
                part[2 * frame] *= share;
                part[2 * frame + 1] *= share;
            }
            for (int index = 0; index < 2 * length; index++) {
                frames[2 * first + index] += part[index];
            }
        }
    }
}
