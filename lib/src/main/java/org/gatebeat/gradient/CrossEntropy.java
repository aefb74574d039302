package org.gatebeat.gradient;

import java.util.List;
import java.util.stream.IntStream;

/** For each head of an LSTM, the sum of its cross-entropies in nats, and the number of targets that they are over. */
public record CrossEntropy(List<Double> nats, List<Long> targets) {
    public CrossEntropy {
        nats = List.copyOf(nats);
        targets = List.copyOf(targets);
    }

    /** The nats of all heads. */
    public double total() {
        return nats.stream().mapToDouble(sum -> sum).sum();
    }

    /** Nats a target over all heads, or NaN if there was none. */
    public double perTarget() {
        return total() / count();
    }

    /** The same for one head. */
    public double perTarget(int head) {
        return nats.get(head) / targets.get(head);
    }

    long count() {
        return targets.stream().mapToLong(count -> count).sum();
    }

    CrossEntropy plus(CrossEntropy other) {
        return new CrossEntropy(
                IntStream.range(0, nats.size())
                        .mapToObj(head -> nats.get(head) + other.nats.get(head))
                        .toList(),
                IntStream.range(0, nats.size())
                        .mapToObj(head -> targets.get(head) + other.targets.get(head))
                        .toList());
    }
}
