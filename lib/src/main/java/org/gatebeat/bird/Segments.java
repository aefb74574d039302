package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds where the syllables of a call lie: between silences, and between deep dips in its level. */
final class Segments {
    /** A syllable lasts while it is above this share of the call's strongest bin, and must reach twice that. */
    private static final double AUDIBLE = 1.4 * Call.FLOOR;

    /** And above this many times the power of any hiss, which the hiss itself seldom is. */
    private static final double HISS_MARGIN = 10;

    private static final double SHORTEST_SECONDS = 0.02;
    private static final double SHORTEST_GAP_SECONDS = 0.006;

    /** A dip parts two syllables if both have this many times its power; in a long stretch, the second figure. */
    private static final double DIP = 20;

    private static final double DIP_OF_A_LONG_STRETCH = 8;
    private static final double LONG_SECONDS = 0.6;

    /** A stretch that is longer than this is cut even with no dip, since a search scores a syllable in one piece. */
    private static final double LONGEST_SECONDS = 4;

    private final Call call;
    private final double frameSeconds;
    /** Of each frame, how far its clearest bin stands above what can be heard. */
    private final double[] peaks;

    private final double[] powers;
    private final List<Syllable> found = new ArrayList<>();

    private Segments(Call call) {
        this.call = call;
        frameSeconds = call.spectra.hop() / call.rate;
        float[][] rows = call.spectra.rows();
        double[] thresholds = new double[rows[0].length];
        Arrays.setAll(
                thresholds,
                bin -> Math.max(
                        AUDIBLE * call.strongest,
                        Math.sqrt(HISS_MARGIN * call.background.power(bin, call.spectra.binHz()))));
        peaks = new double[rows.length];
        for (int frame = 0; frame < rows.length; frame++) {
            for (int bin = 0; bin < thresholds.length; bin++) {
                peaks[frame] = Math.max(peaks[frame], rows[frame][bin] / thresholds[bin]);
            }
        }
        powers = Track.smoothed(Arrays.stream(rows).mapToDouble(Call::energy).toArray(), 2);
    }

    /** A syllable with nothing in it for each. */
    static List<Syllable> of(Call call) {
        Segments segments = new Segments(call);
        int gap = (int) Math.ceil(SHORTEST_GAP_SECONDS / segments.frameSeconds);
        int from = -1;
        int last = -1;
        for (int frame = 0; frame < segments.peaks.length; frame++) {
            if (segments.peaks[frame] > 1) {
                if (from >= 0 && frame - last > gap) {
                    segments.split(from, last);
                    from = -1;
                }
                from = from < 0 ? frame : from;
                last = frame;
            }
        }
        if (from >= 0) {
            segments.split(from, last);
        }
        if (segments.found.isEmpty()) {
            // A bird that barely rises above its hiss is still there.
            Arrays.fill(segments.peaks, Double.POSITIVE_INFINITY);
            segments.split(0, segments.peaks.length - 1);
        }
        return segments.found;
    }

    private void split(int from, int to) {
        for (int dip = deepestDip(from, to); dip > 0; dip = deepestDip(from, to)) {
            split(from, dip);
            from = dip;
        }
        double start = Math.min(from * frameSeconds, call.seconds() - Syllable.SHORTEST_SECONDS);
        double seconds = Math.max(Syllable.SHORTEST_SECONDS, Math.min(to * frameSeconds, call.seconds()) - start);
        if (Arrays.stream(peaks, from, to + 1).anyMatch(peak -> peak > 2)) {
            found.add(new Syllable(start, seconds, List.of(), List.of(), List.of()));
        }
    }

    /** The frame that lies furthest below the loudest on both its sides, or -1 if none lies far enough. */
    private int deepestDip(int from, int to) {
        double[] after = new double[to - from + 2];
        for (int frame = to; frame >= from; frame--) {
            after[frame - from] = Math.max(powers[frame], after[frame - from + 1]);
        }
        int margin = (int) (SHORTEST_SECONDS / frameSeconds);
        double depth = (to - from) * frameSeconds > LONG_SECONDS ? DIP_OF_A_LONG_STRETCH : DIP;
        double before = 0;
        int deepest = -1;
        for (int frame = from; frame <= to - margin; frame++) {
            before = Math.max(before, powers[frame]);
            double sides = Math.min(before, after[frame - from]);
            if (frame >= from + margin && sides > depth * powers[frame]) {
                depth = sides / Math.max(powers[frame], Double.MIN_NORMAL);
                deepest = frame;
            }
        }
        int longest = (int) (LONGEST_SECONDS / frameSeconds);
        return deepest < 0 && to - from > longest
                ? quietest(from + longest / 2, Math.min(from + longest, to - margin))
                : deepest;
    }

    private int quietest(int from, int to) {
        return IntStream.range(from, to)
                .reduce((one, other) -> powers[other] < powers[one] ? other : one)
                .orElseThrow();
    }
}
