package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.audio.Mismatch;
import org.gatebeat.audio.SpectralLoss;
import org.gatebeat.job.Job;

/** A patch that is being fitted, with its samples and a workbench for each thread. */
final class Draft {
    /** The place of one syllable. It stays when the syllable is emptied, so that it can be filled again. */
    static final class Slot {
        Syllable syllable;
        /** A variant that lost, to cross with. */
        Syllable rival;
        /** Of the stretches around it, when it was last tried. */
        double loss;

        Slot(Syllable syllable) {
            this.syllable = syllable;
            rival = syllable;
        }
    }

    final Call call;
    final SpectralLoss loss;
    final List<Slot> slots = new ArrayList<>();
    final List<Workbench> benches;
    /** Its syllables with no echoes. */
    final float[] mix;

    Room room;
    Prices prices;
    Mismatch mismatch = Mismatch.NONE;

    /** It has no weights until they are set or {@link #measure measured}. */
    Draft(Call call, SpectralLoss loss, Patch first, double perNumber, Job job) {
        this.call = call;
        this.loss = loss;
        prices = Prices.of(call, perNumber);
        mix = new float[call.samples.length];
        benches = Stream.generate(() -> new Workbench(call, loss, prices, job))
                .limit(job.threads())
                .toList();
        room = new Room(first.echoes(), call.rate);
        first.syllables().forEach(this::add);
    }

    /** Scores the whole, and weighs the parts of the loss by it. */
    void measure() {
        mismatch = benches.getFirst().mismatch(mix, room);
        prices = prices.after(mismatch, loss.countsMagnitudes());
    }

    /** A thread's workbench, opened on a slot for variants that lie near it or near {@code others}. */
    Workbench open(int worker, Slot slot, Syllable... others) {
        Workbench bench = benches.get(worker);
        bench.open(
                this,
                slot.syllable,
                Stream.concat(Stream.of(slot.syllable), Stream.of(others)).toList());
        return bench;
    }

    void set(Slot slot, Syllable syllable) {
        benches.getFirst().exchange(mix, slot.syllable, syllable);
        slot.syllable = syllable;
    }

    /** Gives each slot the syllable at its index. */
    void setAll(List<Syllable> syllables) {
        for (int slot = 0; slot < syllables.size(); slot++) {
            if (!syllables.get(slot).equals(slots.get(slot).syllable)) {
                set(slots.get(slot), syllables.get(slot));
            }
        }
    }

    Slot add(Syllable syllable) {
        slots.add(new Slot(emptied(syllable)));
        set(slots.getLast(), syllable);
        return slots.getLast();
    }

    void remove(Slot slot) {
        set(slot, emptied(slot.syllable));
        slots.remove(slot);
    }

    List<Syllable> syllables() {
        return slots.stream().map(slot -> slot.syllable).toList();
    }

    Patch patch() {
        return new Patch(call.seconds(), syllables(), room.echoes);
    }

    int parameters() {
        return Patch.HEADER_NUMBERS + Reflection.parameters(room.echoes) + parametersOfSyllables();
    }

    int parametersOfSyllables() {
        return slots.stream().mapToInt(slot -> slot.syllable.parameters()).sum();
    }

    long work() {
        return benches.stream().mapToLong(bench -> bench.work).sum();
    }

    long evaluations() {
        return benches.stream().mapToLong(bench -> bench.evaluations).sum();
    }

    /** Takes out what seems to do least until at most {@code budget} numbers are left. */
    void trim(int budget) {
        record Offer(int slot, Thinning.Cut cut) {}
        int excess = parameters() - budget;
        if (excess <= 0) {
            return;
        }
        List<Syllable> kept = new ArrayList<>(syllables());
        PriorityQueue<Offer> offers = new PriorityQueue<>(Comparator.comparingDouble(each -> each.cut.loss()));
        // The weightiest syllable is never emptied, so that there is always a sound.
        int spared = weightiest();
        IntConsumer offer = slot -> Thinning.cuts(new Stiffness(kept.get(slot), prices)).stream()
                .filter(cut ->
                        slot != spared || cut.isPoint() || !cut.result().get().isEmpty())
                .min(Comparator.comparingDouble(Thinning.Cut::loss))
                .ifPresent(cut -> offers.add(new Offer(slot, cut)));
        for (int slot = 0; slot < kept.size(); slot++) {
            offer.accept(slot);
        }
        while (excess > 0) {
            Offer cheapest = offers.remove();
            Syllable thinner = Numbers.inOrder(cheapest.cut.result().get());
            excess -= kept.set(cheapest.slot, thinner).parameters() - thinner.parameters();
            offer.accept(cheapest.slot);
        }
        setAll(kept);
    }

    private int weightiest() {
        double[] worths = slots.stream()
                .mapToDouble(slot -> new Stiffness(slot.syllable, prices)
                        .curves.stream()
                                .filter(curve -> curve.role == Role.LEVEL)
                                .mapToDouble(Curve::worth)
                                .sum())
                .toArray();
        return IntStream.range(0, worths.length)
                .boxed()
                .max(Comparator.comparingDouble(slot -> worths[slot]))
                .orElseThrow();
    }

    private static Syllable emptied(Syllable syllable) {
        return syllable.withVoices(List.of()).withNoise(List.of());
    }
}
