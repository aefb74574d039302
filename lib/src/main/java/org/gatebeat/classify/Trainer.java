package org.gatebeat.classify;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.simplify.Simplifier;
import org.gatebeat.gradient.LogicNetwork;
import org.gatebeat.gradient.Training;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;

/**
 * Trains a classifier or a regressor. It never sees test rows.
 *
 * <pre>{@code
 * Dataset data = Dataset.read(Path.of("train.csv"), DataOptions.DEFAULT.withLabel("digit"));
 * Circuit circuit = Trainer.train(data, new TrainOptions().gates(4000), Job.seeded(1)).circuit();
 * }</pre>
 */
public final class Trainer {
    private static final double VALIDATION_SHARE = 0.1;
    private static final int VALIDATION_ROWS = 3000;

    /** Scores jump as the network hardens, so by default patience is counted only late in a run. */
    private static final double PATIENT_FROM = 0.7;

    private static final int PATIENCE = 10;

    /** How many times its default length a timed run may last. Few rows soon have nothing more to teach. */
    private static final int TIMED_FACTOR = 100;

    private static final int TIMED_FACTOR_FOR_FEW = 2;
    private static final double CHOOSING_SHARE = 0.6;
    private static final double TRAINING_SHARE = 0.98;
    private static final long SHRINK_WORK_PER_GATE = 200_000;
    private static final long SHRINK_WORK = 150_000_000;

    private final Dataset data;
    private final TrainOptions options;
    private final Job job;
    private double bestSoftScore = Double.NEGATIVE_INFINITY;

    private Trainer(Dataset data, TrainOptions options, Job job) {
        this.data = data;
        this.options = options;
        this.job = job;
    }

    public static Trained train(Dataset data, TrainOptions options, Job job) {
        if (data.classes().size() == 1) {
            throw new BadInputException(
                    "Every row has the class '%s'. Give examples of two classes at least.",
                    data.classes().getFirst());
        }
        return new Trainer(data, options, job).train();
    }

    private Trained train() {
        Split split = split();
        List<Plan> plans = Plan.candidates(data, options);
        // A few clips are all learned perfectly, so only folds can say how new ones will fare.
        boolean hasNoOtherEstimate =
                data.input().mel().isPresent() && split.validation.length == 0 && options.validation == null;
        CrossValidation chosen = plans.size() == 1 && !hasNoOtherEstimate
                ? new CrossValidation(plans.getFirst(), Double.NaN)
                : CrossValidation.choose(data, plans, job.chunk(1).share(CHOOSING_SHARE));
        Plan plan = chosen.plan();
        Lesson lesson = new Lesson(data, split.training, plan);
        Circuit hardened;
        Training.Outcome outcome;
        try (LogicNetwork network = new LogicNetwork(plan.shape(), plan.schedule(), lesson, job)) {
            Map<String, String> settings = Map.of(
                    "data", data.fingerprint(),
                    "plan", plan + ", shift " + plan.shift(),
                    "number of validation rows", String.valueOf(split.validation.length));
            outcome = new Training(
                            network,
                            judge(network, lesson, split),
                            Optional.ofNullable(options.checkpoint),
                            settings,
                            job.share(TRAINING_SHARE))
                    .run(steps(plan, split));
            hardened = lesson.circuit(network);
        }
        long work = Math.min(SHRINK_WORK, SHRINK_WORK_PER_GATE * hardened.gateCount());
        Circuit circuit = hardened.withNetlist(
                Simplifier.shrink(hardened.netlist(), Simplifier.ALL_INPUTS, work, 0, job.within(work / 1e9)));
        return new Trained(
                circuit,
                hardened.gateCount(),
                plan,
                new Assessment(circuit, data, split.training),
                Optional.of(split.validation)
                        .filter(rows -> rows.length > 0)
                        .map(rows -> new Assessment(circuit, data, rows)),
                DoubleStream.of(chosen.accuracy()).filter(Double::isFinite).findAny(),
                DoubleStream.of(bestSoftScore)
                        .filter(Double::isFinite)
                        .map(soft -> soft - new Assessment(circuit, data, judged(split)).score())
                        .findAny(),
                outcome);
    }

    private static int[] judged(Split split) {
        int stride = Math.ceilDiv(split.training.length, VALIDATION_ROWS);
        return split.validation.length > 0
                ? split.validation
                : IntStream.range(0, split.training.length / stride)
                        .map(index -> split.training[index * stride])
                        .toArray();
    }

    private Split split() {
        double usual = data.rows() < Plan.FEW_ROWS && !data.isRegression()
                ? 0
                : Math.min(VALIDATION_SHARE, (double) VALIDATION_ROWS / data.rows());
        double share = requireNonNullElse(options.validation, usual);
        if (!(share >= 0 && share < 1)) {
            throw new BadInputException("The share to hold out is %s, but must be from 0 to under 1.", share);
        }
        return share == 0 ? Split.none(data) : Split.holdOut(data, 0, share, job.random(2));
    }

    private long steps(Plan plan, Split split) {
        int factor = data.rows() < Plan.FEW_ROWS ? TIMED_FACTOR_FOR_FEW : TIMED_FACTOR;
        return plan.steps(split.training.length) * (job.isTimed() && options.epochs == null ? factor : 1);
    }

    /** With no rows held out, a score on training rows only draws the curve, and the last state is the one kept. */
    private Training.Judge judge(LogicNetwork network, Lesson lesson, Split split) {
        boolean heldOut = split.validation.length > 0;
        int[] rows = judged(split);
        Training.Judge judge = Training.Judge.keepingLast(
                () -> {
                    if (options.front != null) {
                        bestSoftScore = Math.max(
                                bestSoftScore, lesson.rehearse(network, rows).score());
                    }
                    return new Assessment(lesson.circuit(network), data, rows).score();
                },
                score -> Assessment.words(data, score));
        if (!heldOut) {
            return judge;
        }
        return options.patience != null
                ? judge.keepingBest(options.patience, 0)
                : judge.keepingBest(options.epochs == null ? PATIENCE : Integer.MAX_VALUE, PATIENT_FROM);
    }
}
