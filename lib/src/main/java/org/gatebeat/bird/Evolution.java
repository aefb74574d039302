package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import org.gatebeat.evolve.Roulette;
import org.gatebeat.job.Budget;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;

/**
 * Evolves the syllables of a draft side by side. In each round every thread breeds a {@link Lineage} from one syllable.
 * The price of a number rises while the patch is over its budget and falls while it is under, so that numbers drift to
 * the syllables where they pay.
 */
final class Evolution {
    /** A thread's work in a round, in samples scored: some tens of milliseconds. */
    private static final long QUOTA = 1_000_000;

    /** From this share of the search on, the budget of numbers is never exceeded. */
    private static final double STRICT_FROM = 0.8;

    /**
     * The search starts with this many times its budget, and sheds the excess by this share of its time. It is far
     * better at telling which points it can spare than where a new one would pay.
     */
    static final double GENEROSITY = 1.8;

    private static final double LEAN_FROM = 0.7;

    /** The shares of the search at which repeats are looked for. */
    private static final double[] TRILL_TIMES = {0, 0.08, 0.25, 0.45, 0.65};

    /** The logarithm of the price follows the excess by this much at once, and adds this much over the whole search. */
    private static final double PROPORTIONAL = 5;

    private static final double INTEGRAL = 80;

    /** The lowest price, over one share of the budget. Below it numbers would be spent on nothing audible. */
    private static final double LOWEST_PRICE = 0.03;

    /** And the highest. Above it whole notes would go before their spare points had been found. */
    private static final double HIGHEST_PRICE = 2.5;

    /** A round counts for at most this share of the search, as in a short one the price would outrun the mutations. */
    private static final double LONGEST_ROUND = 0.005;

    /** The share of rounds that go to bold mutants at first. It falls to none by the time that the budget is strict. */
    private static final double BOLD_SHARE = 0.5;

    /** A slot that one thread has keeps this share of its chance with the next. */
    private static final double CHOSEN_AGAIN = 0.125;

    /**
     * Between two searches for echoes, the syllables get this many times the work of one, and more if none was found.
     */
    private static final int ECHO_REST = 5;

    private static final int DRY_REST = 30;

    /** Single echoes depend on the exact pitches, and are looked for only from this share of the search on. */
    private static final double SINGLES_FROM = 0.05;

    /** A search with no deadline ends early below both of these. */
    private static final double CLOSE_CONVERGENCE = 0.015;

    private static final double CLOSE_DECIBELS = 0.15;

    /** The whole call is scored after this many times the work that it takes. */
    private static final int SCORES_APART = 40;

    private final Draft draft;
    private final int budget;
    private final Workers workers;
    private final Runnable watcher;
    private final Roulette mutations = new Roulette(Lineage.MUTATIONS.size());
    private final RoomSearch echoes;
    private double basePrice;
    private long echoesDue;

    Evolution(Draft draft, int budget, Workers workers, Runnable watcher) {
        this.draft = draft;
        this.budget = budget;
        this.workers = workers;
        this.watcher = watcher;
        basePrice = draft.prices.perNumber();
        echoes = new RoomSearch(draft, budget, workers);
    }

    /** Searches for {@code work}, from this share of its schedule on. The draft then fits its budget. */
    void run(String stage, double from, long work, Job job) {
        Budget time = job.budget(work);
        long before = work();
        long measured = before;
        int trills = from > 0 ? TRILL_TIMES.length : 0;
        double spent = from;
        // Even a close draft has a first round, in which its trills are found.
        for (long round = 0; time.allows(work() - before) && (round == 0 || job.isTimed() || !isClose()); round++) {
            double now = from + (1 - from) * time.spent(work() - before);
            if (trills < TRILL_TIMES.length && now >= TRILL_TIMES[trills]) {
                relink(trills++ == 0, job);
            }
            if (work() >= echoesDue) {
                listenForEchoes(now, job.chunk(-round - 1));
            }
            if (now >= STRICT_FROM) {
                draft.trim(budget);
            }
            reprice(now - spent, now);
            spent = now;
            breed(job.chunk(round), spent);
            if (work() - measured > (long) SCORES_APART * draft.mix.length / 2) {
                measured = work();
                draft.measure();
                watcher.run();
            }
            String best = String.format(Locale.ROOT, "convergence %.3f", draft.mismatch.convergence());
            job.report(new Progress(stage, time.spent(work() - before), draft.evaluations(), "evaluations", best));
        }
        draft.trim(budget);
        draft.measure();
    }

