package org.gatebeat.audio;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Test;

class BandwidthTest {
    @Test
    void aToneNeedsTwiceItsFrequencyHoweverShortItIs() {
        for (int frames : new int[] {300, 5000, 40_000}) {
            assertThat(rateFor(Samples.sine(48000, frames, 3000))).isEqualTo(8000);
            assertThat(rateFor(Samples.sine(48000, frames, 5000))).isEqualTo(16000);
            assertThat(rateFor(Samples.sine(48000, frames, 10000))).isEqualTo(22050);
            assertThat(rateFor(Samples.sine(48000, frames, 23000))).isEqualTo(44100);
        }
    }

    @Test
    void theShareIsOfPower() {
        for (double high : new double[] {0.049, 0.051}) {
            Sound chord = Samples.mono(
                    44100,
                    44100,
                    index -> Math.sqrt(1 - high) * Math.sin(0.1 * index) + Math.sqrt(high) * Math.sin(index));
            assertThat(rateFor(chord)).isEqualTo(high < 0.05 ? 8000 : 16000);
        }
    }

    @Test
    void anOffsetCountsForNothing() {
        assertThat(rateFor(Samples.mono(44100, 0, _ -> 0))).isEqualTo(8000);
        assertThat(rateFor(Samples.mono(44100, 100, _ -> 0.3))).isEqualTo(8000);
        assertThat(rateFor(Samples.mono(44100, 3000, index -> 0.9 + 0.001 * Math.sin(index))))
                .isEqualTo(16000);
    }

    @Test
    void aHitWeighsTheSameAtEitherEnd() {
        for (int place : new int[] {0, 10_000, 19_999}) {
            Sound hit = Samples.mono(44100, 20_000, index -> index == place ? 1 : 0.02 * Math.sin(0.05 * index));
            assertThat(rateFor(hit)).isEqualTo(44100);
        }
    }

    @Test
    void spectraHoldThePowerOfTheSamples() {
        SplittableRandom random = new SplittableRandom(9);
        for (int frames : new int[] {1, 15, 16, 17, 64, 1000}) {
            double[] samples = random.doubles(frames, -1, 1).toArray();
            double[] total = {0};
            Spectra spectra =
                    new Spectra(64, power -> total[0] += Arrays.stream(power).sum());
            Arrays.stream(samples).forEach(spectra::add);
            spectra.finish();
            // Parseval: the squared windows add up to 1.5 * (4 / size)^2, and half of the bins are kept.
            double expected =
                    Arrays.stream(samples).map(sample -> sample * sample).sum() * 12 / 64;
            assertThat(total[0]).isCloseTo(expected, Percentage.withPercentage(1e-9));
        }
    }

    private static double rateFor(Sound sound) {
        return Bandwidth.lowestRateKeeping(sound, 0.95, 44100, 8000, 22050, 16000);
    }
}
