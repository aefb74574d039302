package org.gatebeat.bird;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.job.Job;
import org.junit.jupiter.api.Test;

class BreedingTest {
    @Test
    void generationsStayAudibleDistinctAndSmall() {
        List<Patch> brood = Aviary.all();
        for (int generation = 0; generation < 5; generation++) {
            brood = Breeding.brood(brood, 8, 0.5, Job.seeded(generation));
            assertThat(brood).doesNotHaveDuplicates().allSatisfy(child -> {
                assertThat(Birds.parse(BirdFile.text(child)).peak()).isBetween(0.2, 0.91);
                assertThat(child.seconds()).isBetween(0.2, 6.0);
                assertThat(child.parameters()).isLessThan(3000);
            });
        }
        assertThat(Breeding.brood(brood, 2, 0.5, Job.seeded(9)))
                .isEqualTo(Breeding.brood(brood, 2, 0.5, Job.seeded(9)));
    }

    @Test
    void aMorphLeavesOneParentSmoothlyAndArrivesAtTheOther() {
        Patch from = Aviary.named("whistler");
        Patch to = Aviary.named("fluter");
        assertThat(Birds.convergence(from, Morph.between(from, to, 0.001))).isLessThan(0.08);
        assertThat(Birds.convergence(to, Morph.between(from, to, 0.999))).isLessThan(0.08);
        assertThat(Morph.steps(Aviary.named("cooer"), from, 5).stream()
                        .mapToDouble(Patch::register)
                        .toArray())
                .isSorted();
    }

    @Test
    void echoesPassToChildrenAndFadeInAMorph() {
        List<Reflection> echoes = Birds.ECHOING.echoes();
        assertThat(Birds.ECHOING.performed(3, 2, 0.5, 1).echoes()).isEqualTo(echoes);
        assertThat(Breeding.brood(List.of(Birds.ECHOING), 2, 0.5, Job.seeded(1)))
                .allMatch(child -> child.echoes().equals(echoes));
        assertThat(Morph.between(Birds.ECHOING, Birds.EVERYTHING, 0.5).echoes())
                .map(Reflection::gain)
                .containsExactly(-0.2, 0.15, 0.05);
    }

    @Test
    void thinningKeepsTheCornersOfALongEnvelope() {
        Envelope dense = Envelope.sampling(
                time -> Math.abs(time % 2000 - 1000),
                IntStream.rangeClosed(0, 100_000).asDoubleStream());
        Envelope thin = dense.thinned(50_000);
        assertThat(thin.size()).isEqualTo(101);
        assertThat(dense.times()
                        .map(time -> Math.abs(thin.at(time) - dense.at(time)))
                        .max()
                        .orElseThrow())
                .isZero();
    }

    @Test
    void transposingAndStretchingEachLeaveTheOtherAlone() {
        Patch tone =
                Birds.syllables("{\"start\": 0.1, \"seconds\": 0.2, \"voices\": [{\"pitch\": 1000, \"level\": 0.5}]}");
        Patch changed = tone.performed(12, 3, 0, 1);
        assertThat(changed.seconds()).isCloseTo(0.9, within(1e-9));
        assertThat(Birds.loudestDb(changed.sound(), 1950, 2050)).isCloseTo(-6, within(1.5));
        assertThat(tone.varied(0.3, 1)).isEqualTo(tone.varied(0.3, 1)).isNotEqualTo(tone.varied(0.3, 2));
    }

    @Test
    void aChorusIsStereoWithinFullScaleAndTheSameInAnyBlocks() {
        Sound chorus = Chorus.of(Aviary.all(), 12, 3).lasting(4);
        float[] whole = read(chorus, 4 * Patch.RATE);
        assertThat(Arrays.equals(read(chorus, 777), whole)).isTrue();
        assertThat((double) Call.largest(whole)).isBetween(0.1, 1.0);
        double apart = IntStream.range(0, whole.length / 2)
                .mapToDouble(frame -> Math.pow(whole[2 * frame] - whole[2 * frame + 1], 2))
                .sum();
        assertThat(apart).isGreaterThan(0.2 * Call.energy(whole));
        assertThat(whole[whole.length - 1]).isCloseTo(0, within(1e-3f));
    }

    @Test
    void performancesAreGroupedByTheirBirdWhateverTheirLevel() {
        List<Fingerprint> calls = new ArrayList<>();
        for (Patch bird : Aviary.all()) {
            for (int take = 0; take < 3; take++) {
                calls.add(Fingerprint.of(bird.varied(0.3, calls.size())
                        .louder(Math.pow(0.1, take))
                        .sound()));
            }
        }
        assertThat(Clustering.of(calls, OptionalInt.empty()))
                .hasSize(Aviary.NAMES.size())
                .allSatisfy(group -> assertThat(group).allMatch(call -> call / 3 == group.getFirst() / 3));
        assertThat(Clustering.of(calls, OptionalInt.of(2))).hasSize(2);
    }

    private static float[] read(Sound stereo, int blockFrames) {
        float[] all = new float[8 * Patch.RATE];
        float[] block = new float[2 * blockFrames];
        try (SoundReader reader = stereo.open()) {
            for (int at = 0, count = 1; count > 0; at += 2 * count) {
                count = reader.read(block, blockFrames);
                System.arraycopy(block, 0, all, at, 2 * count);
            }
        }
        return all;
    }
}
