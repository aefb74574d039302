package org.gatebeat.bird;

import java.util.Arrays;

/** The samples from one up to another. */
record Span(int from, int to) {
    static Span of(float[] samples) {
        return new Span(0, samples.length);
    }

    boolean holds(Span other) {
        return from <= other.from && other.to <= to;
    }

    void clear(float[] samples) {
        Arrays.fill(samples, from, to, 0);
    }
}
