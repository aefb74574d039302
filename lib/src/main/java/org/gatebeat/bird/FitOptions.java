package org.gatebeat.bird;

import java.util.OptionalInt;
import java.util.function.Consumer;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * How to fit a patch.
 *
 * @param parameters the most numbers in the patch's file; by default 400 for up to three seconds, and more in
 *     proportion
 * @param effort times the usual number of steps, for a job with no deadline
 * @param watcher sees the fit so far now and then, on the thread that started it
 */
public record FitOptions(Loss loss, Start start, OptionalInt parameters, double effort, Consumer<Fit> watcher) {
    /** The spectral loss, from analysis. */
    public static final FitOptions DEFAULT =
            new FitOptions(Loss.SPECTRAL, Start.ANALYSIS, OptionalInt.empty(), 1, _ -> {});

    /** Enough for one sweep that swells and fades. */
    public static final int LEAST_PARAMETERS = 16;

    private static final int USUAL_PARAMETERS = 400;
    private static final double USUAL_SECONDS = 3;

    /** Where a search begins. */
    public enum Start {
        /** From syllables, pitches and partials that are read off the call. */
        ANALYSIS,
        /** From random numbers for one oscillator: the baseline. */
        RANDOM
    }

    public FitOptions {
        if (!(effort > 0 && Double.isFinite(effort))) {
            throw new BadInputException("The effort is %s, but must be a positive number.", effort);
        }
        parameters.ifPresent(
                count -> Limits.within("The number of parameters", count, LEAST_PARAMETERS, Limits.BIRD_PARAMETERS));
    }

    public FitOptions withLoss(Loss other) {
        return new FitOptions(other, start, parameters, effort, watcher);
    }

    public FitOptions from(Start other) {
        return new FitOptions(loss, other, parameters, effort, watcher);
    }

    public FitOptions withParameters(int count) {
        return new FitOptions(loss, start, OptionalInt.of(count), effort, watcher);
    }

    public FitOptions withEffort(double times) {
        return new FitOptions(loss, start, parameters, times, watcher);
    }

    public FitOptions withWatcher(Consumer<Fit> other) {
        return new FitOptions(loss, start, parameters, effort, other);
    }

    int budget(double seconds) {
        return parameters.orElse((int) (USUAL_PARAMETERS * Math.max(1, seconds / USUAL_SECONDS)));
    }
}
