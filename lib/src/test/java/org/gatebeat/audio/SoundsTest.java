package org.gatebeat.audio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoundsTest {
    private static final Samples RAMP = Samples.of(new SoundFormat(8000, 2, SoundFormat.FLOAT), 30_000, index -> index);

    @Test
    void takingAndSkippingCutByFrames() {
        assertThat(Samples.read(Sounds.take(Sounds.skip(RAMP, 9000), 2))).containsExactly(18000, 18001, 18002, 18003);
        assertThat(Sounds.frames(Sounds.take(RAMP, Long.MAX_VALUE))).isEqualTo(30_000);
        assertThat(Sounds.frames(Sounds.skip(RAMP, Long.MAX_VALUE))).isZero();
        assertThat(Sounds.frames(Sounds.take(Samples.endless(), 8192))).isEqualTo(8192);
        assertThatThrownBy(() -> Sounds.frames(Sounds.skip(Samples.endless(), 1)))
                .hasMessageContaining("never ends");
        assertThatThrownBy(() -> Sounds.take(RAMP, -1)).isInstanceOf(BadInputException.class);
    }

    @Test
    void monoIsTheMeanOfTheChannels() {
        float[] means = Samples.mono(8000, 30_000, frame -> 2 * frame + 0.5).values;
        assertThat(Samples.read(Sounds.mono(RAMP))).isEqualTo(means);
        assertThat(Sounds.monoSamples(RAMP, 30_000)).isEqualTo(means);
    }

    @Test
    void bytesSurviveAndLongSoundsAreRefused() {
        byte[] bytes = new byte[10_000];
        new SplittableRandom(7).nextBytes(bytes);
        ByteSound sound = new ByteSound(bytes, 7999.5);
        assertThat(Sounds.toBytes(sound, 10_000)).isEqualTo(sound);
        assertThatThrownBy(() -> Sounds.toBytes(sound, 9999)).hasMessageContaining("9,999 samples");
        assertThatThrownBy(() -> Sounds.monoSamples(Samples.endless(), 9999)).hasMessageContaining("9,999 samples");
    }

    @Test
    void watchingReportsUpToTheEnd() {
        List<Progress> reports = new ArrayList<>();
        Sounds.frames(Sounds.watched(RAMP, 30_000, "reading", Job.seeded(0).withListener(reports::add)));
        assertThat(reports).hasSizeGreaterThan(2).endsWith(new Progress("reading", 1, 30_000, "samples", ""));
    }

    @ParameterizedTest
    @CsvSource({
        "44100, 8000",
        "48000, 44100",
        "8000, 48000",
        "7777.7, 44100",
        "44100, 7999.25",
        "44101, 44100",
        "96000, 1000"
    })
    void resamplingIsFlatAlignedAndFreeOfAliases(double from, double to) {
        double nyquist = Math.min(from, to) / 2;
        int frames = (int) (300 * from / nyquist);
        for (double share : new double[] {0.01, 0.3, 0.62, 0.85, 0.9}) {
            float[] actual = Samples.read(Sounds.resample(Samples.sine(from, frames, share * nyquist), to));
            float[] ideal = Samples.sine(to, actual.length, share * nyquist).values;
            assertThat(Samples.snrDb(middle(ideal), middle(actual)))
                    .as("at %s", share)
                    .isGreaterThan(90);
        }
        for (double hertz = nyquist; hertz < from / 2; hertz += 0.003 * nyquist + (hertz - nyquist) / 2) {
            for (float alias : middle(Samples.read(Sounds.resample(Samples.sine(from, frames, hertz), to)))) {
                assertThat(20 * Math.log10(Math.abs(alias))).isLessThan(-90);
            }
        }
    }

    @Test
    void resamplingGivesTheRoundedLengthAndKeepsChannelsApart() {
        SplittableRandom random = new SplittableRandom(8);
        for (int round = 0; round < 40; round++) {
            double rate = round == 0 ? 1 : 8000 * Math.pow(2, random.nextDouble(-6, 2));
            int frames = random.nextInt(round % 2 == 0 ? 13_000 : 10);
            Samples left = Samples.of(RAMP.format(), frames, index -> 1 - index % 2);
            float[] resampled = Samples.read(Sounds.resample(left, rate));
            assertThat(resampled.length).isEqualTo(2 * Math.round(frames * rate / 8000));
            for (int index = 1; index < resampled.length; index += 2) {
                assertThat(Math.abs(resampled[index])).isZero();
            }
        }
        assertThat(Sounds.resample(RAMP, 8000)).isSameAs(RAMP);
        assertThatThrownBy(() -> Sounds.resample(RAMP, Double.NaN)).isInstanceOf(BadInputException.class);
        assertThatThrownBy(() -> Sounds.resample(Samples.sine(1e6, 1, 1), 1)).hasMessageContaining("higher");
    }

    private static float[] middle(float[] samples) {
        return Arrays.copyOfRange(samples, samples.length / 4, samples.length * 3 / 4);
    }
}
