package org.gatebeat.sid.notes;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.gatebeat.gradient.CrossEntropy;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmOptions;
import org.gatebeat.gradient.Piece;
import org.gatebeat.gradient.Pieces;
import org.gatebeat.job.Job;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.compose.Course;
import org.gatebeat.sid.compose.Draft;
import org.gatebeat.sid.compose.Representation;
import org.gatebeat.sid.compose.Request;
import org.gatebeat.sid.compose.Unusable;

/** Learns tunes as notes, three voices together and relative to the key, and writes new ones in patterns. */
public final class NotesRepresentation implements Representation<NotesStudy> {
    private static final int PASSES = 14;
    private static final int FEWEST_LANES = 4;
    private static final int MOST_LANES = 32;
    private static final int FEWEST_BATCHES = 800;
    private static final int MOST_BATCHES = 40_000;
    private static final double DROPOUT = 0.3;
    private static final double LEARNING_RATE = 6e-3;
    private static final double WEIGHT_DECAY = 0.1;

    private static final int COPY_BARS = 2;
    private static final int PRIME_FRAMES = 3000;
    private static final int PRIME_PATTERNS = 4;

    /** For {@link Sheet#units}. It differs from that of a {@link NotesStudy}, so that fillers never match. */
    private static final int FILLER = Integer.MAX_VALUE;

    @Override
    public String name() {
        return "notes";
    }

    @Override
    public String unit() {
        return "rows";
    }

    @Override
    public NotesStudy read(Tune tune, int frames) {
        Unusable.requirePlain(tune);
        return study(tune, frames);
    }

    @Override
    public Course prepare(Holdout<NotesStudy> tunes, Job job) {
        long cells = tunes.training().stream()
                .mapToLong(tune -> (long) tune.patterns.size() * tune.style.patternSize())
                .sum();
        LstmOptions usual = LstmOptions.of(1)
                .withBatch(Math.clamp(tunes.training().size(), FEWEST_LANES, MOST_LANES))
                .withDropout(DROPOUT)
                .withLearningRate(LEARNING_RATE)
                .withWeightDecay(WEIGHT_DECAY);
        int batches =
                Math.clamp(PASSES * cells / ((long) usual.batch() * usual.unroll()), FEWEST_BATCHES, MOST_BATCHES);
        return new Course(
                Context.SHAPE,
                Styles.metadata(tunes.training()),
                pieces(tunes.training()),
                pieces(tunes.validation()),
                usual.withBatches(batches));
    }

    @Override
    public Draft generate(Lstm model, Request request, SplittableRandom random, BooleanSupplier stopped) {
        Styles.requireKnown(model);
        List<NotesStudy> primes =
                request.prime().map(tune -> study(tune, PRIME_FRAMES)).stream().toList();
        Style style = primes.isEmpty() ? Styles.draw(model, random) : primes.getFirst().style;
        Improviser improviser = new Improviser(model, style, request.sampling(), random);
        primes.stream()
                .flatMap(prime -> prime.patterns.stream().limit(PRIME_PATTERNS))
                .forEachOrdered(pattern -> improviser.hear(pattern, Texture.of(pattern)));
        Songwriter.Work work = Songwriter.write(improviser, style, request.frames(), random);
        return new Draft(
                new Draft.Log(work.song().writes(), style.chip()),
                work.sheet().units(FILLER),
                COPY_BARS * style.meter().rowsPerBar(),
                Optional.of(work.song().score()));
    }

    @Override
    public Map<String, Double> measure(Lstm model, List<NotesStudy> validation, Job job) {
        CrossEntropy loss = model.loss(pieces(validation), job);
        return Map.of(
                "nats_per_action",
                loss.perTarget(Context.ACTION_HEAD),
                "nats_per_pitch",
                loss.perTarget(Context.CLASS_HEAD) + loss.perTarget(Context.OCTAVE_HEAD));
    }

    private static NotesStudy study(Tune tune, int frames) {
        return new NotesStudy(
                Transcriber.transcribe(WriteLog.record(tune, frames)),
                tune.header().model());
    }

    /** Each is made when it is wanted, as it takes ten times the memory of its study. */
    private static Pieces pieces(List<NotesStudy> tunes) {
        return new Pieces() {
            @Override
            public int count() {
                return tunes.size();
            }

            @Override
            public Piece get(int index, SplittableRandom chance) {
                return tunes.get(index).piece();
            }
        };
    }
}
