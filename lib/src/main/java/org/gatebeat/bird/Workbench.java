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

/** Where one thread tries variants of one syllable against the rest of the patch, scoring only the stretches it touches. */
final class Workbench {
    /** A variant may reach this much further than the syllable that it came from. */
    private static final double MARGIN_SECONDS = 0.012;

    /** Rendering this many partials takes about as long as scoring them. */
    private static final double OSCILLATORS_PER_SCORE = 12;

    /** A syllable with the loss of the stretches around it. */
    record Trial(Syllable syllable, double loss) {
        double cost(Prices prices) {
            return loss + prices.perNumber() * syllable.parameters();
        }
    }

    private record Stretch(int from, int to) {}

    final Call call;
    /** In samples scored with their gradient, or the like. */
    long work;

    long evaluations;

    private final Job job;
    private final int reach;
    private final SpectralLoss.Scorer scorer;
    private final Synth synth;
    private final float[] backdrop;
    private final float[] signal;
    private final float[] gradient;
    private final Map<Integer, Magnitudes.Meter> meters = new HashMap<>();
    private final List<Stretch> stretches = new ArrayList<>();
    private Prices prices;
    private boolean repeatsOnly;

    Workbench(Call call, SpectralLoss loss, Prices prices, Job job) {
        this.call = call;
        this.job = job;
        this.prices = prices;
        reach = loss.reach();
        scorer = loss.scorer();
        synth = new Synth(call.rate);
        backdrop = new float[call.samples.length];
        signal = new float[backdrop.length];
        gradient = new float[backdrop.length];
    }

    Prices prices() {
        return prices;
    }

    /** Takes {@code present} out of a copy of the mix, to score variants that lie near any of {@code around}. */
    void open(float[] mix, Syllable present, List<Syllable> around, Prices newPrices) {
        prices = newPrices;
        repeatsOnly = false;
        List<Stretch> spans = new ArrayList<>();
        for (Syllable syllable : around) {
            syllable.takes().forEach(take -> spans.add(span(syllable, take, MARGIN_SECONDS)));
        }
        spans.sort(Comparator.comparingInt(Stretch::from));
        stretches.clear();
        for (Stretch span : spans) {
            if (!stretches.isEmpty() && span.from < stretches.getLast().to + reach) {
                Stretch last = stretches.removeLast();
                stretches.add(new Stretch(last.from, Math.max(last.to, span.to)));
            } else {
                stretches.add(span);
            }
        }
        copy(mix, backdrop);
        synth.mix(present, present.takes(), -1, backdrop);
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

    Mismatch mismatch(float[] mix) {
        work += mix.length / 2;
        return scorer.mismatch(mix);
    }

    Trial score(Syllable syllable) {
        return new Trial(syllable, evaluate(syllable, false));
    }

    /** For each envelope, the loss's slope in each cell. */
    Map<Envelope, double[]> pulls(Syllable syllable) {
        IdentityHashMap<Envelope, double[]> pulls = new IdentityHashMap<>();
        if (Double.isFinite(evaluate(syllable, true))) {
            synth.back(syllable, takes(syllable), gradient, pulls);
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
        Stretch span = span(kept, Repeat.FIRST, 0);
        float[][] made = meter(usualSize).measure(signal, span.from, span.to).rows();
        for (int frame = 0; frame < made.length; frame++) {
            float[] row = lack.rows()[frame];
            for (int bin = 0; bin < row.length; bin++) {
                row[bin] = Math.max(0, row[bin] - made[frame][bin]);
            }
        }
        return lack;
    }

    private Magnitudes heard(Syllable syllable, int usualSize) {
        Stretch span = span(syllable, Repeat.FIRST, 0);
        work += 8L * (span.to - span.from + reach);
        return call.background.remove(meter(usualSize).measure(call.samples, span.from, span.to));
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
            Ledger ledger = synth.back(syllable, takes(syllable), gradient, null);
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
            Stretch span = span(syllable, take, 0);
            if (stretches.stream().noneMatch(stretch -> stretch.from <= span.from && span.to <= stretch.to)) {
                return Double.POSITIVE_INFINITY;
            }
        }
        render(syllable);
        double loss = 0;
        double effort = (withGradient ? 1 : 0.5) * (1 + syllable.oscillators() / OSCILLATORS_PER_SCORE);
        for (Stretch stretch : stretches) {
            loss += scorer.mismatch(signal, stretch.from, stretch.to, prices.weights(), withGradient ? gradient : null)
                    .weighed(prices.weights());
            work += (long) (effort * (stretch.to - stretch.from + 3 * reach));
        }
        evaluations++;
        return loss;
    }

    private void render(Syllable syllable) {
        copy(backdrop, signal);
        synth.mix(syllable, takes(syllable), 1, signal);
    }

    private List<Repeat> takes(Syllable syllable) {
        return repeatsOnly ? syllable.repeats() : syllable.takes();
    }

    private Stretch span(Syllable syllable, Repeat take, double margin) {
        double start = syllable.start() + take.delay();
        return new Stretch(
                Math.clamp(synth.frame(start - margin), 0, signal.length),
                Math.clamp(synth.frame(start + syllable.seconds() + margin), 0, signal.length));
    }

    /** Copies what the windows over the stretches can see. */
    private void copy(float[] from, float[] to) {
        for (Stretch stretch : stretches) {
            int first = Math.max(0, stretch.from - reach);
            System.arraycopy(from, first, to, first, Math.min(from.length, stretch.to + reach) - first);
        }
    }
}
