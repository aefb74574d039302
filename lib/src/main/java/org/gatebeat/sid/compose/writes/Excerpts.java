package org.gatebeat.sid.compose.writes;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.gatebeat.gradient.Piece;
import org.gatebeat.sid.compose.Study;

/**
 * A tune, and the steps of some stretches of it. Steps take 80 times the memory of commands, and most teach nothing.
 *
 * <p>A stretch is the likelier to be kept the more surprises the one before it had. That looks only at the past, so
 * what the model learns to expect is not skewed.
 */
final class Excerpts implements Study {
    private static final int COMMANDS = 512;
    private static final int MOST = 40;

    /** What the two steps of a command take in a piece. */
    static final int BYTES_A_COMMAND = 160;

    private static final double LEAST_CHANCE = 0.04;
    private static final double CHANCE_A_SURPRISE = 0.025;

    final Commands tune;
    final List<Piece> pieces = new ArrayList<>();

    Excerpts(Commands tune) {
        this.tune = tune;
        SplittableRandom random = new SplittableRandom(tune.length());
        Listener listener = new Listener();
        double chance = 1;
        for (int from = 0; from < tune.length() && pieces.size() < MOST; from += COMMANDS) {
            int to = Math.min(tune.length(), from + COMMANDS);
            int before = listener.surprises();
            if (random.nextDouble() < chance) {
                pieces.add(listener.teach(tune, from, to));
            } else {
                listener.skip(tune, from, to);
            }
            chance = LEAST_CHANCE + CHANCE_A_SURPRISE * (listener.surprises() - before);
        }
    }

    @Override
    public long bytes() {
        return tune.bytes() + (long) BYTES_A_COMMAND * COMMANDS * pieces.size();
    }

    @Override
    public int[] units() {
        return tune.units();
    }
}
