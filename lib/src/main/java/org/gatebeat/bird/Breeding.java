package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;

/**
 * Crosses and mutates patches. Both act on whole notes and whole traits, so that every child is a call that a bird
 * might make, at the level of its parents. It has the echoes of one of them.
 *
 * <pre>{@code
 * List<Patch> brood = Breeding.brood(List.of(robin, wren), 8, 0.3, Job.seeded(7));
 * }</pre>
 */
public final class Breeding {
    public static final int USUAL_BROOD = 8;
    public static final double USUAL_MUTATION = 0.3;

    /** Between the part of a song that is from one parent and the part from the other. */
    private static final double JOIN_SECONDS = 0.06;

    private static final double LOUDEST = 0.9;

    private enum Crossing {
        /** The start of one song, then the end of the other. */
        SEQUENCE,
        /** The tune of one in the voice of the other. */
        TIMBRE,
        /** The notes of one in the rhythm of the other. */
        RHYTHM,
        BLEND
    }

    private static final List<Crossing> CROSSINGS = List.of(Crossing.values());

    private final RandomGenerator random;

    private Breeding(RandomGenerator random) {
        this.random = random;
    }

    /**
     * Children of random pairs of {@code parents}, or mutants of a lone one.
     *
     * @param mutation from 0, for crossing alone, to 1
     */
    public static List<Patch> brood(List<Patch> parents, int count, double mutation, Job job) {
        Limits.within("The size of the brood", count, 1, Limits.BROOD);
        Variation.requireAmount(mutation);
        if (parents.isEmpty()) {
            throw new BadInputException("A brood needs a parent. Choose one or more.");
        }
        double[] peaks = parents.stream().mapToDouble(Patch::audiblePeak).toArray();
        return IntStream.range(0, count)
                .takeWhile(index -> index == 0 || !job.isCancelled())
                .mapToObj(index -> {
                    Breeding breeding = new Breeding(job.random(index));
                    int mother = breeding.random.nextInt(parents.size());
                    int father =
                            (mother + 1 + breeding.random.nextInt(Math.max(1, parents.size() - 1))) % parents.size();
                    double peak = Math.min(LOUDEST, Math.sqrt(peaks[mother] * peaks[father]));
                    Patch child = parents.get(mother).louder(peak / peaks[mother]);
                    if (father != mother) {
                        Crossing way = CROSSINGS.get(index % CROSSINGS.size());
                        child = breeding.cross(way, child, parents.get(father).louder(peak / peaks[father]));
                    }
                    child = breeding.mutate(child, mutation)
                            .echoing(parents.get(mother).echoes())
                            .tidied();
                    return child.louder(peak / Math.max(child.peak(), peak / 100))
                            .tidied();
                })
                .toList();
    }

    private Patch cross(Crossing way, Patch mother, Patch father) {
        return switch (way) {
            case SEQUENCE -> sequence(mother, father);
            case TIMBRE -> timbre(mother, father);
            case RHYTHM -> rhythm(mother, father);
            case BLEND -> Morph.mixed(mother, father, random.nextDouble(0.25, 0.75));
        };
    }

    private Patch sequence(Patch mother, Patch father) {
        double share = random.nextDouble(0.3, 0.7);
        List<Syllable> head = within(mother, 0, onset(mother, share));
        double from = onset(father, share);
        double shift = head.stream().mapToDouble(Syllable::end).max().orElse(0) + JOIN_SECONDS - from;
        List<Syllable> both = new ArrayList<>(head);
        within(father, from, Double.POSITIVE_INFINITY).forEach(tail -> both.add(tail.at(tail.start() + shift)));
        return new Patch(0, both);
    }

    private static double onset(Patch patch, double share) {
        List<Syllable> notes = patch.notes();
        return notes.get((int) (share * notes.size())).start();
    }

