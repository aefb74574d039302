package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import org.gatebeat.job.BadInputException;

/**
 * Another performance of a call. The whole bird shifts most, each note less, and each point least, as in a real one:
 * shaking every point alike would only sound out of order.
 */
final class Variation {
    /** Spreads at an amount of 1, as natural logarithms of factors. */
    private static final double BIRD_PITCH = 0.12;

    private static final double BIRD_TEMPO = 0.15;
    private static final double NOTE_PITCH = 0.06;
    private static final double NOTE_LENGTH = 0.12;
    private static final double NOTE_LEVEL = 0.2;
    private static final double POINT_PITCH = 0.025;
    private static final double TIMBRE = 0.25;

    private final double amount;
    private final RandomGenerator random;

    private Variation(double amount, RandomGenerator random) {
        this.amount = amount;
        this.random = random;
    }

    static Patch of(Patch patch, double amount, RandomGenerator random) {
        requireAmount(amount);
        if (amount == 0) {
            return patch;
        }
        Variation variation = new Variation(amount, random);
        double pitch = variation.factor(BIRD_PITCH);
        double tempo = variation.factor(BIRD_TEMPO);
        List<Syllable> syllables = new ArrayList<>();
        for (Syllable syllable : patch.syllables()) {
            syllables.add(variation.of(syllable, pitch, tempo));
        }
        return new Patch(patch.seconds() * tempo, syllables, patch.echoes());
    }

    static void requireAmount(double amount) {
        if (!(amount >= 0 && amount <= 1)) {
            throw new BadInputException("The amount of variation is %s, but must be from 0 to 1.", amount);
        }
    }

    private Syllable of(Syllable syllable, double birdPitch, double tempo) {
        double pitch = birdPitch * factor(NOTE_PITCH);
        // Notes only ever shrink within the tempo, so that they do not run together.
        double length = tempo * Math.min(1, factor(NOTE_LENGTH));
        double level = factor(NOTE_LEVEL) / StrictMath.exp(amount * NOTE_LEVEL);
        double slack = (tempo - length) * syllable.seconds();
        double[] timbre = {1};
        return Numbers.walk(
                syllable,
                (role, _, index, value) -> role.clamp(
                        switch (role) {
                            case START, DELAY -> value * tempo + (role == Role.START ? slack * random.nextDouble() : 0);
                            case TIME -> value * length;
                            case PITCH -> value * pitch * factor(POINT_PITCH);
                            case CENTRE, WIDTH -> value * pitch;
                            case LEVEL -> value * level;
                            case PARTIAL -> {
                                timbre[0] = index == 1
                                        ? Math.min(factor(TIMBRE), 1 / Math.max(Math.abs(value), 1e-3))
                                        : timbre[0];
                                yield value * timbre[0];
                            }
                            case RATE, VIBRATO, DEPTH -> value * factor(TIMBRE / 2);
                            case GAIN -> value * factor(NOTE_LEVEL / 2);
                            case SEMITONES -> value + 0.3 * amount * random.nextGaussian();
                            case PHASE -> value;
                        }));
    }

    private double factor(double spread) {
        return StrictMath.exp(amount * spread * Math.clamp(random.nextGaussian(), -2, 2));
    }
}
