package org.gatebeat.synth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup.Encoding;
import org.gatebeat.job.Job;
import org.gatebeat.synth.LearnOptions.Method;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SynthsTest {
    private static final LearnOptions SEARCH = LearnOptions.of(Method.SEARCH);

    private static ByteSound sound(int length, IntUnaryOperator sample) {
        byte[] bytes = new byte[length];
        IntStream.range(0, length).forEach(time -> bytes[time] = (byte) sample.applyAsInt(time));
        return new ByteSound(bytes, 8000);
    }

    private static ByteSound decayingTone() {
        return sound(3000, t -> (int) (128.5 + 120 * Math.exp(-t / 900.0) * Math.sin(t * 0.11)));
    }

    @Test
    void anySamplesThatFitComeOutExactEvenWithNoTime() {
        SplittableRandom random = new SplittableRandom(1);
        for (int length : new int[] {1, 2, 3, 63, 64, 65, 200, 777}) {
            ByteSound noise = sound(length, _ -> random.nextInt(256));
            for (double seconds : new double[] {1e-6, 0.05}) {
                Circuit circuit = Synths.learn(noise, SEARCH, Job.seeded(1).withSeconds(seconds));
                assertThat(Sounds.toBytes(Sounds.take(Sounds.skip(new CircuitSound(circuit), length), length), length))
                        .isEqualTo(noise);
            }
        }
    }

    @Test
    void aBytebeatShrinksToItsFewGates() {
        ByteSound target = sound(65_536, t -> t & t >> 8);
        Circuit circuit = Synths.learn(target, SEARCH, Job.seeded(1));
        assertThat(Likeness.of(circuit, target).exactShare()).isEqualTo(1);
        assertThat(circuit.gateCount()).isEqualTo(8);
    }

    @ParameterizedTest
    @EnumSource(Encoding.class)
    void everyBudgetHolds(Encoding encoding) {
        for (int gates : new int[] {1, 9, 60, 400}) {
            Circuit circuit = Synths.learn(
                    decayingTone(),
                    SEARCH.withGates(gates).withEncoding(encoding),
                    Job.seeded(1).withSeconds(0.2));
            assertThat(circuit.gateCount()).isLessThanOrEqualTo(gates);
            assertThat(circuit.groups().getFirst().encoding()).isEqualTo(encoding);
        }
    }

    @ParameterizedTest
    @EnumSource(Encoding.class)
    void withNoTimeThereIsStillASound(Encoding encoding) {
        Circuit circuit = Synths.learn(
                decayingTone(),
                SEARCH.withGates(200).withEncoding(encoding),
                Job.seeded(1).withSeconds(1e-6));
        assertThat(Likeness.of(circuit, decayingTone()).snrDb()).isGreaterThan(1);
    }

    @ParameterizedTest
    @EnumSource(Encoding.class)
    void anEvenSoundGetsMostOfItsBudgetEvenWithNoTime(Encoding encoding) {
        SplittableRandom random = new SplittableRandom(2);
        ByteSound hiss = sound(30_000, _ -> random.nextBoolean() ? 64 : 192);
        Circuit circuit = Synths.learn(
                hiss,
                SEARCH.withGates(400).withEncoding(encoding),
                Job.seeded(1).withSeconds(1e-6));
        assertThat(circuit.gateCount()).isBetween(250, 400);
    }

    @Test
    void aPassWithNoTimeStopsBeforeItsLastPlaneAndTheNextGoesOn() {
        ByteSound square = sound(1 << 18, t -> (t & 64) == 0 ? 8 : 248);
        Approximation hurried = new Approximation(square, new SampleCode.Thermometer(6))
                .refined(1000, 100, Job.seeded(1).withSeconds(1e-9));
        assertThat(hurried.candidate().snr())
                .isBetween(3.0, 12.0)
                .isEqualTo(Likeness.of(hurried.candidate().circuit(), square).snrDb());
        assertThat(hurried.refined(1000, 100, Job.seeded(1)).candidate().isExact())
                .isTrue();
    }

    @Tag("kernel")
    @Test
    void cheaperGatesBuyABetterSound() {
        ByteSound tone = decayingTone();
        for (SampleCode code : new SampleCode[] {new SampleCode.Positional(true), new SampleCode.Thermometer(4)}) {
            double[] snr = IntStream.of(20_000, 3000, 400)
                    .mapToDouble(price -> fit(tone, code, price).snr())
                    .toArray();
            assertThat(snr[1]).isGreaterThan(snr[0] + 2);
            assertThat(snr[2]).isGreaterThan(snr[1] + 2).isGreaterThan(12);
        }
    }

    @Test
    void gatesThatCostNothingGiveTheExactSound() {
        assertThat(fit(decayingTone(), new SampleCode.Positional(true), Approximation.LOSSLESS_PRICE)
                        .isExact())
                .isTrue();
    }

    private static Candidate fit(ByteSound target, SampleCode code, double price) {
        Approximation fit = new Approximation(target, code);
        for (int pass = 0; pass < 4; pass++) {
            fit = fit.refined(price, Integer.MAX_VALUE, Job.seeded(1));
        }
        Candidate candidate = fit.candidate();
        assertThat(candidate.snr())
                .isEqualTo(Likeness.of(candidate.circuit(), target).snrDb());
        return candidate;
    }

    @ParameterizedTest
    @EnumSource(Encoding.class)
    void gradientDescentLearnsARamp(Encoding encoding) {
        ByteSound ramp = sound(512, t -> t & (t >> 3 | 0xC0));
        Circuit circuit = Synths.learn(
                ramp,
                LearnOptions.of(Method.GRADIENT).withGates(160).withEncoding(encoding),
                Job.seeded(1).withSeconds(2.5));
        assertThat(circuit.gateCount()).isLessThanOrEqualTo(160);
        assertThat(Likeness.of(circuit, ramp).snrDb()).isGreaterThan(6);
    }

    @ParameterizedTest
    @EnumSource(Encoding.class)
    void randomCircuitsSoundAndRepeatForASeed(Encoding encoding) {
        for (int seed = 0; seed < 40; seed++) {
            int gates = 1 + seed * seed / 3;
            InputStage.Clock clock = InputStage.Clock.ofBits(4 + seed % 29, 8000);
            Circuit circuit = Synths.random(clock, gates, encoding, Job.seeded(seed));
            ByteSound heard = Sounds.toBytes(Sounds.take(new CircuitSound(circuit), 8192), 8192);
            assertThat(IntStream.range(1, 8192)
                            .filter(t -> heard.at(t) != heard.at(t - 1))
                            .count())
                    .isPositive();
            assertThat(circuit.gateCount()).isLessThanOrEqualTo(gates);
            assertThat(Synths.random(clock, gates, encoding, Job.seeded(seed))).isEqualTo(circuit);
        }
    }

    @Test
    void targetsKeepEightBitMonoAndOtherwiseTakeTheRateTheyNeed() {
        ByteSound odd = new ByteSound(new byte[] {0, 1, -1, 77}, 11_025);
        assertThat(Target.of(odd)).isEqualTo(odd);
        assertThat(Target.of(AudioFiles.open(Outside.data("lofi/audio/drum_bass_soft.wav")))
                        .format()
                        .rate())
                .isEqualTo(8000);
        assertThat(Target.of(AudioFiles.open(Outside.data("lofi/audio/drum_cymbal_closed.wav")))
                        .format()
                        .rate())
                .isEqualTo(44_100);
        assertThatThrownBy(() -> Target.of(Sounds.skip(odd, 4))).hasMessageContaining("no samples");
    }
}