    /** The soundings that start from one time to another, both included. Trills stay trills. */
    private static List<Syllable> within(Patch patch, double from, double to) {
        List<Syllable> kept = new ArrayList<>();
        for (Syllable syllable : patch.syllables()) {
            List<Repeat> takes = syllable.takes().stream()
                    .filter(take -> syllable.start() + take.delay() >= from && syllable.start() + take.delay() <= to)
                    .filter(take -> take.gain() > 0)
                    .sorted(Comparator.comparingDouble(Repeat::delay))
                    .toList();
            if (!takes.isEmpty()) {
                Repeat first = takes.getFirst();
                kept.add(syllable.alone(first)
                        .withRepeats(takes.stream()
                                .skip(1)
                                .map(take -> new Repeat(
                                        take.delay() - first.delay(),
                                        take.gain() / first.gain(),
                                        take.semitones() - first.semitones()))
                                .toList()));
            }
        }
        return kept;
    }

    private Patch timbre(Patch mother, Patch father) {
        // Half way to his register, where his partials and noise belong.
        double semitones = Math.clamp(6 * StrictMath.log(father.register() / mother.register()) / Math.log(2), -24, 24);
        List<Syllable> donors = father.transposed(-semitones).syllables();
        List<Syllable> own = mother.transposed(semitones).syllables();
        List<Syllable> crossed = new ArrayList<>();
        for (int index = 0; index < own.size(); index++) {
            Syllable syllable = own.get(index);
            Syllable donor = donors.get((int) ((long) index * donors.size() / own.size()))
                    .fitted(syllable.seconds());
            if (syllable.voices().isEmpty() || donor.voices().isEmpty()) {
                crossed.add(syllable);
            } else {
                Voice colour = donor.voices().getFirst();
                crossed.add(syllable.withNoise(donor.noise())
                        .withEachVoice(voice -> colour.withEnvelopes(voice.pitch(), voice.level(), colour.partials())));
            }
        }
        return new Patch(mother.seconds(), crossed);
    }

    private Patch rhythm(Patch mother, Patch father) {
        List<Syllable> notes = father.syllables();
        int first = random.nextInt(notes.size());
        List<Syllable> crossed = new ArrayList<>();
        for (Syllable beat : mother.syllables()) {
            Syllable note = notes.get((first + crossed.size()) % notes.size());
            crossed.add(note.fitted(beat.seconds()).at(beat.start()).withRepeats(beat.repeats()));
        }
        return new Patch(mother.seconds(), crossed);
    }

    private Patch mutate(Patch patch, double amount) {
        List<Syllable> syllables = new ArrayList<>(patch.syllables());
        syllables.replaceAll(syllable -> random.nextDouble() < amount / 2 ? mutate(syllable) : syllable);
        return Variation.of(new Patch(patch.seconds(), syllables), amount, random);
    }

    private Syllable mutate(Syllable syllable) {
        return switch (random.nextInt(4)) {
            case 0 -> Curve.replace(syllable, envelope -> envelope.reversed(syllable.seconds()));
            case 1 -> syllable.alone(new Repeat(0, 1, random.nextInt(-5, 6))).withRepeats(syllable.repeats());
            case 2 -> {
                Wobble vibrato = new Wobble(random.nextDouble(12, 70), random.nextDouble(0.01, 0.08), 0);
                yield syllable.withEachVoice(voice -> voice.withFlutter(
                        voice.vibrato().isPresent() ? Wobble.NONE : vibrato, voice.tremolo(), voice.roughness()));
            }
            default -> stuttered(syllable);
        };
    }

    /** A long note becomes a short trill in the same time, and a trill starts to rise or fall. */
    private Syllable stuttered(Syllable syllable) {
        double step = random.nextDouble(-0.6, 0.6);
        int count = (int) Math.min(random.nextInt(2, 6), syllable.seconds() / 0.04);
        if (!syllable.repeats().isEmpty() || count < 2) {
            double span = Math.max(syllable.end() - syllable.start(), syllable.seconds());
            return syllable.withRepeats(syllable.repeats().stream()
                    .map(old -> new Repeat(old.delay(), old.gain(), old.semitones() + 6 * step * old.delay() / span))
                    .toList());
        }
        double period = syllable.seconds() / count;
        return syllable.fitted(0.8 * period)
                .withRepeats(IntStream.range(1, count)
                        .mapToObj(index -> new Repeat(index * period, 1, index * step))
                        .toList());
    }
}
