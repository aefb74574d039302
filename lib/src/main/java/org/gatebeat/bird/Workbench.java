package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.gatebeat.audio.Magnitudes;
import org.gatebeat.audio.Mismatch;
import org.gatebeat.audio.SpectralLoss;
import org.gatebeat.evolve.Descent;
import org.gatebeat.job.Job;
import org.jspecify.annotations.Nullable;

/**
 * Where one thread tries variants of one syllable against the rest of the patch, scoring only the stretches it touches.
 */
final class Workbench {
    /** A variant may reach this much further than the syllable that it came from. */
    private static final double MARGIN_SECONDS = 0.012;

    /** Echoes are scored for this long after a syllable. Later ones are faint, and would slow every score. */
    private static final double RING_SECONDS = 0.05;

    /** Rendering this many partials takes about as long as scoring them. */
    private static final double OSCILLATORS_PER_SCORE = 12;

    /** A syllable with the loss of the stretches around it. */
    record Trial(Syllable syllable, double loss) {
        double cost(Prices prices) {
            return loss + prices.perNumber() * syllable.parameters();
        }
    }

    /** Where variants may sound, where they are scored, and what the windows over that can see. */
    private record Stretch(Span sounding, Span scored, Span seen) {}

    final Call call;
    /** In samples scored with their gradient, or the like. */
    long work;

    long evaluations;

    private final Job job;
    private final int reach;
    private final SpectralLoss.Scorer scorer;
    private final Synth synth;
    private final EchoKernel kernel = new EchoKernel();

    /** What is heard of the rest of the patch. */
    private final float[] backdrop;

    /** A variant with no echoes. Between uses it is silent. */
    private final float[] direct;

    private final float[] signal;

    /** It is zero outside the stretches. */
    private final float[] gradient;

    private final Map<Integer, Magnitudes.Meter> meters = new HashMap<>();
    private final List<Stretch> stretches = new ArrayList<>();
    private Prices prices;
    private Room room;
    private boolean repeatsOnly;

    Workbench(Call call, SpectralLoss loss, Prices prices, Job job) {
        this.call = call;
        this.job = job;
        this.prices = prices;
        reach = loss.reach();
        scorer = loss.scorer();
        synth = new Synth(call.rate);
        backdrop = new float[call.samples.length];
        room = new Room(List.of(), call.rate);
        direct = new float[backdrop.length];
        signal = new float[backdrop.length];
        gradient = new float[backdrop.length];
    }

    Prices prices() {
        return prices;
    }

    /**
     * Takes {@code present} out of a copy of a draft's sound, to score variants that lie near any of {@code around}.
     */
    void open(Draft draft, Syllable present, List<Syllable> around) {
        prices = draft.prices;
        room = draft.room;
        repeatsOnly = false;
        stretches.forEach(stretch -> stretch.scored.clear(gradient));
        stretches.clear();
        around.stream()
                .flatMap(syllable -> syllable.takes().stream().map(take -> span(syllable, take, MARGIN_SECONDS)))
                .sorted(Comparator.comparingInt(Span::from))
                .forEach(this::cover);
        for (Stretch stretch : stretches) {
            stretch.seen.clear(backdrop);
            room.add(kernel, draft.mix, Span.of(backdrop), backdrop, stretch.seen);
        }
        add(present, -1, backdrop);
    }

    /** Lengthens the last stretch, or starts another if no window would touch both. */
    private void cover(Span span) {
        int ring = Math.min(room.ring, (int) (RING_SECONDS * call.rate));
        Span sounding = span;
        if (!stretches.isEmpty() && span.from() < stretches.getLast().scored.to() + reach) {
            Span last = stretches.removeLast().sounding;
            sounding = new Span(last.from(), Math.max(last.to(), span.to()));
        }
        int end = Math.min(signal.length, sounding.to() + ring);
        int unseen = stretches.isEmpty() ? 0 : stretches.getLast().seen.to();
        Span seen = new Span(Math.max(unseen, sounding.from() - reach), Math.min(signal.length, end + reach));
        stretches.add(new Stretch(sounding, new Span(sounding.from(), end), seen));
    }

