package org.gatebeat.gradient;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import org.gatebeat.job.Budget;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;

/** The one training loop: it steps a model, judges it at intervals, keeps its best state, and checkpoints. */
public final class Training {
    private static final int MOST_JUDGEMENTS = 50;
    private static final int LEAST_JUDGEMENTS = 5;

    /** A judgement costs about as much as learning from 1,000 rows, which matters only for a large model. */
    private static final int ROWS_PER_JUDGEMENT = 20_000;

    /** The share of a time limit that judging may take. */
    private static final double MOST_JUDGING = 0.1;

    private static final long LARGE_STATE_BYTES = 1 << 20;

    private static final long CHECKPOINT_NANOS = TimeUnit.SECONDS.toNanos(20);
    private static final long REPORT_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final String STEP = "step";
    private static final String SHARE = "share";

    /**
     * How a model is judged, always in the form that would be saved.
     *
     * @param score higher is better, and infinity ends training at once
     * @param words describes a score
     * @param picks whether the state with the best score is kept, and not the last
     * @param patience how many judgements in a row may fail to beat the best before training ends
     * @param patientFrom the share of training from which patience is counted
     */
    public record Judge(
            DoubleSupplier score, DoubleFunction<String> words, boolean picks, int patience, double patientFrom) {
        /** A judge who only watches. */
        public static Judge keepingLast(DoubleSupplier score, DoubleFunction<String> words) {
            return new Judge(score, words, false, Integer.MAX_VALUE, 1);
        }

        public Judge keepingBest(int patience, double patientFrom) {
            return new Judge(score, words, true, patience, patientFrom);
        }
    }

    /** The score after some rows, and the training loss since the point before. */
    public record Point(long rows, double score, double loss) {}

    /** The judgements so far, and the rows that this call learned from and the time that it took. */
    public record Outcome(List<Point> curve, long rows, double seconds) {}

    private final Trainee trainee;
    private final Judge judge;
    private final Job job;
    private final Optional<Checkpoint> checkpoint;
    private final Map<String, String> settings;
    private final Tensors best;
    private final List<Point> curve = new ArrayList<>();
    private double bestScore = Double.NEGATIVE_INFINITY;
    private int stale;
    private long step;
    private double share;

    /** {@code settings} names what a resumed run must have in common with the first beside the model: its data above all. */
    public Training(
            Trainee trainee, Judge judge, Optional<Checkpoint> checkpoint, Map<String, String> settings, Job job) {
        this.trainee = trainee;
        this.judge = judge;
        this.job = job;
        this.checkpoint = checkpoint;
        this.settings = new LinkedHashMap<>(settings);
        this.settings.putAll(trainee.settings());
        this.settings.put("seed", String.valueOf(job.seed()));
        best = trainee.state().copy();
    }

    /** Trains for {@code steps} or to the job's deadline, whichever comes first, and leaves the model in its best state. */
    public Outcome run(long steps) {
        boolean small = best.bytes() < LARGE_STATE_BYTES;
        return run(steps, small ? MOST_JUDGEMENTS : (long) ((double) steps * trainee.batch() / ROWS_PER_JUDGEMENT));
    }

