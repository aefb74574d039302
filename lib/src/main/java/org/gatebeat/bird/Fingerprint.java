package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gatebeat.audio.Magnitudes;
import org.gatebeat.audio.MelBands;
import org.gatebeat.audio.Sound;

/**
 * What a call is like, whatever its level, its background, the silence around it, and how often it is repeated. It is
 * four histograms over the moments when the bird sounds: of frequency, of sweep, of purity, and of the length of notes.
 */
public final class Fingerprint {
    private static final int MEL_BANDS = 24;
    private static final double HIGHEST_HZ = 12_000;
    private static final int STEPS = 9;

    /** Frequency counts for half. */
    private static final double[] WEIGHTS = {0.5, 0.2, 0.15, 0.15};

    /**
     * A sweep of this many octaves a second is one step from none, and each further step is about three times faster.
     */
    private static final double GENTLE_SWEEP = 1.5;

    private static final double SHORTEST_NOTE_SECONDS = 0.02;

    /** The roots of the histograms, one after another, so that the distance between two is Hellinger's. */
    private final double[] roots;

    private Fingerprint(List<double[]> histograms) {
        List<Double> all = new ArrayList<>();
        for (int index = 0; index < histograms.size(); index++) {
            double scale =
                    WEIGHTS[index] / 2 / (Arrays.stream(histograms.get(index)).sum() + Double.MIN_NORMAL);
            Arrays.stream(histograms.get(index)).forEach(count -> all.add(Math.sqrt(count * scale)));
        }
        roots = all.stream().mapToDouble(root -> root).toArray();
    }

    /** A silent sound is refused. */
    public static Fingerprint of(Sound sound) {
        Call call = Call.of(sound);
        int size = Magnitudes.sizeAt(call.rate, 1024);
        MelBands mel = new MelBands(call.rate, size, MEL_BANDS, 0, HIGHEST_HZ);
        Magnitudes.Meter meter = new Magnitudes.Meter(size, size / 4, call.rate);
        double[] spectrum = new double[MEL_BANDS];
        double[] sweeps = new double[STEPS];
        double[] purities = new double[STEPS];
        double[] lengths = new double[STEPS];
        for (Syllable note : Segments.of(call)) {
            int from = (int) (note.start() * call.rate);
            Magnitudes spectra = call.background.remove(
                    meter.measure(call.samples, from, from + (int) (note.seconds() * call.rate)));
            float[][] rows = spectra.rows();
            Envelope ridge = new Tracker(spectra, note.start(), 0).pitch(false, 0.02);
            for (int frame = 1; frame < rows.length; frame++) {
                float[] row = rows[frame];
                double[] power = new double[size / 2 + 1];
                Arrays.setAll(power, bin -> bin < row.length ? row[bin] * row[bin] : 0);
                double[] bands = mel.apply(power);
                Arrays.setAll(spectrum, band -> spectrum[band] + Math.sqrt(bands[band]));
                double level = Math.sqrt(Call.energy(row));
                double octaves = ridge.slope(frame - 1) / ridge.value(frame) / Math.log(2);
                count(
                        sweeps,
                        (STEPS - 1) / 2.0 + Math.copySign(StrictMath.log1p(Math.abs(octaves) / GENTLE_SWEEP), octaves),
                        level);
                count(purities, (STEPS - 1) * Call.largest(row) / (level + Double.MIN_NORMAL), level);
                count(lengths, StrictMath.log(note.seconds() / SHORTEST_NOTE_SECONDS) / Math.log(2), level);
            }
        }
        return new Fingerprint(List.of(Track.smoothed(spectrum, 1), sweeps, purities, lengths));
    }

    /** From 0 for calls that are alike to 1 for calls with nothing in common. */
    public double distance(Fingerprint other) {
        double sum = 0;
        for (int index = 0; index < roots.length; index++) {
            sum += (roots[index] - other.roots[index]) * (roots[index] - other.roots[index]);
        }
        return Math.sqrt(sum);
    }

    /** Shares a count between the two nearest steps, so that a small change moves little. */
    private static void count(double[] histogram, double place, double weight) {
        double held = Math.clamp(place, 0, histogram.length - 1);
        int below = Math.min((int) held, histogram.length - 2);
        histogram[below] += weight * (below + 1 - held);
        histogram[below + 1] += weight * (held - below);
    }
}
