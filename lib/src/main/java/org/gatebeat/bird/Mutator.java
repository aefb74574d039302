package org.gatebeat.bird;

import java.util.Optional;
import java.util.random.RandomGenerator;
import org.gatebeat.job.Limits;

/** Makes mutants of the syllable on a workbench. Most are not blind: they read the gradient, or what the mix lacks. */
final class Mutator {
    private final RandomGenerator random;
    private final PointMutator points;
    private final VoiceMutator voices;
    private final NoiseMutator noise;

    Mutator(Workbench bench, RandomGenerator random) {
        this.random = random;
        points = new PointMutator(bench, random);
        voices = new VoiceMutator(bench, random);
        noise = new NoiseMutator(bench, random);
    }

    /**
     * A mutant, unless the mutation does not apply.
     *
     * @param rival another variant of the same syllable
     * @param heat from 1 at the start of the search down to 0
     */
    Optional<Syllable> mutate(Mutation mutation, Syllable parent, Syllable rival, double heat) {
        boolean hasVoice = !parent.voices().isEmpty();
        boolean applies = switch (mutation) {
            case RETRACK -> true;
            case ADD_NOISE -> parent.noise().size() < Limits.BIRD_NOISE_BANDS;
            case SHIFT_NOISE -> !parent.noise().isEmpty();
            case SPLICE, HARMONICS, VIBRATO, TREMOLO, ROUGHEN -> hasVoice;
            case CROSS -> !parent.isEmpty() && !rival.isEmpty() && !rival.equals(parent);
            default -> !parent.isEmpty();
        };
        if (!applies) {
            return Optional.empty();
        }
        int voice = hasVoice ? random.nextInt(parent.voices().size()) : 0;
        // Mostly one, and more in a large syllable.
        int several = 1 + (int) (random.nextDouble() * random.nextDouble() * (1 + parent.parameters() / 30.0));
        return Optional.of(
                switch (mutation) {
                    case REFINE -> parent;
                    case GROW -> points.grow(parent, several);
                    case PRUNE -> points.prune(parent, several);
                    case RELOCATE -> points.grow(points.cut(parent, several, true), several);
                    case REDRAW -> points.redraw(parent);
                    case RETRACK ->
                        voices.retrack(
                                parent,
                                random.nextInt(Math.min(
                                        Syllable.VOICES, parent.voices().size() + 1)));
                    case SPLICE -> voices.splice(parent, voice);
                    case CROSS -> cross(parent, rival);
                    case HARMONICS -> voices.harmonics(parent, voice);
                    case ADD_NOISE -> noise.addNoise(parent);
                    case SHIFT_NOISE -> noise.shiftNoise(parent, heat);
                    case VIBRATO -> voices.wobble(parent, voice, true);
                    case TREMOLO -> voices.wobble(parent, voice, false);
                    case ROUGHEN -> voices.roughen(parent, voice);
                    case DROP -> points.cut(parent, 1, false);
                    case SHAKE -> points.shake(parent, heat);
                });
    }

    private Syllable cross(Syllable parent, Syllable rival) {
        double shift = rival.start() - parent.start();
        int voice = random.nextInt(Syllable.VOICES + 1);
        if (voice >= rival.voices().size() || voice > parent.voices().size()) {
            return parent.withNoise(rival.noise().stream()
                    .map(band -> band.withLevel(band.level().shifted(shift)))
                    .toList());
        }
        Voice other = rival.voices().get(voice);
        Voice own = voice < parent.voices().size() ? parent.voices().get(voice) : other;
        boolean pitch = own.equals(other) || random.nextBoolean();
        boolean level = own.equals(other) || !pitch;
        return parent.withVoice(
                voice,
                own.withEnvelopes(
                        pitch ? other.pitch().shifted(shift) : own.pitch(),
                        level ? other.level().shifted(shift) : own.level(),
                        level
                                ? other.partials().stream()
                                        .map(partial -> partial.shifted(shift))
                                        .toList()
                                : own.partials()));
    }
}
