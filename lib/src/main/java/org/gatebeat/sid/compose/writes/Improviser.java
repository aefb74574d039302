package org.gatebeat.sid.compose.writes;

import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.gatebeat.gradient.LstmSampler;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.sid.compose.NextToken;

/**
 * Draws commands from a model, within the palette of those that were forced. Now and then it has the model choose
 * another note than the one that is due.
 */
final class Improviser implements NextToken.Writer {
    /** The share of notes that are changed at a temperature of 1. */
    private static final double VARIED = 0.07;

    private final Listener listener = new Listener();
    private final Palette palette = new Palette();
    private final LstmSampler sampler;
    private final Sampling sampling;
    private final SplittableRandom random;

    Improviser(LstmSampler sampler, Sampling sampling, SplittableRandom random) {
        this.sampler = sampler;
        this.sampling = sampling;
        this.random = random;
    }

    @Override
    public void force(int command) {
        listener.next((inputs, _, isValue) -> {
            sampler.feed(inputs);
            return Listener.part(command, isValue);
        });
        palette.add(command, listener.past);
    }

    @Override
    public int draw() {
        return listener.next((inputs, choice, isValue) -> {
            sampler.feed(inputs);
            IntPredicate allowed = outcome -> !isValue || palette.allows(listener.register(), outcome, listener.past);
            int drawn = choice.draw(sampler, sampling, allowed, random);
            return isValue && listener.startsNote(drawn) && random.nextDouble() < VARIED * sampling.temperature()
                    ? choice.drawFromMenu(0, sampler, sampling, allowed, random).orElse(drawn)
                    : drawn;
        });
    }
}
