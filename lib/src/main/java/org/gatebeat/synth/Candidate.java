package org.gatebeat.synth;

import java.util.Comparator;
import java.util.List;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Netlist;

/** A circuit for a sound, with its gates counted and its SNR measured. */
record Candidate(Circuit circuit, int gates, double snr) {
    static Candidate of(Netlist netlist, SampleCode code, ByteSound target) {
        Circuit circuit = Synths.mono(Synths.clockFor(target), netlist, code.group());
        return new Candidate(
                circuit, circuit.gateCount(), Likeness.of(circuit, target).snrDb());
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
