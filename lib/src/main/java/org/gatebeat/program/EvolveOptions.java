package org.gatebeat.program;

import java.util.OptionalInt;
import java.util.OptionalLong;
import org.gatebeat.job.BadInputException;

/**
 * How a program is evolved.
 *
 * @param memoryBytes the memory that it must fit, and is saved with. Without one it gets as little as it needs.
 * @param blind whether to mutate random bytes of random code, by default over 64 kB, as a baseline
 * @param shrinks whether to go on for a smaller program once one is right
 * @param evaluations the budget of an untimed search. The default suits the target.
 */
public record EvolveOptions(
        Functions functions, OptionalInt memoryBytes, boolean blind, boolean shrinks, OptionalLong evaluations) {
    public static final EvolveOptions USUAL =
            new EvolveOptions(Functions.ALL, OptionalInt.empty(), false, true, OptionalLong.empty());

    public EvolveOptions {
        if (evaluations.orElse(1) < 1) {
            throw new BadInputException(
                    "The number of evaluations is %d, but must be at least 1.", evaluations.getAsLong());
        }
    }

    public EvolveOptions withFunctions(Functions allowed) {
        return new EvolveOptions(allowed, memoryBytes, blind, shrinks, evaluations);
    }

    public EvolveOptions withMemory(int bytes) {
        return new EvolveOptions(functions, OptionalInt.of(bytes), blind, shrinks, evaluations);
    }

    public EvolveOptions withBlind(boolean baseline) {
        return new EvolveOptions(functions, memoryBytes, baseline, shrinks, evaluations);
    }

    public EvolveOptions withShrinking(boolean shrinking) {
        return new EvolveOptions(functions, memoryBytes, blind, shrinking, evaluations);
    }

    public EvolveOptions withEvaluations(long budget) {
        return new EvolveOptions(functions, memoryBytes, blind, shrinks, OptionalLong.of(budget));
    }
}
