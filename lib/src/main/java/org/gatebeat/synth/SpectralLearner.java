package org.gatebeat.synth;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Magnitudes;
import org.gatebeat.audio.Mismatch;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.SpectralLoss;
import org.gatebeat.circuit.Bank;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;

/**
 * Learns a sound as a circuit that plays a {@link Bank}. The multi-scale spectral loss chooses the hop and the share of
 * noise. Its gradient, taken back through the bank to each gain, then guides where gates grow, and trains the steps.
 */
final class SpectralLearner {
    /** Decibels, and enough of the squared difference of magnitudes to keep the loud parts in tune. */
    private static final Mismatch WEIGHTS = new Mismatch(20, 1, 0, 0);

    /** In samples at 44.1 kHz. */
    private static final List<Integer> HOPS = List.of(1024, 512, 2048, 256);

    private static final List<Double> NOISE_SHARES = List.of(0.04, 0.15, 0.5);
    private static final int NOISE_BANDS = 24;
    private static final int NOISE_WIRES = 4 * NOISE_BANDS;

    /** Each round of growth makes a move for one in this many gates of the budget. */
    private static final int SKETCH_ROUNDS = 6;

    private static final int ROUNDS = 40;

    /** Some moves cost no gate, so growth can outlast its share of rounds. */
    private static final int MOST_ROUNDS = 4 * ROUNDS;

    private static final double SKETCHING_SHARE = 0.4;

    /** The share of gates that follow the waveform alone. Until the sound is near, the loss's slopes have no phase. */
    private static final double FIRST_SHARE = 0.5;

    /** The length of the loss's own step, beside that of the step towards the waveform. Longer ones do worse. */
    private static final double DESCENT = 0.15;

    /** The times that the circuit is shrunk and then grown again. */
    private static final int SHRINKS = 2;

    private static final long SHRINK_WORK_PER_GATE = 150_000;
    private static final long SHRINK_WORK = 2_000_000_000;
    private static final int TUNING_STEPS = 40;
    private static final double TUNING_RATE = 0.04;
    private static final int BYTES_PER_SAMPLE = 160;

    /** A quick fit with no descent. {@code residual} is what its partials leave to the noise. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Sketch(Gains gains, int noiseGates, double[][] residual, BankDraft draft, double loss) {}

    private final float[] samples;
    private final InputStage.Clock clock;
    private final LearnOptions options;
    private final SpectralLoss loss;
    private final SpectralLoss.Scorer scorer;
    private double bestLoss = Double.POSITIVE_INFINITY;
    private Circuit best;
    private String bestInWords = "";

    SpectralLearner(ByteSound target, LearnOptions options) {
        if (target.length() > Limits.SPECTRAL_SAMPLES) {
            throw new BadInputException(
                    "The sound has %,d samples, but the spectral method takes %,d. Use --seconds, or a lower --rate.",
                    target.length(), Limits.SPECTRAL_SAMPLES);
        }
        if (options.encoding() != OutputGroup.Encoding.POSITIONAL) {
            throw new BadInputException("The spectral method's gains are positional. Leave out --encoding.");
        }
        Limits.requireHeap(
                "Learning this sound",
                2L * BYTES_PER_SAMPLE * target.length() + Synths.BYTES_PER_GATE * options.gates());
        this.options = options;
        samples = Sounds.monoSamples(target, target.length());
        clock = Synths.clockFor(target);
        loss = SpectralLoss.multiScale(samples, clock.rate());
        scorer = loss.scorer();
        best = newDraft(Bank.MIN_HOP, 0).circuit();
    }

    Circuit learn(Job job) {
        Sketch sketch = bestSketch(job.share(SKETCHING_SHARE));
        offer(sketch.draft);
        Gains gains = sketch.gains;
        BankDraft draft = newDraft(gains.hop, gains.peak);
        new NoiseGrowth(draft, sketch.residual, gains.floor).grow(sketch.noiseGates);
        follow(draft, gains, draft.gates() + (int) (FIRST_SHARE * (options.gates() - draft.gates())));
        for (int stage = 0; stage <= SHRINKS && !job.isOver(); stage++) {
            if (stage > 0) {
                long work = Math.min(SHRINK_WORK, SHRINK_WORK_PER_GATE * draft.gates());
                draft.shrink(work, job.chunk(stage).share(1.0 / (SHRINKS - stage + 2)));
            }
            descend(draft, gains, job);
            offer(draft);
        }
        tune(lossOf(draft, scorer) <= sketch.loss ? draft : sketch.draft, job);
        return best;
    }

    private Sketch bestSketch(Job job) {
        List<Integer> hops = HOPS.stream()
                .map(usual -> Math.min(Magnitudes.sizeAt(clock.rate(), usual), Bank.MAX_HOP))
                .distinct()
                .toList();
        job.report(new Progress("sketching", 0, 0, "sketches", ""));
        long fitting = Limits.usableHeap() / ((long) BYTES_PER_SAMPLE * samples.length) - 1;
        try (Workers workers = new Workers(Math.clamp(fitting, 1, Math.min(hops.size(), job.threads())))) {
            return workers
                    .map(
                            hops.size(),
                            index -> index > 0 && job.isOver()
                                    ? List.<Sketch>of()
                                    : List.of(bestSketch(hops.get(index), job)))
                    .stream()
                    .flatMap(List::stream)
                    .min(Comparator.comparingDouble(Sketch::loss))
                    .orElseThrow();
        }
    }

    /** Tries more noise for as long as that helps. */
    private Sketch bestSketch(int hop, Job job) {
        Gains gains = new Gains(samples, hop);
        SpectralLoss.Scorer own = loss.scorer();
        Sketch sketch = sketch(gains, 0, own);
        for (int index = 0; index < NOISE_SHARES.size() && !job.isOver(); index++) {
            Sketch noisier = sketch(gains, (int) (NOISE_SHARES.get(index) * options.gates()), own);
            if (noisier.loss >= sketch.loss) {
                break;
            }
            sketch = noisier;
        }
        return sketch;
    }

