package org.gatebeat.lofi;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.gatebeat.audio.Sound;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * Whole bars of recorded drums. They are fitted to a tempo as on a sampler: by up to three semitones of speed, and
 * beyond that by cutting them into sixteenths and moving those.
 */
public final class DrumLoop {
    /** Three semitones. */
    private static final double MOST_SPEED = 1.19;

    private static final double SLOWEST_GUESS = 68;
    private static final double SHORTEST_BAR_SECONDS = 0.8;
    private static final double LEVEL = 0.075;
    private static final double HIGHEST_PEAK = 0.55;

    /** Slices start this many frames early, to keep their attack, and fade into each other over as many. */
    private static final int LEAD = 180;

    private final Clip clip;
    private final int bars;

    private DrumLoop(Clip clip, int bars) {
        this.clip = clip;
        this.bars = bars;
    }

    /** With no number of bars, it is taken for the power of two that puts its tempo from 68 to 136. */
    public static DrumLoop of(Sound sound, OptionalInt bars) {
        Clip clip = Clip.read(sound, Limits.DRUM_LOOP_SECONDS + 1);
        double seconds = (double) clip.frames() / Band.RATE;
        if (seconds < SHORTEST_BAR_SECONDS || seconds > Limits.DRUM_LOOP_SECONDS) {
            throw new BadInputException(
                    "a drum loop must last from %s to %d s. Cut it to a few whole bars.",
                    SHORTEST_BAR_SECONDS, Limits.DRUM_LOOP_SECONDS);
        }
        int guess = 1;
        while (guess * Section.BEATS * 60 / seconds < SLOWEST_GUESS) {
            guess *= 2;
        }
        int most = (int) (seconds / SHORTEST_BAR_SECONDS);
        return new DrumLoop(clip, Limits.within("The drum loop's number of bars", bars.orElse(guess), 1, most));
    }

    /** The loop wherever the drummer would keep the beat. */
    List<Hit> hits(Track track) {
        int steps = bars * Grooves.STEPS;
        double stepFrames = 60.0 * Band.RATE / track.bpm() / 4;
        List<Clip> slices = IntStream.range(0, steps)
                .mapToObj(step -> slice(step, (double) clip.frames() / steps, stepFrames))
                .toList();
        double gain = Math.min(LEVEL / clip.rootMeanSquare(), HIGHEST_PEAK / clip.peak());
        List<Hit> hits = new ArrayList<>();
        for (Section section : track.sections()) {
            for (int step = 4 * section.start(); step < 4 * section.beatEnd(); step++) {
                Clip slice = slices.get((step - 4 * section.start()) % steps);
                hits.add(new Hit(Math.round(step * stepFrames) - LEAD, slice, gain, 0));
            }
        }
        return hits;
    }

    /** A slice that runs out before the next is due goes on backwards as it fades. */
    private Clip slice(int step, double ownFrames, double stepFrames) {
        double speed = Math.clamp(ownFrames / stepFrames, 1 / MOST_SPEED, MOST_SPEED);
        double turn = ownFrames / speed;
        int frames = (int) Math.round(stepFrames) + LEAD;
        boolean stretched = stepFrames > turn + 1;
        return clip.map(frames, (from, at) -> {
            double past = stretched ? Math.max(0, at - turn) : 0;
            double fade = past == 0 ? 1 : Math.max(0, 1 - past / Math.min(turn / 2, frames - turn));
            double place = step * ownFrames + (at - 2 * past - LEAD) * speed;
            int whole = (int) Math.floor(place);
            float before = from[Math.floorMod(whole, from.length)];
            double sample = before + (place - whole) * (from[Math.floorMod(whole + 1, from.length)] - before);
            return sample * fade * Math.min(1, Math.min(at, frames - at) / (double) LEAD);
        });
    }
}
