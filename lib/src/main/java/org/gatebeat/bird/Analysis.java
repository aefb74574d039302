package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;
import org.gatebeat.bird.VoiceMutator.Recipe;
import org.gatebeat.evolve.Descent;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;

/** Fills the empty syllables of a draft: tracks each in several ways, places the points that pay, and keeps the best. */
final class Analysis {
    private static final List<Recipe> RECIPES = List.of(
            new Recipe(512, false, 0.005),
            new Recipe(512, true, 0.01),
            new Recipe(1024, true, 0.04),
            new Recipe(256, false, 0.003),
            new Recipe(2048, true, 0.06));

    private static final Recipe DUET = new Recipe(512, false, 0.03);

    private static final Descent.Goal BRIEFLY = Descent.Goal.of(8);

    /** The share of the budget that the first tracks may take. The search places the rest better. */
    private static final double FIRST_SHARE = 0.8;

    private static final int DOUBLINGS = 6;

    private Analysis() {}

    /** The first way of tracking is tried even when time is up, so that there is always a patch. */
    static void fill(Draft draft, int budget, Workers workers, Job job) {
        List<Draft.Slot> slots = draft.slots;
        List<Syllable> dense = each(
                draft,
                workers,
                job,
                (mutator, _, slot) -> mutator.tracked(slots.get(slot).syllable, 0, RECIPES.getFirst()));
        // The weights should be those of a fit, not those of silence.
        draft.prices = draft.prices.after(Prices.USUAL, draft.loss.countsMagnitudes());
        List<Syllable> simple = List.of();
        for (int doubling = 0; doubling < DOUBLINGS; doubling++) {
            double price = draft.prices.perNumber();
            simple = each(draft, workers, job, (mutator, _, slot) -> mutator.simplified(dense.get(slot), 0, price));
            if (simple.stream().mapToInt(Syllable::parameters).sum() < FIRST_SHARE * Evolution.GENEROSITY * budget
                    || job.isOver()) {
                break;
            }
            draft.prices = draft.prices.at(2 * price);
        }
        setAll(draft, simple.stream().map(Numbers::inOrder).toList());
        for (int index = 0; index <= RECIPES.size(); index++) {
            job.report(
                    new Progress("analysing", index / (RECIPES.size() + 1.0), draft.evaluations(), "evaluations", ""));
            int way = index;
            setAll(draft, each(draft, workers, job, (mutator, bench, slot) -> {
                Syllable old = slots.get(slot).syllable;
                if (job.isOver()) {
                    return old;
                }
                Syllable rough = way == 0 ? old : tracked(mutator, old, way, draft.prices.perNumber());
                Workbench.Trial trial = bench.refine(rough, BRIEFLY);
                return trial.cost(draft.prices) < bench.score(old).cost(draft.prices) ? trial.syllable() : old;
            }));
        }
        draft.measure();
    }

    /** By one of the recipes, or after the last of them as two voices. */
    private static Syllable tracked(VoiceMutator mutator, Syllable old, int way, double price) {
        if (way < RECIPES.size()) {
            return mutator.simplified(mutator.tracked(old, 0, RECIPES.get(way)), 0, price);
        }
        Syllable duet = old.withVoices(List.of());
        for (int voice = 0; voice < Syllable.VOICES; voice++) {
            // As pure tones, or the first would take the second for its overtone wherever it could.
            Syllable pure = mutator.tracked(duet, voice, DUET)
                    .withEachVoice(each -> each.withEnvelopes(each.pitch(), each.level(), List.of()));
            duet = mutator.simplified(pure, voice, price);
        }
        return duet;
    }

    @FunctionalInterface
    private interface Step {
        Syllable of(VoiceMutator mutator, Workbench bench, int slot);
    }

    private static List<Syllable> each(Draft draft, Workers workers, Job job, Step step) {
        List<Syllable> results = new ArrayList<>(draft.syllables());
        workers.run(results.size(), (slot, worker) -> {
            Workbench bench = draft.open(worker, draft.slots.get(slot));
            results.set(slot, step.of(new VoiceMutator(bench, job.random(slot)), bench, slot));
        });
        return results;
    }

    private static void setAll(Draft draft, List<Syllable> syllables) {
        for (int slot = 0; slot < syllables.size(); slot++) {
            draft.set(draft.slots.get(slot), syllables.get(slot));
        }
    }
}
