package org.gatebeat.audio;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * What a recording holds besides its subject: everything below some frequency, and the steady hiss, hum and rumble that
 * can be heard in its pauses. A recording with no steady pause has no hiss, as nothing tells it from the subject.
 */
public final class Background {
    /** Nothing is set aside. */
    public static final Background NONE = new Background(0, new double[1], 1);

    private static final double PAUSE_SECONDS = 0.12;

    /** The power of a pause varies by less than this factor in the median band. */
    private static final double STEADINESS = 1.6;

    /** In some band, the subject stands this many times above the power of a pause. */
    private static final double CONTRAST = 30;

    /** A bin with this many times the power of the hiss keeps half of it. */
    private static final double GATE = 6;

    /** A bin that is this many times weaker than the strongest is no part of the subject. */
    private static final double SUBJECT_RANGE = 1000;

    /** The very quietest windows may be dropouts, and do not set the level of a pause. */
    private static final int WINDOWS_PER_OUTLIER = 30;

    private static final int WINDOW = 1024;
    private static final int BANDS = 16;

    private final double lowestHz;
    private final double[] hiss;
    private final double binHz;

    private Background(double lowestHz, double[] hiss, double binHz) {
        this.lowestHz = lowestHz;
        this.hiss = hiss;
        this.binHz = binHz;
    }

    /** Measures the quietest moments of {@code samples}, leaving out digital silence. */
    public static Background of(float[] samples, double rate, double lowestHz) {
        int size = Magnitudes.sizeAt(rate, WINDOW);
        Magnitudes spectra = new Magnitudes.Meter(size, size / 2, rate).measure(samples, 0, samples.length);
        List<float[]> pause = pause(spectra);
        if (!pause.isEmpty()) {
            double[] hiss = new double[size / 2];
            // The median power of noise is ln 2 of its mean, and is not moved by a stray note.
            Arrays.setAll(hiss, bin -> powers(pause, bin).sorted().toArray()[pause.size() / 2] / Math.log(2));
            if (hasSubject(spectra, hiss, lowestHz / spectra.binHz())) {
                return new Background(lowestHz, smoothed(hiss), spectra.binHz());
            }
        }
        return new Background(lowestHz, new double[1], 1);
    }

    /** The lowest bin that counts, in a spectrum whose bins are {@code spacingHz} apart. */
    int firstBin(double spacingHz) {
        return Math.max(1, (int) Math.ceil(lowestHz / spacingHz));
    }

    /** The mean power of the hiss in such a bin, on the scale of {@link Magnitudes}. */
    public double power(int bin, double spacingHz) {
        int from = (int) Math.round((bin - 0.5) * spacingHz / binHz);
        int to = Math.max(from + 1, (int) Math.round((bin + 0.5) * spacingHz / binHz));
        double sum = 0;
        for (int index = Math.max(0, from); index < Math.min(to, hiss.length); index++) {
            sum += hiss[index];
        }
        return sum / (to - from) * spacingHz / binHz;
    }

    /** Silences the bins that hold only background. */
    public Magnitudes remove(Magnitudes spectra) {
        double[] powers = new double[spectra.size() / 2];
        Arrays.setAll(powers, bin -> power(bin, spectra.binHz()));
        int first = firstBin(spectra.binHz());
        for (float[] row : spectra.rows()) {
            for (int bin = 0; bin < row.length; bin++) {
                row[bin] = bin < first ? 0 : row[bin] * kept(row[bin], powers[bin]);
            }
        }
        return spectra;
    }

    private static float kept(double magnitude, double hissPower) {
        if (hissPower == 0) {
            return 1;
        }
        double ratio = magnitude * magnitude / (GATE * hissPower);
        return (float) (ratio * ratio / Math.sqrt(1 + ratio * ratio * ratio * ratio));
    }

    /** The spectra that are about as quiet as the quietest; none if they are too few for a pause. */
    private static List<float[]> pause(Magnitudes spectra) {
        float[][] rows = spectra.rows();
        double[] loudness =
                Arrays.stream(rows).mapToDouble(Background::loudness).toArray();
        // A window beside silence or an end is partly empty, and would pass for the quietest.
        List<Integer> quietestFirst = IntStream.range(2, rows.length - 3)
                .filter(row -> IntStream.rangeClosed(row - 2, row + 2).allMatch(near -> loudness[near] > 0))
                .boxed()
                .sorted(Comparator.comparingDouble(row -> loudness[row]))
                .toList();
        int least = (int) Math.ceil(PAUSE_SECONDS * spectra.rate() / spectra.hop());
        int outliers = quietestFirst.size() / WINDOWS_PER_OUTLIER;
        if (quietestFirst.size() < outliers + 2 * least) {
            return List.of();
        }
        double ceiling = STEADINESS * loudness[quietestFirst.get(outliers)];
        List<float[]> pause = quietestFirst.stream()
                .filter(row -> loudness[row] < ceiling)
                .map(row -> rows[row])
                .toList();
        return pause.size() < outliers + least ? List.of() : pause;
    }

    /** A held note is steady too, but then the loudest bins of all are no louder than in the pause. */
    private static boolean hasSubject(Magnitudes spectra, double[] hiss, double lowestBin) {
        double[] peaks = new double[hiss.length];
        Arrays.setAll(
                peaks, bin -> powers(Arrays.asList(spectra.rows()), bin).max().orElse(0));
        double strongest = Arrays.stream(peaks).max().orElse(0);
        return IntStream.range((int) lowestBin, hiss.length)
                        .anyMatch(bin -> peaks[bin] > CONTRAST * hiss[bin] && peaks[bin] > strongest / SUBJECT_RANGE)
                && !isHeldNote(hiss, (int) (2 * lowestBin), strongest);
    }

    private static DoubleStream powers(List<float[]> spectra, int bin) {
        return spectra.stream().mapToDouble(row -> row[bin] * row[bin]);
    }

    /** Whether a strong bin of the pause stands far above its surroundings. */
    private static boolean isHeldNote(double[] hiss, int firstBin, double strongest) {
        return IntStream.range(Math.max(firstBin, 4), hiss.length - 4)
                .anyMatch(bin ->
                        hiss[bin] > strongest / CONTRAST && hiss[bin] > 10 * Math.max(hiss[bin - 4], hiss[bin + 4]));
    }

    /** The geometric mean of the power in bands, so that rumble, which fills only one, does not hide the pauses. */
    private static double loudness(float[] row) {
        int width = Math.max(1, row.length / 2 / BANDS);
        double logs = 0;
        for (int band = 0; band < Math.min(BANDS, row.length); band++) {
            double power = 0;
            for (int bin = band * width; bin < (band + 1) * width; bin++) {
                power += row[bin] * row[bin];
            }
            logs += StrictMath.log(power);
        }
        return StrictMath.exp(logs / BANDS);
    }

    private static double[] smoothed(double[] powers) {
        double[] smooth = new double[powers.length];
        Arrays.setAll(
                smooth,
                bin -> (powers[Math.max(0, bin - 1)] + 2 * powers[bin] + powers[Math.min(powers.length - 1, bin + 1)])
                        / 4);
        return smooth;
    }
}
