package org.gatebeat.sid.compose.writes;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmOptions;
import org.gatebeat.job.Job;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.compose.Course;
import org.gatebeat.sid.compose.Draft;
import org.gatebeat.sid.compose.NextToken;
import org.gatebeat.sid.compose.Representation;
import org.gatebeat.sid.compose.Request;

/**
 * The baseline of {@link WritesRepresentation}: each command is one of 6,401 tokens, and the model sees nothing but
 * those before.
 */
public final class FlatWrites implements Representation<Commands> {
    private static final NextToken TOKENS = NextToken.plain(Commands.FRAME_MARK + 1, 64, 128);
    private static final int PIECE_COMMANDS = 1024;
    private static final int JUDGED_PIECES = 96;

    @Override
    public String name() {
        return "flat";
    }

    @Override
    public String unit() {
        return "frames";
    }

    @Override
    public Commands read(Tune tune, int frames) {
        return Commands.of(tune, frames);
    }

    @Override
    public Course prepare(Holdout<Commands> tunes, Job job) {
        long commands = tunes.training().stream().mapToLong(Commands::length).sum();
        return new Course(
                TOKENS.shape(),
                Map.of(),
                TOKENS.pieces(tunes.training(), PIECE_COMMANDS, Integer.MAX_VALUE),
                TOKENS.pieces(tunes.validation(), PIECE_COMMANDS, JUDGED_PIECES),
                LstmOptions.of(Math.clamp(commands / 200, 300, 3000))
                        .withLearningRate(0.01)
                        .withDropout(0.1));
    }

    @Override
    public Draft generate(Lstm model, Request request, SplittableRandom random, BooleanSupplier stopped) {
        return Commands.drawn(
                TOKENS.stream(model, request.sampling(), random), Commands.prime(request), request, stopped);
    }

    @Override
    public Map<String, Double> measure(Lstm model, List<Commands> validation, Job job) {
        return Commands.figures(model.loss(TOKENS.whole(validation), job).total(), validation);
    }
}
