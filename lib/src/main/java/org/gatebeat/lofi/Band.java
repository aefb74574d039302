package org.gatebeat.lofi;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.gatebeat.audio.ChunkedReader;
import org.gatebeat.audio.Loudness;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.music.Part;
import org.gatebeat.music.Score;

/** The instruments, ready to play a score. Their sound has no end: it dies away. */
final class Band {
    static final int RATE = 44_100;
    static final Set<Stem> EVERYONE = Set.copyOf(EnumSet.allOf(Stem.class));

    /** Frames from one move of the controls to the next. */
    static final int BLOCK = 128;

    static final double BLOCK_SECONDS = (double) BLOCK / RATE;

    private static final double TARGET_LUFS = -14;
    private static final double MOST_BOOST_DB = 18;

    /** Nearly all the power lies low, so a rehearsal at a quarter of the rate finds the loudness. */
    private static final int REHEARSAL_STRIDE = 4;

    /** The ambience goes on by about a track's length from one to the next. */
    private static final long AMBIENCE_STRIDE = 119L * RATE;

    private final Score score;
    private final List<Cue> cues;
    private final List<Hit> hits;
    private final Tone tone;
    private final Bed bed;

    Band(Score score, List<Hit> hits, Tone tone, Bed bed) {
        this.score = score;
        this.hits = hits;
        this.tone = tone;
        this.bed = bed;
        cues = Cue.of(score);
    }

    /** The band for the track with this number in a mix. */
    static Band of(Track track, int number, LofiOptions options) {
        SplittableRandom random = Job.seeded(track.seed()).random(2);
        List<Hit> hits = options.drumLoop()
                .map(loop -> loop.hits(track))
                .orElseGet(() -> Hit.of(track.score(), options.samples()));
        Bed bed = new Bed(
                random.nextDouble(0.6, 1.1),
                options.ambience(),
                number * AMBIENCE_STRIDE,
                track.frames(),
                random.nextLong());
        return new Band(track.score(), hits, Tone.of(track, random), bed);
    }

    /** The frame at which a beat falls. */
    static long frame(Score score, double beat) {
        return Math.round(score.tempo().seconds(beat) * RATE);
    }

    /** The gain that brings the first {@code frames} to the loudness that streaming services play at. */
    double gain(long frames) {
        double lufs =
                Loudness.lufs(Sounds.take(new Take(this, EVERYONE, 1, REHEARSAL_STRIDE), frames / REHEARSAL_STRIDE));
        return Double.isFinite(lufs) ? Loudness.gain(Math.min(MOST_BOOST_DB, TARGET_LUFS - lufs)) : 1;
    }

    Sound sound(Set<Stem> heard, double gain) {
        return new Take(this, heard, gain, 1);
    }

    private record Take(Band band, Set<Stem> heard, double gain, int stride) implements Sound {
        @Override
        public SoundFormat format() {
            return new SoundFormat((double) RATE / stride, 2, SoundFormat.FLOAT);
        }

        @Override
        public boolean isEndless() {
            return true;
        }

        @Override
        public SoundReader open() {
            return band.new Players(this);
        }
    }

    private final class Players extends ChunkedReader {
        private final Take take;
        private final Desk desk;
        private final Bed.Player vinyl;
        private final Channels channels = new Channels(score);
        private final Deque<Voice> voices = new ArrayDeque<>();
        private final Deque<Hit> ringing = new ArrayDeque<>();
        private final float[] wave;
        private final float[] spare;
        private int nextCue;
        private int nextHit;
        private long now;

        Players(Take take) {
            super(BLOCK / take.stride());
            this.take = take;
            desk = new Desk(tone, take.stride());
            vinyl = bed.new Player(take.stride());
            wave = new float[BLOCK / take.stride()];
            spare = new float[wave.length];
        }

        @Override
        protected int fill(float[] frames) {
            double drumsBefore = channels.gain(Part.DRUMS);
            startWhatIsDue();
            for (int left = voices.size(); left > 0; left--) {
                Voice voice = voices.remove();
                if (voice.play(channels, desk.bus(voice.stem()), wave, spare)) {
                    voices.add(voice);
                }
            }
            // The drums play even when unheard, since the others duck under them.
            for (int left = ringing.size(); left > 0; left--) {
                Hit hit = ringing.remove();
                hit.clip().addTo(desk.bus(Stem.DRUMS), now - hit.frame(), take.stride(), hit.gain(), hit.pan());
                if (now + BLOCK < hit.frame() + hit.clip().frames()) {
                    ringing.add(hit);
                }
            }
            desk.bus(Stem.DRUMS).scale(drumsBefore, channels.gain(Part.DRUMS));
            if (take.heard().contains(Stem.AMBIENCE) && bed.frames() > 0) {
                vinyl.play(desk.bus(Stem.AMBIENCE), now);
            }
            desk.mix((double) now / RATE, take.heard().contains(Stem.DRUMS), take.gain(), frames);
            now += BLOCK;
            return wave.length;
        }

        private void startWhatIsDue() {
            channels.advanceTo(now + BLOCK / 2);
            for (; nextCue < cues.size() && cues.get(nextCue).frame() < now + BLOCK / 2; nextCue++) {
                Cue cue = cues.get(nextCue);
                if (take.heard().contains(cue.patch().stem)) {
                    admit(voices, new Voice(cue, (double) RATE / take.stride()));
                }
            }
            for (; nextHit < hits.size() && hits.get(nextHit).frame() < now + BLOCK; nextHit++) {
                admit(ringing, hits.get(nextHit));
            }
        }

        private static <T> void admit(Deque<T> sounding, T newcomer) {
            if (sounding.size() == Limits.MIDI_VOICES) {
                sounding.remove();
            }
            sounding.add(newcomer);
        }
    }
}