    /** Until the next {@link #open}, only the repeats of a syllable sound, and only they are refined. */
    void hearOnlyRepeats() {
        repeatsOnly = true;
    }

    /** Changes the mix from holding one syllable to holding another. */
    void exchange(float[] mix, Syllable old, Syllable fresh) {
        synth.mix(old, old.takes(), -1, mix);
        synth.mix(fresh, fresh.takes(), 1, mix);
    }

    /** Of a whole mix, as it is heard in a room. */
    Mismatch mismatch(float[] mix, Room around) {
        work += mix.length / 2;
        around.fill(kernel, mix, signal);
        return scorer.mismatch(signal);
    }

    Trial score(Syllable syllable) {
        return new Trial(syllable, evaluate(syllable, false));
    }

    /** For each envelope, the loss's slope in each cell. */
    Map<Envelope, double[]> pulls(Syllable syllable) {
        IdentityHashMap<Envelope, double[]> pulls = new IdentityHashMap<>();
        if (Double.isFinite(evaluate(syllable, true))) {
            back(syllable, pulls);
        }
        return pulls;
    }

    /** Moves every number of a syllable downhill at once. */
    Trial refine(Syllable rough, Descent.Goal goal) {
        Syllable shape = Numbers.map(inBounds(rough), (_, value) -> value);
        if (shape.isEmpty()) {
            return score(shape);
        }
        Stiffness stiffness = new Stiffness(shape, prices);
        double[] compliance = Numbers.read(
                shape,
                (role, owner, index, value) -> repeatsOnly && !(owner instanceof Repeat)
                        ? 0
                        : stiffness.compliance(role, owner, index, value));
        double[] genes = genes(shape);
        double loss = Descent.minimise((tried, slopes) -> descend(shape, tried, slopes), genes, compliance, goal, job);
        return new Trial(syllable(shape, genes), loss);
    }

    /**
     * What the call has, and the rest of the patch with {@code kept} lacks, during the first take of that syllable.
     *
     * @param usualSize of the windows, at 44.1 kHz
     */
    Magnitudes lacking(Syllable kept, int usualSize) {
        Magnitudes lack = heard(kept, usualSize);
        render(kept);
        Span span = span(kept, Repeat.FIRST, 0);
        float[][] made =
                meter(usualSize).measure(signal, span.from(), span.to()).rows();
        for (int frame = 0; frame < made.length; frame++) {
            float[] row = lack.rows()[frame];
            for (int bin = 0; bin < row.length; bin++) {
                row[bin] = Math.max(0, row[bin] - made[frame][bin]);
            }
        }
        return lack;
    }

    private Magnitudes heard(Syllable syllable, int usualSize) {
        Span span = span(syllable, Repeat.FIRST, 0);
        work += 8L * (span.to() - span.from() + reach);
        return call.background.remove(meter(usualSize).measure(call.samples, span.from(), span.to()));
    }

    private Magnitudes.Meter meter(int usualSize) {
        return meters.computeIfAbsent(
                Magnitudes.sizeAt(call.rate, usualSize), size -> new Magnitudes.Meter(size, size / 8, call.rate));
    }

    private double descend(Syllable shape, double[] genes, double[] slopes) {
        Syllable syllable = syllable(shape, genes);
        System.arraycopy(genes(syllable), 0, genes, 0, genes.length);
        double loss = evaluate(syllable, true);
        if (Double.isFinite(loss)) {
            Ledger ledger = back(syllable, null);
            double[] found = Numbers.read(syllable, (role, owner, index, value) -> {
                double slope = ledger.get(owner, index);
                return role != Role.TIME && value <= role.least && slope > 0 ? 0 : slope;
            });
            System.arraycopy(found, 0, slopes, 0, found.length);
        }
        return loss;
    }

