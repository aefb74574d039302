package org.gatebeat.program;

import java.util.Optional;

/**
 * The best program of a search.
 *
 * @param error of that program as the machine runs it: wrong bits of a table, or the squared error of a sound
 * @param firstSolution what it took to find any program with no error
 */
public record Evolved(Program program, long error, Effort effort, Optional<Effort> firstSolution) {
    /** Mutants scored, and time by the clock. */
    public record Effort(long evaluations, double seconds) {}

    /** Whether the program has no error. */
    public boolean solved() {
        return error == 0;
    }
}
