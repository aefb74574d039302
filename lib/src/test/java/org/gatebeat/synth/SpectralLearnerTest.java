package org.gatebeat.synth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.job.Job;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpectralLearnerTest {
    private static final LearnOptions SPECTRAL = LearnOptions.of(LearnOptions.Method.SPECTRAL);
    private static final ByteSound CHIRP =
            sound(3000, time -> Math.sin(Math.PI * time / 3000) * 0.7 * Math.sin(time * (0.4 + time / 9000.0)));

    @Test
    void followsAChirpWithinItsBudgetAndRepeats() {
        List<Circuit> previews = new ArrayList<>();
        Circuit circuit = Synths.learn(CHIRP, SPECTRAL.withGates(200).withPreview(previews::add), Job.seeded(1));
        assertThat(circuit.gateCount()).isBetween(1, 200);
        assertThat(circuit.netlist().outputCount()).isLessThanOrEqualTo(200);
        assertThat(Likeness.of(circuit, CHIRP).snrDb()).isGreaterThan(15);
        assertThat(Likeness.spectralDb(circuit, CHIRP)).isLessThan(Likeness.spectralDb(previews.getFirst(), CHIRP));
        assertThat(previews.getLast()).isEqualTo(circuit);
        assertThat(Synths.learn(CHIRP, SPECTRAL.withGates(200), Job.seeded(1))).isEqualTo(circuit);
    }

    @Test
    void hissIsLeftToTheNoise() {
        SplittableRandom random = new SplittableRandom(1);
        ByteSound hiss = sound(6000, _ -> 0.2 * random.nextGaussian());
        Circuit circuit = Synths.learn(hiss, SPECTRAL.withGates(100), Job.seeded(1));
        assertThat(circuit.bank().orElseThrow().voices()).anyMatch(voice -> voice.noise() > 0);
        // Two unrelated noises of one level differ by 6 dB.
        assertThat(Likeness.spectralDb(circuit, hiss)).isLessThan(7);
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 0.5", "1, 50, 0.5", "300, 1, 0.9", "300, 3, 0.9", "300, 50, 0", "40, 5000, 1"})
    void oddSoundsAndBudgetsAreKept(int length, int gates, double level) {
        ByteSound target = sound(length, time -> level * Math.signum(Math.cos(time / 3.0)));
        Circuit circuit = Synths.learn(target, SPECTRAL.withGates(gates), Job.seeded(1));
        assertThat(circuit.gateCount()).isLessThanOrEqualTo(gates);
        assertThat(circuit.netlist().outputCount()).isLessThanOrEqualTo(gates);
        assertThat(Likeness.of(circuit, target).snrDb()).isGreaterThan(-1);
    }

    @Test
    void aCancelledJobStillGivesASound() {
        Job job = Job.seeded(1);
        job.cancel();
        assertThat(Likeness.of(Synths.learn(CHIRP, SPECTRAL.withGates(200), job), CHIRP)
                        .snrDb())
                .isGreaterThan(10);
    }

    private static ByteSound sound(int length, IntToDoubleFunction wave) {
        byte[] samples = new byte[length];
        for (int time = 0; time < length; time++) {
            samples[time] = (byte) ByteSound.quantise((float) wave.applyAsDouble(time));
        }
        return new ByteSound(samples, 8000);
    }
}