    /** Genes hold times on the patch's timeline, so that moving a start leaves the points where they are. */
    private static double[] genes(Syllable syllable) {
        return Numbers.read(syllable, (role, _, _, value) -> role == Role.TIME ? syllable.start() + value : value);
    }

    private Syllable syllable(Syllable shape, double[] genes) {
        int[] next = {0};
        double start = Role.START.clamp(genes[0]);
        return inBounds(Numbers.map(
                shape, (role, _) -> role.clamp(genes[next[0]++] - (role == Role.TIME ? start : 0))));
    }

    /** In order, and over by the end of the call. */
    private Syllable inBounds(Syllable syllable) {
        double start = Math.min(syllable.start(), call.seconds() - Syllable.SHORTEST_SECONDS);
        double seconds = Math.max(Syllable.SHORTEST_SECONDS, Math.min(syllable.seconds(), call.seconds() - start));
        double latest = Math.max(0, call.seconds() - start - seconds);
        List<Repeat> repeats = new ArrayList<>(syllable.repeats());
        repeats.replaceAll(repeat -> new Repeat(Math.min(repeat.delay(), latest), repeat.gain(), repeat.semitones()));
        return Numbers.inOrder(new Syllable(start, seconds, syllable.voices(), syllable.noise(), repeats));
    }

    private double evaluate(Syllable syllable, boolean withGradient) {
        for (Repeat take : takes(syllable)) {
            Span span = span(syllable, take, 0);
            if (stretches.stream().noneMatch(stretch -> stretch.sounding.holds(span))) {
                return Double.POSITIVE_INFINITY;
            }
        }
        render(syllable);
        double loss = 0;
        double effort = (withGradient ? 1 : 0.5) * (1 + syllable.oscillators() / OSCILLATORS_PER_SCORE);
        for (Stretch stretch : stretches) {
            Span scored = stretch.scored;
            loss += scorer.mismatch(
                            signal, scored.from(), scored.to(), prices.weights(), withGradient ? gradient : null)
                    .weighed(prices.weights());
            work += (long) (effort * (scored.to() - scored.from() + 3 * reach));
        }
        evaluations++;
        return loss;
    }

    private void render(Syllable syllable) {
        for (Stretch stretch : stretches) {
            Span seen = stretch.seen;
            System.arraycopy(backdrop, seen.from(), signal, seen.from(), seen.to() - seen.from());
        }
        add(syllable, 1, signal);
    }

    /** Adds a syllable with its echoes, times {@code sign}, to what can be seen of a sound. */
    private void add(Syllable syllable, float sign, float[] sound) {
        synth.mix(syllable, takes(syllable), sign, direct);
        Span sounding = new Span(
                stretches.getFirst().sounding.from(),
                stretches.getLast().sounding.to());
        stretches.forEach(stretch -> room.add(kernel, direct, sounding, sound, stretch.seen));
        takes(syllable).forEach(take -> span(syllable, take, 0).clear(direct));
    }

    /** The slopes for the numbers of the syllable that was last evaluated. It spoils {@link #signal}. */
    private Ledger back(Syllable syllable, @Nullable Map<Envelope, double[]> pulls) {
        Span scored = new Span(
                stretches.getFirst().scored.from(), stretches.getLast().scored.to());
        for (Stretch stretch : stretches) {
            stretch.sounding.clear(signal);
            room.addBack(kernel, gradient, scored, signal, stretch.sounding);
        }
        return synth.back(syllable, takes(syllable), signal, pulls);
    }

    private List<Repeat> takes(Syllable syllable) {
        return repeatsOnly ? syllable.repeats() : syllable.takes();
    }

    private Span span(Syllable syllable, Repeat take, double margin) {
        double start = syllable.start() + take.delay();
        return new Span(
                Math.clamp(synth.frame(start - margin), 0, signal.length),
                Math.clamp(synth.frame(start + syllable.seconds() + margin), 0, signal.length));
    }
}
