package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.gatebeat.evolve.Descent;
import org.gatebeat.job.Job;

/** Turns syllables into repeats of earlier ones where that pays, and repeats back into syllables where that does. */
final class Trills {
    /** The syllables before one that may be its model, and how many of the likest are tried. */
    private static final int LOOK_BACK = 40;

    private static final int TRIED = 2;
    private static final double LENGTH_RATIO = 1.7;
    private static final double LEAST_LIKENESS = 0.6;
    private static final double FURTHEST_SHIFT_SECONDS = 0.04;

    private record Match(Draft.Slot model, double delay, double gain, double likeness) {}

    private final Draft draft;
    private final float[][] rows;
    private final double frameSeconds;
    private final IdentityHashMap<Draft.Slot, float[]> colours = new IdentityHashMap<>();

    private Trills(Draft draft) {
        this.draft = draft;
        rows = draft.call.spectra.rows();
        frameSeconds = draft.call.spectra.hop() / draft.call.rate;
    }

    static void link(Draft draft, Job job) {
        Trills trills = new Trills(draft);
        draft.slots.sort(Comparator.comparingDouble(slot -> slot.syllable.start()));
        List<Draft.Slot> models = new ArrayList<>();
        for (Draft.Slot slot : List.copyOf(draft.slots)) {
            List<Draft.Slot> recent = models.subList(Math.max(0, models.size() - LOOK_BACK), models.size());
            if (!job.isOver() && !trills.absorb(slot, recent) && !slot.syllable.isEmpty()) {
                models.add(slot);
            }
        }
    }

    /** Frees repeats that would gain by being syllables of their own, while there are numbers to spare. */
    static void unlink(Draft draft, int budget, Job job) {
        for (Draft.Slot slot : List.copyOf(draft.slots)) {
            for (int index = slot.syllable.repeats().size() - 1; index >= 0 && !job.isOver(); index--) {
                Syllable whole = slot.syllable;
                Syllable freed = whole.alone(whole.repeats().get(index));
                if (whole.isEmpty() || draft.parameters() + freed.parameters() > budget) {
                    break;
                }
                Draft.Slot own = new Draft.Slot(freed);
                Workbench bench = draft.open(0, own);
                double bar =
                        bench.score(freed).loss() - draft.prices.perNumber() * (freed.parameters() - Repeat.NUMBERS);
                Workbench.Trial trial = bench.refine(freed, new Descent.Goal(20, bar, 0));
                if (trial.loss() < bar) {
                    draft.set(slot, whole.withRepeats(Lists.without(whole.repeats(), index)));
                    draft.add(trial.syllable());
                }
            }
        }
    }

    /** Replaces a syllable and its repeats by repeats of one of the models, if that costs less. */
    private boolean absorb(Draft.Slot slot, List<Draft.Slot> models) {
        List<Match> matches = models.stream()
                .filter(model -> isAboutAsLong(model.syllable, slot.syllable))
                .sorted(Comparator.comparingDouble(model -> -cosine(colour(model), colour(slot))))
                .limit(2 * TRIED)
                .flatMap(model -> match(model, slot.syllable).stream())
                .sorted(Comparator.comparingDouble(Match::likeness).reversed())
                .limit(TRIED)
                .toList();
        Draft.Slot chosen = null;
        List<Repeat> added = List.of();
        double bestSaving = 0;
        for (Match match : matches) {
            Syllable copy = match.model.syllable.withRepeats(slot.syllable.takes().stream()
                    .map(take -> new Repeat(match.delay + take.delay(), match.gain * take.gain(), take.semitones()))
                    .toList());
            Workbench bench =
                    draft.open(0, slot, copy.repeats().stream().map(copy::alone).toArray(Syllable[]::new));
            double bar = bench.score(slot.syllable).cost(draft.prices)
                    - Repeat.NUMBERS * copy.repeats().size() * draft.prices.perNumber();
            bench.hearOnlyRepeats();
            Workbench.Trial trial = bench.refine(copy, new Descent.Goal(8, bar, 0));
            if (bar - trial.loss() > bestSaving) {
                bestSaving = bar - trial.loss();
                chosen = match.model;
                added = trial.syllable().repeats();
            }
        }
        if (chosen != null) {
            List<Repeat> repeats = new ArrayList<>(chosen.syllable.repeats());
            repeats.addAll(added);
            repeats.sort(Comparator.comparingDouble(Repeat::delay));
            draft.remove(slot);
            draft.set(chosen, chosen.syllable.withRepeats(repeats));
        }
        return chosen != null;
    }

    private static boolean isAboutAsLong(Syllable one, Syllable other) {
        return Math.max(one.seconds() / other.seconds(), other.seconds() / one.seconds()) < LENGTH_RATIO;
    }

    /** The delay at which the call's spectrogram is most like that under the model. */
    private Optional<Match> match(Draft.Slot model, Syllable later) {
        Syllable first = model.syllable;
        int from = frame(first.start());
        int to = frame(first.start() + first.seconds());
        int middle = frame(later.start() + later.seconds() / 2) - (from + to) / 2;
        int furthest = (int) (Math.min(FURTHEST_SHIFT_SECONDS, first.seconds() / 3) / frameSeconds) + 1;
        int stride = 1 + (to - from) / 64;
        Optional<Match> best = Optional.empty();
        for (int lag = Math.max(1, middle - furthest); lag <= middle + furthest; lag++) {
            double shared = 0;
            double own = Double.MIN_NORMAL;
            double other = Double.MIN_NORMAL;
            for (int frame = from; frame <= to && frame + lag < rows.length; frame += stride) {
                shared += dot(rows[frame], rows[frame + lag]);
                own += dot(rows[frame], rows[frame]);
                other += dot(rows[frame + lag], rows[frame + lag]);
            }
            double likeness = shared / Math.sqrt(own) / Math.sqrt(other);
            if (likeness > best.map(Match::likeness).orElse(LEAST_LIKENESS)) {
                best = Optional.of(
                        new Match(model, lag * frameSeconds, Role.GAIN.clamp(Math.sqrt(other / own)), likeness));
            }
        }
        return best;
    }

    /** The call's mean spectrum under a syllable. */
    private float[] colour(Draft.Slot slot) {
        return colours.computeIfAbsent(slot, _ -> {
            float[] sum = new float[rows[0].length];
            for (int frame = frame(slot.syllable.start());
                    frame <= frame(slot.syllable.start() + slot.syllable.seconds());
                    frame++) {
                Waves.add(rows[frame], sum, sum.length);
            }
            return sum;
        });
    }

    private int frame(double time) {
        return Math.min(rows.length - 1, (int) Math.round(time / frameSeconds));
    }

    private static double cosine(float[] one, float[] other) {
        return dot(one, other) / Math.sqrt(dot(one, one) * dot(other, other) + Double.MIN_NORMAL);
    }

    private static double dot(float[] one, float[] other) {
        float sum = 0;
        for (int bin = 0; bin < one.length; bin++) {
            sum += one[bin] * other[bin];
        }
        return sum;
    }
}
