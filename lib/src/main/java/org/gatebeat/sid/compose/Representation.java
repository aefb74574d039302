package org.gatebeat.sid.compose;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.Job;
import org.gatebeat.sid.Tune;

/** A way to turn tunes into tokens for an LSTM, and its tokens back into tunes. Several threads call it at once. */
public interface Representation<T extends Study> {
    /** What {@code --as} calls it, and its models' metadata too. */
    String name();

    /** What {@link Study#units} counts, in the plural. */
    String unit();

    /** How much of each tune is read, unless the user says otherwise. */
    default int frames() {
        return 3000;
    }

    /** How long a generated tune is, unless the user says otherwise. */
    default double seconds() {
        return 60;
    }

    /** Whether it generates register writes, which can be packed to run on a real machine. */
    default boolean packs() {
        return true;
    }

    /** How its tokens are drawn, unless the user says otherwise. */
    default Sampling sampling() {
        return Sampling.PLAIN;
    }

    /** Reads this many frames of a tune, or refuses it with a {@link org.gatebeat.job.BadInputException}. */
    T read(Tune tune, int frames);

    /** Leaves out the tunes that do not go with the others. */
    default List<T> select(List<T> tunes) {
        return tunes;
    }

    /** Builds the vocabulary and the pieces. The same tunes and seed must give the same, for a run to be resumed. */
    Course prepare(Holdout<T> tunes, Job job);

    /** Draws a tune. Once {@code stopped} says so, it may return one that is cut short. */
    Draft generate(Lstm model, Request request, SplittableRandom random, BooleanSupplier stopped);

    /** Draws a whole tune. */
    default Draft generate(Lstm model, Request request, SplittableRandom random) {
        return generate(model, request, random, () -> false);
    }

    /** Figures of a trained model on validation tunes, by their names in JSON. */
    default Map<String, Double> measure(Lstm model, List<T> validation, Job job) {
        return Map.of();
    }
}
