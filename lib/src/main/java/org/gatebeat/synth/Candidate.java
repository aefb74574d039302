package org.gatebeat.synth;

import java.util.Comparator;
import java.util.List;
import org.gatebeat.circuit.Circuit;

/** A circuit for a sound, with its gates counted and its SNR measured. */
record Candidate(Circuit circuit, int gates, double snr) {
    static Candidate of(Circuit circuit, double snr) {
        return new Candidate(circuit, circuit.gateCount(), snr);
    }

    /** The nearest sound within {@code gates}, and of equals the smallest. */
    static Candidate bestWithin(List<Candidate> candidates, double gates) {
        return candidates.stream()
                .filter(candidate -> candidate.gates <= gates)
                .max(Comparator.comparingDouble(Candidate::snr).thenComparingInt(candidate -> -candidate.gates))
                .orElseThrow();
    }

    boolean isExact() {
        return snr == Double.POSITIVE_INFINITY;
    }
}