    private Sketch sketch(Gains gains, int noiseGates, SpectralLoss.Scorer own) {
        BankDraft draft = newDraft(gains.hop, gains.peak);
        draft.reserve(Math.min(noiseGates, NOISE_WIRES));
        follow(draft, gains, options.gates() - noiseGates);
        draft.reserve(0);
        double[][] residual = gains.residual(draft);
        if (noiseGates > 0) {
            new NoiseGrowth(draft, residual, gains.floor).grow(options.gates());
        }
        return new Sketch(gains, noiseGates, residual, draft, lossOf(draft, own));
    }

    private static double lossOf(BankDraft draft, SpectralLoss.Scorer scorer) {
        return scorer.mismatch(draft.render()).weighed(WEIGHTS);
    }

    /** Grows the partials towards the waveform. */
    private void follow(BankDraft draft, Gains gains, int mostGates) {
        int count = Math.ceilDiv(options.gates(), SKETCH_ROUNDS);
        for (boolean more = true; more; ) {
            more = ToneGrowth.grow(draft, gains.residual(draft), gains.weights, count, mostGates);
        }
    }

    /** Grows the partials down the loss's slope, until the gates run out. */
    private void descend(BankDraft draft, Gains gains, Job job) {
        int count = Math.ceilDiv(options.gates(), ROUNDS);
        boolean more = true;
        for (int round = 0; more && round < MOST_ROUNDS && !job.isOver(); round++) {
            job.report(new Progress(
                    "growing",
                    Math.min(1, (double) draft.gates() / options.gates()),
                    draft.gates(),
                    "gates",
                    bestInWords));
            double[][] wanted = gains.residual(draft);
            blend(wanted, slopes(draft), gains.weights);
            more = ToneGrowth.grow(draft, wanted, gains.weights, count, options.gates());
        }
    }

    /** Mixes a step down the slopes into {@code wanted}. The weights stand for the curvature, and set its length. */
    private static void blend(double[][] wanted, double[][] slopes, double[][] weights) {
        double wantedSize = 0;
        double stepSize = Double.MIN_NORMAL;
        for (int frame = 0; frame < wanted.length; frame++) {
            for (int at = 0; at < wanted[frame].length; at++) {
                wantedSize += weights[frame][at] * wanted[frame][at] * wanted[frame][at];
                stepSize += slopes[frame][at] * slopes[frame][at] / weights[frame][at];
            }
        }
        double length = DESCENT * Math.sqrt(wantedSize) / Math.sqrt(stepSize);
        for (int frame = 0; frame < wanted.length; frame++) {
            for (int at = 0; at < wanted[frame].length; at++) {
                wanted[frame][at] -= length * slopes[frame][at] / weights[frame][at];
            }
        }
    }

    /** Trains each voice's step, by the sign of its slope with momentum, at a rate that falls to nothing. */
    private void tune(BankDraft draft, Job job) {
        double[] means = new double[draft.voices.length];
        for (int step = 0; step < TUNING_STEPS && !job.isOver(); step++) {
            job.report(new Progress("tuning", (double) step / TUNING_STEPS, step, "steps", bestInWords));
            double[][] slopes = slopes(draft);
            double rate = TUNING_RATE * (1 - (double) step / TUNING_STEPS);
            for (int index = 0; index < means.length; index++) {
                Bank.Voice voice = draft.voices[index];
                double slope = 0;
                for (int frame = 0; frame < draft.frames; frame++) {
                    int number = draft.number(index, frame);
                    slope += number == 0 ? 0 : voice.product(slopes[frame], frame, number);
                }
                means[index] = (means[index] + slope) / 2;
                draft.voices[index] = new Bank.Voice(voice.partial(), voice.noise(), (float)
                        (voice.step() * (1 - rate * Math.signum(means[index]))));
            }
        }
        offer(draft);
    }

    /** The loss's slope for each gain, by frame and partial. */
    private double[][] slopes(BankDraft draft) {
        float[] gradient = new float[samples.length];
        scorer.mismatch(draft.render(), 0, samples.length, WEIGHTS, gradient);
        return Gains.measure(draft.partials, draft.hop, gradient, 1);
    }

    private void offer(BankDraft draft) {
        Mismatch mismatch = scorer.mismatch(draft.render());
        if (mismatch.weighed(WEIGHTS) < bestLoss) {
            bestLoss = mismatch.weighed(WEIGHTS);
            best = draft.circuit();
            bestInWords = String.format(Locale.ROOT, "%.2f dB off", mismatch.decibels());
            options.preview().accept(best);
        }
    }

    /** The bands of noise widen with frequency, as hearing does. {@code peak} is the gain of the top digit. */
    private BankDraft newDraft(int hop, double peak) {
        float step = Math.scalb((float) peak, 1 - BankDraft.DIGITS);
        List<Bank.Voice> voices = new ArrayList<>();
        for (int voice = 0; voice < 2 * hop; voice++) {
            voices.add(new Bank.Voice(voice / 2, 0, voice % 2 == 0 ? step : -step));
        }
        int[] edges = IntStream.rangeClosed(0, NOISE_BANDS)
                .map(edge -> hop * edge * (edge + NOISE_BANDS) / (2 * NOISE_BANDS * NOISE_BANDS))
                .distinct()
                .toArray();
        for (int band = 1; band < edges.length; band++) {
            voices.add(new Bank.Voice(edges[band - 1], edges[band] - edges[band - 1], step));
        }
        return new BankDraft(clock, hop, voices, options.gates());
    }
}
