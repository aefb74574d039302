package org.gatebeat.program;

import java.util.SplittableRandom;
import java.util.function.Function;
import org.gatebeat.evolve.Islands;

/** What a program is evolved for, and how it is judged. */
sealed interface Goal permits TableGoal, SoundGoal {
    /** The machine that such a program runs on. */
    Machine machine(int memoryBytes, Functions functions);

    /** A program's error over the whole target, as the machine runs it. Counting may stop once past {@code limit}. */
    long error(Flow flow, long limit);

    /** The runs of a program that {@link #error} makes. */
    int runs();

    /** How near an error is, in words. */
    String describe(long error);

    /**
     * Roughly what one evaluation of the guided search takes, in nanoseconds. It sets the length of rounds and budgets.
     */
    long evaluationCost();

    /** Makes islands of the guided search from their random numbers. */
    Function<SplittableRandom, Islands.Island<Candidate>> founder(
            Functions functions, int memoryWords, long roundEvaluations, int islands);
}