    /** Whether the draft is within its budget, and was last so close to the call that there is little more to hear. */
    private boolean isClose() {
        return draft.mismatch.convergence() < CLOSE_CONVERGENCE
                && draft.mismatch.decibels() < CLOSE_DECIBELS
                && draft.parameters() <= budget;
    }

    private long work() {
        return draft.work() + echoes.work;
    }

    private void listenForEchoes(double spent, Job job) {
        long before = work();
        echoes.visit(spent >= SINGLES_FROM && spent < STRICT_FROM, job);
        echoesDue = work() + (work() - before) * (draft.room.echoes.isEmpty() ? DRY_REST : ECHO_REST);
    }

    private void relink(boolean isFirst, Job job) {
        if (isFirst) {
            // Until repeats are found, a trill makes numbers seem dearer than they are.
            basePrice = Math.min(basePrice, 1.0 / budget);
            draft.prices = draft.prices.at(1.0 / budget);
        } else {
            draft.prices = draft.prices.at(basePrice);
            Trills.unlink(draft, budget, job);
        }
        Trills.link(draft, job);
    }

    private void reprice(double elapsed, double spent) {
        double aim = budget * (1 + (GENEROSITY - 1) * Math.max(0, 1 - spent / LEAN_FROM)) - 1.5;
        double excess = Math.clamp(draft.parameters() / aim - 1, -0.2, 0.2);
        double moved = basePrice * StrictMath.exp(INTEGRAL * excess * Math.min(elapsed, LONGEST_ROUND));
        basePrice = Math.clamp(moved, LOWEST_PRICE / budget, HIGHEST_PRICE / budget);
        // Numbers that are saved at the very end would not be spent again.
        double closing = Math.clamp((1 - spent) / (1 - STRICT_FROM), 0.2, 1);
        draft.prices = draft.prices.at(closing * basePrice * StrictMath.exp(PROPORTIONAL * excess));
    }

    private void breed(Job round, double spent) {
        RandomGenerator random = round.random(-1);
        boolean isBold = random.nextDouble() < BOLD_SHARE * (1 - spent / STRICT_FROM);
        List<Draft.Slot> chosen = choose(random);
        int spare = spent >= STRICT_FROM ? budget - draft.parameters() : budget;
        Lineage[] lines = new Lineage[chosen.size()];
        workers.run(lines.length, (index, worker) -> {
            Draft.Slot slot = chosen.get(index);
            lines[index] = new Lineage(
                    draft.open(worker, slot), slot, slot.syllable.parameters() + spare, 1 - spent, round.random(index));
            if (isBold) {
                lines[index].venture(QUOTA, round);
            } else {
                lines[index].climb(mutations, QUOTA, round);
            }
        });
        for (int index = 0; index < lines.length; index++) {
            for (Lineage.Attempt attempt : lines[index].attempts) {
                mutations.reward(attempt.choice(), attempt.gain(), (double) attempt.work());
            }
            merge(chosen.get(index), lines[index], spent);
        }
    }

    /** A slot for each thread, by its numbers and its loss; different ones, as long as there are enough. */
    private List<Draft.Slot> choose(RandomGenerator random) {
        double[] weights = draft.slots.stream()
                .mapToDouble(slot -> (slot.syllable.parameters() + 2.0) / budget + slot.loss)
                .toArray();
        List<Draft.Slot> chosen = new ArrayList<>();
        while (chosen.size() < workers.count()) {
            int index = Roulette.draw(weights, random);
            chosen.add(draft.slots.get(index));
            weights[index] *= CHOSEN_AGAIN;
        }
        return chosen;
    }

    /** Another thread may have changed the same syllable or a neighbour, so a line's best is scored again. */
    private void merge(Draft.Slot slot, Lineage line, double spent) {
        Syllable child = line.best.syllable();
        slot.rival = line.rival;
        slot.loss = line.best.loss();
        int parameters = draft.parameters() + child.parameters() - slot.syllable.parameters();
        boolean isSilence = child.isEmpty() && draft.parametersOfSyllables() == slot.syllable.parameters();
        if (child.equals(slot.syllable) || isSilence || (spent >= STRICT_FROM && parameters > budget)) {
            return;
        }
        Workbench bench = draft.open(0, slot, child);
        if (bench.score(child).cost(draft.prices) < bench.score(slot.syllable).cost(draft.prices)) {
            draft.set(slot, child);
        } else {
            slot.rival = child;
        }
    }
}
