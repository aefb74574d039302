package org.gatebeat.lofi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.gatebeat.gradient.Checkpoint;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmOptions;
import org.gatebeat.gradient.LstmShape;
import org.gatebeat.gradient.LstmTraining;
import org.gatebeat.gradient.Piece;
import org.gatebeat.gradient.Pieces;
import org.gatebeat.gradient.TrainedLstm;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.music.Chart;
import org.gatebeat.music.PitchClass;

/**
 * How a style is learned.
 *
 * <pre>{@code
 * Job job = Job.seeded(1);
 * LofiModel mine = LofiTraining.from(LofiModel.bundled()).run(Corpus.read(List.of(folder), job), job).model();
 * }</pre>
 *
 * @param start the model to go on from, or none for random weights
 * @param validation charts to stop by; with none, some of the corpus is set aside
 * @param credit whose data it is, which is kept in the model after that of the start
 */
public record LofiTraining(
        Optional<LofiModel> start,
        List<Chart> validation,
        OptionalInt epochs,
        Optional<Checkpoint> checkpoint,
        String credit) {
    private static final LstmShape SHAPE = ChordHistory.shape(64, 192, 1);
    private static final int EPOCHS = 30;
    private static final int FEWEST_BATCHES = 36;
    private static final int UNROLL = 32;
    private static final int BATCH = 32;
    private static final int SMALLEST_BATCH = 4;
    private static final int BATCHES_AN_EPOCH = 30;
    private static final double RATE = 0.01;
    private static final double GENTLE_RATE = 0.002;
    private static final double DROPOUT = 0.3;
    private static final double DECAY = 0.1;
    private static final int PATIENCE = 20;

    /** The share of visits on which a piece is shown with no lengths, and on which it is shown transposed. */
    private static final double BARE = 0.3;

    private static final double SHIFTED = 0.5;

    /** With fewer pieces, none can be spared, and a few would say too little about when to stop. */
    private static final int FEWEST_TO_SPLIT = 30;

    private static final double VALIDATION_SHARE = 0.1;

    /** More pieces would judge no better, and judging them would outlast a time limit. */
    private static final int MOST_HELD_OUT = 2000;

    /** A piece this short is a loop. It is shown twice over, so that its turnaround is learned too. */
    private static final int LOOP_BARS = 8;

    /** A model, how its training went, and the charts that it learned from and was judged on. */
    public record Result(LofiModel model, TrainedLstm course, Holdout<Chart> pieces) {}

    private record Lessons(List<Chart> charts, LstmShape shape) implements Pieces {
        @Override
        public int count() {
            return charts.size();
        }

        @Override
        public Piece get(int index, SplittableRandom chance) {
            int shift = Chance.of(SHIFTED, chance) ? chance.nextInt(PitchClass.COUNT) : 0;
            return ChordHistory.piece(charts.get(index), shape, Chance.of(BARE, chance), shift);
        }
    }

    public LofiTraining {
        validation = List.copyOf(validation);
        epochs.ifPresent(count -> Limits.within("The number of epochs", count, 1, Integer.MAX_VALUE));
    }

    /** Goes on from {@code start}, with every default. */
    public static LofiTraining from(LofiModel start) {
        return new LofiTraining(Optional.of(start), List.of(), OptionalInt.empty(), Optional.empty(), "");
    }

    /** Learns the chords and drums of {@code corpus}. What it lacks of either stays as in the start. */
    public Result run(Corpus corpus, Job job) {
        List<Chart> charts = corpus.charts();
        if (charts.isEmpty() && start.isEmpty()) {
            throw new BadInputException("The files have drums but no chords. Add some, or start from a model.");
        }
        Lstm first = start.map(LofiModel::lstm).orElseGet(() -> Lstm.random(SHAPE, Map.of(), job.seed()));
        Holdout<Chart> split = validation.isEmpty() && charts.size() >= FEWEST_TO_SPLIT
                ? Holdout.of(charts, Math.min(VALIDATION_SHARE, (double) MOST_HELD_OUT / charts.size()), job.seed())
                : new Holdout<>(charts, validation);
        TrainedLstm course = charts.isEmpty() ? new TrainedLstm(first, List.of(), 0, 0) : train(first, split, job);
        double minorShare = charts.stream()
                .mapToInt(chart -> chart.key().minor() ? 1 : 0)
                .average()
                .orElseGet(() -> start.orElseThrow().minorShare());
        Grooves grooves = corpus.grooves().orElse(start.map(LofiModel::grooves).orElse(Grooves.NONE));
        String credits = (start.map(LofiModel::credit).orElse("") + "\n" + credit).strip();
        return new Result(LofiModel.of(course.model(), grooves, minorShare, credits), course, split);
    }

    private TrainedLstm train(Lstm first, Holdout<Chart> split, Job job) {
        List<Chart> lessons =
                split.training().stream().map(LofiTraining::looped).toList();
        long chords = Corpus.chords(lessons);
        int batch = Math.clamp(chords / UNROLL / BATCHES_AN_EPOCH, SMALLEST_BATCH, BATCH);
        long batches = Math.ceilDiv(epochs.orElse(EPOCHS) * chords, batch * UNROLL);
        LstmOptions options = LstmOptions.of(epochs.isPresent() ? batches : Math.max(FEWEST_BATCHES, batches))
                .withBatch(batch)
                .withUnroll(UNROLL)
                .withLearningRate(start.isPresent() ? GENTLE_RATE : RATE)
                .withDropout(DROPOUT)
                .withWeightDecay(DECAY)
                .withPatience(PATIENCE);
        Pieces judges = Pieces.of(split.validation().stream()
                .map(chart -> ChordHistory.piece(chart, first.shape(), false, 0))
                .toList());
        return LstmTraining.run(
                first,
                new Lessons(lessons, first.shape()),
                judges,
                checkpoint
                        .map(place -> options.withCheckpoint(place, fingerprint(split)))
                        .orElse(options),
                job);
    }

    private static Chart looped(Chart chart) {
        return chart.bars() > LOOP_BARS
                ? chart
                : new Chart(chart.title(), chart.key(), Form.cut(chart.changes(), 0, 2 * chart.bars()));
    }

    private static String fingerprint(Holdout<Chart> split) {
        return Integer.toHexString(Stream.concat(split.training().stream(), split.validation().stream())
                .mapToInt(chart -> chart.toString().hashCode())
                .reduce(0, (hash, next) -> 31 * hash + next));
    }
}
