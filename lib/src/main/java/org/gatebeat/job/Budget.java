package org.gatebeat.job;

import java.util.OptionalLong;

/** A stretch of work, measured by the clock if its job has a deadline and in steps otherwise. */
public final class Budget {
    private final Job job;
    private final long steps;
    private final long start;
    private final OptionalLong deadline;

    Budget(Job job, long steps, long start, OptionalLong deadline) {
        this.job = job;
        this.steps = Math.max(1, steps);
        this.start = start;
        this.deadline = deadline;
    }

    /** The share that is used up after {@code stepsDone}, from 0 to 1. Schedules follow this. */
    public double spent(long stepsDone) {
        if (deadline.isEmpty()) {
            return Math.min(1, (double) stepsDone / steps);
        }
        long span = deadline.getAsLong() - start;
        return span <= 0 ? 1 : Math.min(1, (double) (System.nanoTime() - start) / span);
    }

    /** Whether to go on after {@code stepsDone}. */
    public boolean allows(long stepsDone) {
        return !job.isCancelled() && spent(stepsDone) < 1;
    }
}
