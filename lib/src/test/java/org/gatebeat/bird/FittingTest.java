package org.gatebeat.bird;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;

class FittingTest {
    private static final FitOptions BRIEF = FitOptions.DEFAULT.withEffort(0.03);
    private static final Job JOB = Job.seeded(1).withThreads(2);

    private static final Patch CHIRPS = Birds.syllables("""
            {"start": 0.4, "seconds": 0.1, "voices": [{"pitch": [[0, 2000], [0.04, 3000], [0.1, 2400]], "level": [[0.03, 0.3], [0.07, 0.2]],
             "partials": [1, 0.2]}], "repeats": [{"delay": 0.15}, {"delay": 0.3, "gain": 0.6}, {"delay": 0.45}]}""");

    @Test
    void aSyntheticBirdFromSndIsMatched() {
        Fit fit = Fitting.fit(AudioFiles.open(Outside.data("birds/snd/black-phoebe.flac")), BRIEF, JOB);
        assertThat(fit.mismatch().convergence()).isLessThan(0.05);
        assertThat(fit.mismatch().levelDb()).isCloseTo(0, within(0.1));
        assertThat(fit.patch().parameters()).isLessThanOrEqualTo(400);
    }

    @Test
    void aTrillBecomesRepeatsAndASeedRepeatsTheFit() {
        FitOptions small = BRIEF.withParameters(36).withEffort(0.3);
        Fit fit = Fitting.fit(CHIRPS, small, JOB);
        assertThat(fit.patch().parameters()).isLessThanOrEqualTo(36);
        assertThat(fit.patch().notes()).hasSize(4);
        assertThat(fit.mismatch().convergence()).isLessThan(0.1);
        assertThat(Fitting.fit(CHIRPS, small, JOB).patch()).isEqualTo(fit.patch());
    }

    @Test
    void hissHumAndRumbleAreLeftOut() {
        float[] samples = CHIRPS.samples();
        SplittableRandom random = new SplittableRandom(1);
        for (int index = 0; index < samples.length; index++) {
            double turns = 2 * Math.PI * index / Patch.RATE;
            samples[index] +=
                    (float) (0.02 * random.nextGaussian() + 0.4 * Math.sin(47 * turns) + 0.02 * Math.sin(300 * turns));
        }
        Patch found = Fitting.fit(Birds.recording(samples), BRIEF, JOB).patch();
        assertThat(Birds.convergence(CHIRPS, found)).isLessThan(0.1);
        assertThat(found.syllables().getFirst().start()).isGreaterThan(0.38);
    }

    @Test
    void aSecondVoiceIsAddedWhereThereIsOne() {
        Patch duet = Birds.syllables("""
                {"start": 0, "seconds": 0.15, "voices": [{"pitch": [[0, 2000], [0.15, 2300]], "level": [[0.07, 0.3]]},
                 {"pitch": [[0, 3700], [0.15, 3100]], "level": [[0.05, 0.2]]}]}""");
        Fit fit = Fitting.fit(duet, BRIEF, JOB);
        assertThat(fit.patch().voices()).isEqualTo(2);
        assertThat(fit.mismatch().convergence()).isLessThan(0.05);
    }

    @Test
    void aRoomIsFittedWithEchoes() {
        Patch sweeps = Birds.syllables("""
                {"start": 0.02, "seconds": 0.1, "voices": [{"pitch": [[0, 2000], [0.1, 4000]], "level": [[0.05, 0.3]]}]},
                {"start": 0.22, "seconds": 0.06, "voices": [{"pitch": [[0, 4400], [0.06, 3000]], "level": [[0.02, 0.3]]}]},
                {"start": 0.4, "seconds": 0.12, "voices": [{"pitch": [[0, 2800], [0.12, 1000]], "level": [[0.08, 0.3]]}]}""");
        Patch heard = sweeps.echoing(List.of(new Reflection(0.02, 0.3, 0.06)));
        Fit fit = Fitting.fit(heard, BRIEF.withParameters(50).withEffort(0.5), JOB);
        Patch dry = fit.patch().echoing(List.of());
        assertThat(fit.patch().echoes()).anyMatch(echo -> echo.spread() > 0 && Math.abs(echo.gain()) > 0.05);
        assertThat(Birds.convergence(heard, fit.patch())).isLessThan(Birds.convergence(heard, dry));
        assertThat(fit.patch().parameters()).isLessThanOrEqualTo(50);
    }

