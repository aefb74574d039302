package org.gatebeat.lofi;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;

/**
 * A track's tempo and length.
 *
 * @param bars before its ending, which takes whatever time is left
 */
record Timing(double bpm, int bars, long frames) {
    private static final double FRAMES_A_BAR_AT_ONE_BPM = 60.0 * Section.BEATS * Band.RATE;
    private static final double SHORTEST_ENDING_BARS = 1.1;
    private static final int FEWEST_USUAL_BARS = 32;
    private static final double SHORTEST_USUAL_SECONDS = 114;
    private static final double LONGEST_USUAL_SECONDS = 128;
    private static final double USUAL_SLOWEST = 70;
    private static final double USUAL_FASTEST = 92;

    /** Whole phrases for about two minutes, or for as long as it takes to play {@code leastBars}. */
    static Timing natural(Optional<Double> tempo, Mood mood, int leastBars, boolean loop, SplittableRandom random) {
        double bpm = tempo.orElse((double) random.nextInt(mood.slowest, mood.fastest + 1));
        int ending = loop ? 0 : Form.ENDING_BARS;
        double usual =
                random.nextDouble(SHORTEST_USUAL_SECONDS, LONGEST_USUAL_SECONDS) * Band.RATE / barFrames(bpm) - ending;
        int phrases = (int) Math.round(usual / Form.PHRASE);
        int bars = Form.PHRASE * Math.max(phrases, Math.ceilDiv(leastBars, Form.PHRASE));
        bars = bpm >= USUAL_SLOWEST ? Math.max(bars, FEWEST_USUAL_BARS) : bars;
        // A loop holds its theme a whole number of times.
        bars = loop ? Math.max(1, bars / leastBars) * leastBars : bars;
        return new Timing(bpm, bars, Math.round((bars + ending) * barFrames(bpm)));
    }

    /** Lasts exactly {@code frames}. A tempo that is free is chosen to leave whole phrases. */
    static Timing exact(Optional<Double> tempo, Mood mood, long frames, boolean loop, SplittableRandom random) {
        if (loop) {
            return tempo.map(bpm -> loopAt(bpm, frames)).orElseGet(() -> loopNear(mood, frames));
        }
        DoubleStream tempos = tempo.map(DoubleStream::of)
                .orElseGet(
                        () -> IntStream.rangeClosed(mood.slowest, mood.fastest).asDoubleStream());
        List<Timing> choices = tempos.mapToObj(bpm ->
                        new Timing(bpm, Math.max(1, (int) (frames / barFrames(bpm) - SHORTEST_ENDING_BARS)), frames))
                .toList();
        return Chance.pick(choices, choice -> StrictMath.pow(1000, squareness(choice.bars)), random);
    }

    double beats() {
        return Section.BEATS * frames / barFrames(bpm);
    }

    private static Timing loopAt(double bpm, long frames) {
        double bars = frames / barFrames(bpm);
        double barSeconds = barFrames(bpm) / Band.RATE;
        // Half a hundredth of a second allows for a length that was rounded as it was typed.
        if (bars < 0.5 || Math.abs(bars - Math.round(bars)) * barSeconds > 0.005) {
            int fewer = Math.max(1, (int) bars / Form.PHRASE);
            throw new BadInputException(
                    "At this tempo a loop of %s s would break off within a bar. Leave out the tempo, or ask for %.3f"
                            + " or %.3f s.",
                    (double) frames / Band.RATE,
                    fewer * Form.PHRASE * barSeconds,
                    (fewer + 1) * Form.PHRASE * barSeconds);
        }
        return new Timing(bpm, (int) Math.round(bars), frames);
    }

    /** Whole phrases at a usual tempo if there are such, or else half phrases, or else bars. */
    private static Timing loopNear(Mood mood, long frames) {
        double wanted = (mood.slowest + mood.fastest) / 2.0;
        for (int unit = Form.PHRASE; ; unit /= 2) {
            int fewer = unit * (int) (frames / barFrames(wanted) / unit);
            List<Timing> fits = IntStream.of(fewer, fewer + unit)
                    .mapToObj(bars -> new Timing(bars * FRAMES_A_BAR_AT_ONE_BPM / frames, bars, frames))
                    .sorted(Comparator.comparingDouble(fit -> Math.abs(fit.bpm - wanted)))
                    .toList();
            for (Timing fit : fits) {
                if (fit.bars > 0 && (unit == 1 || (fit.bpm >= USUAL_SLOWEST && fit.bpm <= USUAL_FASTEST))) {
                    LofiOptions.require(
                            "The tempo of so short a loop", fit.bpm, LofiOptions.SLOWEST, LofiOptions.FASTEST, "BPM");
                    return fit;
                }
            }
        }
    }

    /** 2 for whole phrases, 1 for half phrases, and otherwise 0. */
    private static int squareness(int bars) {
        return Math.min(2, Integer.numberOfTrailingZeros(bars));
    }

    private static double barFrames(double bpm) {
        return FRAMES_A_BAR_AT_ONE_BPM / bpm;
    }
}