    /** The same, for a caller who knows how many judgements are {@code affordable}. */
    Outcome run(long steps, long affordable) {
        settings.put("number of steps", String.valueOf(steps));
        checkpoint.filter(Checkpoint::resume).ifPresent(this::restore);
        long firstStep = step;
        double firstShare = share;
        Budget budget = job.budget(steps);
        int judgements = Math.clamp(affordable, LEAST_JUDGEMENTS, MOST_JUDGEMENTS);
        long started = System.nanoTime();
        long saved = started;
        long reported = saved;
        long judging = 0;
        while (share < 1 && !job.isCancelled() && !isSettled()) {
            trainee.step(step++, share);
            int due = (int) (share * judgements);
            double byClock = job.isTimed() ? firstShare + (1 - firstShare) * budget.spent(step) : 0;
            share = Math.min(1, Math.max(byClock, (double) step / steps));
            long before = System.nanoTime();
            boolean tooDear = job.isTimed() && share < 1 && judging > MOST_JUDGING * (before - started);
            if ((int) (share * judgements) > due && !tooDear) {
                judge();
                judging += System.nanoTime() - before;
            }
            long now = System.nanoTime();
            if (now - reported > REPORT_NANOS) {
                reported = now;
                String words = curve.isEmpty() ? "" : judge.words().apply(bestScore);
                job.report(
                        new Progress("training", share, (step - firstStep) * trainee.batch(), trainee.unit(), words));
            }
            if (now - saved > CHECKPOINT_NANOS) {
                saved = now;
                checkpoint.ifPresent(this::save);
            }
        }
        checkpoint.filter(_ -> step > 0).ifPresent(this::save);
        // After saving, so that a resumed run ends exactly as an unbroken one does.
        if (job.isCancelled()) {
            judge();
        }
        if (judge.picks()) {
            trainee.state().fillFrom(best);
        }
        return new Outcome(
                List.copyOf(curve), (step - firstStep) * trainee.batch(), (System.nanoTime() - started) / 1e9);
    }

    private boolean isSettled() {
        return bestScore == Double.POSITIVE_INFINITY || stale >= judge.patience();
    }

    private void judge() {
        double score = judge.score().getAsDouble();
        curve.add(new Point(step * trainee.batch(), score, trainee.takeLoss()));
        stale = score > bestScore || share < judge.patientFrom() ? 0 : stale + 1;
        if (score >= bestScore || !judge.picks()) {
            bestScore = score;
            if (judge.picks()) {
                best.fillFrom(trainee.state());
            }
        }
    }

    private Tensors everything() {
        return trainee.state().with("best.", best);
    }

    private void save(Checkpoint target) {
        Map<String, String> metadata = new LinkedHashMap<>(settings);
        metadata.put(STEP, String.valueOf(step));
        metadata.put(SHARE, String.valueOf(share));
        metadata.put("stale", String.valueOf(stale));
        metadata.put(
                "curve",
                String.join(
                        " ",
                        curve.stream()
                                .map(point -> point.rows() + ":" + point.score() + ":" + point.loss())
                                .toList()));
        SafetensorsFile.write(target.file(), everything(), metadata);
    }

    private void restore(Checkpoint source) {
        SafetensorsFile saved = source.open(settings);
        // The best state is tried in the live one's place first.
        saved.fill(everything());
        trainee.state().fillFrom(best);
        boolean bestRuns = trainee.canRun();
        saved.fill(everything());
        if (!bestRuns || !trainee.canRun()) {
            throw saved.damaged("its state is not one that training can reach");
        }
        try {
            restoreProgress(saved.metadata());
        } catch (NumberFormatException | IndexOutOfBoundsException fault) {
            throw saved.damaged("its progress is not numbers").causedBy(fault);
        }
        if (step < 0 || !(share >= 0 && share <= 1)) {
            throw saved.damaged("its progress is out of range");
        }
    }

    private void restoreProgress(Map<String, String> metadata) {
        step = Long.parseLong(metadata.getOrDefault(STEP, ""));
        share = Double.parseDouble(metadata.getOrDefault(SHARE, ""));
        stale = Integer.parseInt(metadata.getOrDefault("stale", ""));
        Arrays.stream(metadata.getOrDefault("curve", "").split(" "))
                .filter(point -> !point.isEmpty())
                .map(point -> point.split(":"))
                .forEach(parts -> curve.add(new Point(
                        Long.parseLong(parts[0]),
                        Double.parseDouble(parts[1]),
                        parts.length > 2 ? Double.parseDouble(parts[2]) : Double.NaN)));
        bestScore = curve.stream()
                .mapToDouble(Point::score)
                .reduce((a, b) -> judge.picks() ? Math.max(a, b) : b)
                .orElse(bestScore);
    }
}