    @Test
    void aCloseFitEndsEarlyWithNoEchoes() {
        Fit fit = Fitting.fit(CHIRPS, FitOptions.DEFAULT.withEffort(1000), JOB);
        assertThat(fit.mismatch().convergence()).isLessThan(0.02);
        assertThat(fit.patch().echoes()).isEmpty();
    }

    @Test
    void aLongCallThatIsOutOfTimeGivesItsLoudestPartAtItsOwnLevel() {
        Job job = Job.seeded(1);
        job.cancel();
        Patch drone = Birds.syllables("""
                {"start": 0, "seconds": 12, "voices": [{"pitch": [[0, 900], [12, 1500]], "level": [[0.1, 0.2], [11.9, 0.3]]}]}""");
        Patch found = Fitting.fit(drone, BRIEF, job).patch();
        assertThat(found.syllables().stream().mapToDouble(Syllable::seconds).sum())
                .isBetween(3.0, 7.0);
        assertThat(found.peak()).isBetween(0.25, 0.33);
    }

    @Test
    void theOtherLossesFitToo() {
        for (Loss loss : new Loss[] {Loss.MEL, Loss.IMAGE}) {
            Fit fit = Fitting.fit(CHIRPS, BRIEF.withLoss(loss), JOB);
            assertThat(fit.mismatch().convergence()).as("%s", loss).isLessThan(0.1);
        }
    }

    @Test
    void theEnvelopeLossRecoversAPatchFromRandomNumbers() {
        for (Patch patch : new Patch[] {Birds.ECHOING, Aviary.named("fluter")}) {
            Fit fit = Fitting.fit(patch, FitOptions.DEFAULT.withLoss(Loss.ENVELOPE), JOB);
            assertThat(fit.history().getFirst().loss()).isGreaterThan(0.1);
            assertThat(fit.last().loss()).isLessThan(1e-4);
            assertThat(Birds.convergence(patch, fit.patch())).isLessThan(0.005);
        }
    }

    @Test
    void theBaselineImprovesOneOscillatorAtTheRightLevel() {
        Sound note = Sounds.take(Sounds.skip(CHIRPS.sound(), 17_000), 6000);
        Fit fit = Fitting.fit(note, BRIEF.withEffort(0.3).from(FitOptions.Start.RANDOM), JOB);
        assertThat(fit.patch().syllables()).hasSize(1);
        assertThat(fit.patch().parameters()).isBetween(84, 94);
        assertThat(fit.last().loss()).isLessThan(0.9 * fit.history().getFirst().loss());
        assertThat(fit.mismatch().levelDb()).isCloseTo(0, within(0.1));
    }

    @Test
    void aCancelledFitStillGivesAPatchWithinItsBudget() {
        Job job = Job.seeded(1);
        job.cancel();
        Fit fit = Fitting.fit(CHIRPS, BRIEF.withParameters(30), job);
        assertThat(fit.patch().parameters()).isBetween(8, 30);
        assertThat(fit.mismatch().convergence()).isLessThan(1);
    }

    @Test
    void oddSoundsAreFittedWithinAnyBudget() {
        SplittableRandom random = new SplittableRandom(2);
        for (int trial = 0; trial < 8; trial++) {
            float[] samples = new float[random.nextInt(450, 6000)];
            double height = Math.pow(10, random.nextInt(-4, 5));
            double step = random.nextDouble(0.03, 3);
            for (int index = 0; index < samples.length; index++) {
                samples[index] = (float) (height
                        * switch (trial % 4) {
                            case 0 -> random.nextGaussian();
                            case 1 -> index % 997 == 200 ? 1 : 0;
                            case 2 -> Math.signum(Math.sin(step * index / 10));
                            default -> Math.sin(step * index);
                        });
            }
            int budget = FitOptions.LEAST_PARAMETERS + random.nextInt(40);
            Fit fit = Fitting.fit(Birds.recording(samples), BRIEF.withParameters(budget), JOB.chunk(trial));
            assertThat(Birds.parse(BirdFile.text(fit.patch())).parameters())
                    .as("trial %d", trial)
                    .isBetween(7, budget);
            assertThat(fit.mismatch().levelDb()).as("trial %d", trial).isCloseTo(0, within(0.5));
        }
    }

    @Test
    void silenceIsRefused() {
        float[] offset = new float[9000];
        for (float value : new float[] {0, 0.25f}) {
            Arrays.fill(offset, value);
            assertThatThrownBy(() -> Fitting.fit(Birds.recording(offset), BRIEF, JOB))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("silent");
        }
    }
}
