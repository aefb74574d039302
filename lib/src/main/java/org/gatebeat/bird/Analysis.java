package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.gatebeat.bird.VoiceMutator.Recipe;
import org.gatebeat.evolve.Descent;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;

/**
 * Fills the empty syllables of a draft: tracks each in several ways, places the points that pay, and keeps the best.
 */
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

    /**
     * The highest price of a number, over one share of the budget, at which tracks are compared. The search sheds spare
     * points easily, but seldom finds the overtones that a lean track left out.
     */
    private static final double DEAREST_JUDGING = 1.5;

    /** This much of the loudest syllables is sketched even when time is up, so that there is always a patch. */
    private static final double SURE_SECONDS = 3;

    @FunctionalInterface
    private interface Step {
        Syllable of(Workbench bench, VoiceMutator mutator, int slot);
    }

    private final Draft draft;
    private final Workers workers;
    private final Job job;

    /** The indices of the slots, those with the most energy first. */
    private final List<Integer> order;

    private Analysis(Draft draft, Workers workers, Job job) {
        this.draft = draft;
        this.workers = workers;
        this.job = job;
        double[] energies =
                draft.syllables().stream().mapToDouble(draft.call::energyUnder).toArray();
        order = IntStream.range(0, energies.length)
                .boxed()
                .sorted(Comparator.comparingDouble(slot -> -energies[slot]))
                .toList();
    }

    /** Sketches until {@code job} is over, and tries the other ways until {@code brief} is. */
    static void fill(Draft draft, int budget, Workers workers, Job job, Job brief) {
        Analysis analysis = new Analysis(draft, workers, job);

        // The weights should be those of a fit, not those of silence.
        draft.prices = draft.prices.after(Prices.USUAL, draft.loss.countsMagnitudes());
        analysis.sketch(budget, brief);
        Prices judging = draft.prices.at(Math.min(draft.prices.perNumber(), DEAREST_JUDGING / budget));
        for (int way = 0; way <= RECIPES.size() && !brief.isOver(); way++) {
            job.report(new Progress("analysing", way / (RECIPES.size() + 1.0), draft.evaluations(), "evaluations", ""));
            analysis.improve(way, judging, brief);
        }
        draft.measure();
    }

    /** Tracks in the first way, and raises the price of a number until few enough points are left. */
    private void sketch(int budget, Job brief) {
        List<Syllable> empty = draft.syllables();
        Set<Integer> sure = new HashSet<>();
        for (double seconds = 0; seconds < SURE_SECONDS && sure.size() < order.size(); ) {
            int slot = order.get(sure.size());
            sure.add(slot);
            seconds += empty.get(slot).seconds();
        }
        List<Syllable> dense = each(
                slot -> sure.contains(slot) || !job.isOver(),
                (_, mutator, slot) -> mutator.tracked(empty.get(slot), 0, RECIPES.getFirst()));
        List<Syllable> simple = empty;
        for (int doubling = 0; doubling < DOUBLINGS; doubling++) {
            double price = draft.prices.perNumber();
            simple = each(
                    slot -> !dense.get(slot).isEmpty(),
                    (_, mutator, slot) -> mutator.simplified(dense.get(slot), 0, price));
            // With little time left there is none in which to shed an excess.
            boolean isLate = brief.isOver();
            if (simple.stream().mapToInt(Syllable::parameters).sum()
                    < (isLate ? 1 : FIRST_SHARE * Evolution.GENEROSITY) * budget) {
                break;
            }
            draft.prices = draft.prices.at((isLate ? 4 : 2) * price);
        }
        draft.setAll(simple.stream().map(Numbers::inOrder).toList());
    }

    /** Keeps what a way of tracking gives wherever that costs less. The first way has only to be refined. */
    private void improve(int way, Prices judging, Job brief) {
        List<Syllable> present = draft.syllables();
        draft.setAll(each(_ -> !brief.isOver(), (bench, mutator, slot) -> {
            Syllable old = present.get(slot);
            Syllable rough = way == 0 ? old : tracked(mutator, old, way, draft.prices.perNumber());
            Workbench.Trial trial = bench.refine(rough, BRIEFLY);
            return trial.cost(judging) < bench.score(old).cost(judging) ? trial.syllable() : old;
        }));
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

    /** The draft's syllables, with the step's result in place of those that are wanted when their turn comes. */
    private List<Syllable> each(IntPredicate wanted, Step step) {
        List<Syllable> results = new ArrayList<>(draft.syllables());
        workers.run(order.size(), (turn, worker) -> {
            int slot = order.get(turn);
            if (wanted.test(slot)) {
                Workbench bench = draft.open(worker, draft.slots.get(slot));
                results.set(slot, step.of(bench, new VoiceMutator(bench, job.random(slot)), slot));
            }
        });
        return results;
    }
}
