package org.gatebeat.audio;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;

/** Finds how low a rate a sound can bear. */
public final class Bandwidth {
    private static final int WINDOW = 4096;

    private Bandwidth() {}

    /**
     * The lowest of {@code rates} whose Nyquist band holds {@code powerShare} of the power of the sound's mono mix,
     * leaving out its constant offset. Silence gives the lowest rate; if no rate keeps enough, the highest is returned.
     */
    public static double lowestRateKeeping(Sound sound, double powerShare, double... rates) {
        if (rates.length == 0 || !(powerShare >= 0 && powerShare <= 1)) {
            throw new BadInputException("Choosing a rate takes at least one rate, and a share of power from 0 to 1.");
        }
        double[] power = spectrum(Sounds.mono(Blocks.requireFinite(sound)));
        double bearableLoss = (1 - powerShare) * Arrays.stream(power).sum();
        double binHertz = sound.format().rate() / WINDOW;
        double[] rising = Arrays.stream(rates).sorted().toArray();
        for (double rate : rising) {
            double lost = IntStream.range(0, power.length)
                    .filter(bin -> bin * binHertz > rate / 2)
                    .mapToDouble(bin -> power[bin])
                    .sum();
            if (lost <= bearableLoss) {
                return rate;
            }
        }
        return rising[rising.length - 1];
    }

    /** The mean goes first, since an offset that starts and stops with the sound spreads over many bins. */
    private static double[] spectrum(Sound mono) {
        DoubleSummaryStatistics samples = new DoubleSummaryStatistics();
        Blocks.eachSample(mono, samples);
        double mean = samples.getAverage();
        double[] total = new double[WINDOW / 2 + 1];
        Spectra spectra = new Spectra(WINDOW, power -> Arrays.setAll(total, bin -> total[bin] + power[bin]));
        Blocks.eachSample(mono, sample -> spectra.add(sample - mean));
        spectra.finish();
        return total;
    }
}
