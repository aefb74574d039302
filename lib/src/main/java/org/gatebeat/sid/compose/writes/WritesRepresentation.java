package org.gatebeat.sid.compose.writes;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmOptions;
import org.gatebeat.gradient.Piece;
import org.gatebeat.gradient.Pieces;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Workers;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.compose.Composer;
import org.gatebeat.sid.compose.Course;
import org.gatebeat.sid.compose.Draft;
import org.gatebeat.sid.compose.Passages;
import org.gatebeat.sid.compose.Representation;
import org.gatebeat.sid.compose.Request;

/**
 * Tunes as their register writes and frame marks. The model predicts each register and then its value, and mostly has
 * only to choose among guesses from the tune's own past.
 */
public final class WritesRepresentation implements Representation<Excerpts> {
    private static final int JUDGED_PIECES = 320;

    /** From nothing, the model cannot invent a player's habits. So it keeps some openings, and goes on from one. */
    private static final String OPENINGS = "openings";

    private static final int OPENINGS_KEPT = 64;
    private static final int MOST_MEASURED_AT_ONCE = 16;

    @Override
    public String name() {
        return "writes";
    }

    @Override
    public String unit() {
        return "frames";
    }

    /** A tune has 100,000 draws, and each stray one is heard and then repeated. */
    @Override
    public Sampling sampling() {
        return new Sampling(1, 0.93);
    }

    @Override
    public Excerpts read(Tune tune, int frames) {
        return new Excerpts(Commands.of(tune, frames));
    }

    @Override
    public Course prepare(Holdout<Excerpts> tunes, Job job) {
        List<Piece> training = pieces(tunes.training());
        List<Piece> validation = pieces(tunes.validation());
        int stride = Math.ceilDiv(validation.size(), JUDGED_PIECES);
        long steps = training.stream().mapToLong(Piece::length).sum();
        return new Course(
                Listener.SHAPE,
                Map.of(OPENINGS, new Passages(openings(tunes.training())).encode()),
                Pieces.of(training),
                Pieces.of(IntStream.range(0, validation.size())
                        .filter(index -> index % stride == 0)
                        .mapToObj(validation::get)
                        .toList()),
                LstmOptions.of(Math.clamp(steps / 1500, 300, 8000))
                        .withBatch(128)
                        .withUnroll(32)
                        .withLearningRate(0.01)
                        .withWeightDecay(0.05));
    }

    @Override
    public Draft generate(Lstm model, Request request, SplittableRandom random, BooleanSupplier stopped) {
        Composer.requireFits(model, Listener.SHAPE);
        Commands opening = Commands.prime(request).orElseGet(() -> opening(model, random));
        Steering steered = new Steering(new Improviser(model.sampler(), request.sampling(), random), random);
        return Commands.drawn(steered, Optional.of(opening), request, stopped);
    }

    /** Counts every command of each tune, from its start. */
    @Override
    public Map<String, Double> measure(Lstm model, List<Excerpts> validation, Job job) {
        List<Commands> tunes = validation.stream().map(study -> study.tune).toList();
        long longest = tunes.stream().mapToLong(Commands::length).max().orElse(1) * Excerpts.BYTES_A_COMMAND;
        int atOnce = Math.clamp(Limits.usableHeap() / 8 / longest, 1, MOST_MEASURED_AT_ONCE);
        double nats = 0;
        try (Workers workers = new Workers(Math.min(atOnce, job.threads()))) {
            for (int first = 0; first < tunes.size(); first += atOnce) {
                List<Commands> some = tunes.subList(first, Math.min(tunes.size(), first + atOnce));
                List<Piece> whole = workers.map(
                        some.size(),
                        index -> new Listener()
                                .teach(some.get(index), 0, some.get(index).length()));
                nats += model.loss(Pieces.of(whole), job).total();
            }
        }
        return Commands.figures(nats, tunes);
    }

    private static List<Piece> pieces(List<Excerpts> tunes) {
        return tunes.stream().flatMap(tune -> tune.pieces.stream()).toList();
    }

    /** The openings of the livelier half of the tunes. */
    private static List<int[]> openings(List<Excerpts> tunes) {
        return tunes.stream()
                .limit(2 * OPENINGS_KEPT)
                .map(study -> study.tune.opening())
                .sorted(Comparator.comparingInt(WritesRepresentation::notes).reversed())
                .limit(Math.clamp(tunes.size() / 2, 1, OPENINGS_KEPT))
                .toList();
    }

    private static int notes(int[] commands) {
        int[] state = new int[Commands.REGISTERS + 1];
        int notes = 0;
        for (int command : commands) {
            int register = command / Commands.VALUES;
            notes += Layout.opensGate(register, state[register], command) ? 1 : 0;
            state[register] = command;
        }
        return notes;
    }

    private static Commands opening(Lstm model, SplittableRandom random) {
        List<int[]> openings =
                Passages.decode(model.metadata().getOrDefault(OPENINGS, "")).tunes();
        if (openings.isEmpty()
                || !openings.stream()
                        .flatMapToInt(Arrays::stream)
                        .allMatch(command -> command >= 0 && command <= Commands.FRAME_MARK)) {
            throw new BadInputException("The model's openings are damaged. Train it again.");
        }
        return new Commands(openings.get(random.nextInt(openings.size())));
    }
}
