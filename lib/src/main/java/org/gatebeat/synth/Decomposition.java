package org.gatebeat.synth;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.job.Job;
import org.gatebeat.job.Workers;

/**
 * Turns truth tables into exact netlists by splitting them on one variable after another and sharing equal parts: a
 * Kronecker functional decision diagram. A beam search picks the order and each variable's kind of split.
 */
final class Decomposition {
    /** Table bits that the beam may hold in all, which keeps its time about the same for any length of table. */
    private static final int BEAM_BITS = 1 << 24;

    /** Parts that it may hold in all. A sound with no structure has thousands in each plan, and gains nothing from more. */
    private static final int BEAM_PARTS = 1 << 14;

    private static final int MAX_BEAM = 256;

    /** What a part that is still to be split is expected to cost. */
    private static final int GATES_PER_PART = 6;

    private static final int MULTIPLEXER_GATES = 3;

    /** Ways to make a function from its halves at x = 0 and x = 1. */
    private enum Split {
        /** x chooses between the halves. */
        SHANNON,
        /** The low half, XOR x AND their difference. */
        POSITIVE_DAVIO,
        /** The high half, XOR NOT x AND their difference. */
        NEGATIVE_DAVIO
    }

    /** {@code variable} counts among those that earlier steps left. */
    private record Step(int variable, Split split) {}

    /** Some steps, the clock bits and distinct parts that they leave, and their cost in gates. */
    private record Plan(List<Step> steps, List<Integer> bitsLeft, List<TruthTable> parts, int gates) {
        /** Nearly every part takes a gate at least, but for those that are clock bits. */
        int leastGates() {
            return gates + parts.size() - bitsLeft.size();
        }
    }

    /** A plan with one more step, whose parts are made only if the beam keeps it. */
    private record Option(Plan plan, Step step, int parts, int gates) {
        int outlook() {
            return gates + GATES_PER_PART * parts;
        }

        /** Options that have used the same bits and leave as many parts are near twins, and would crowd the beam. */
        long family() {
            long bitsLeft = plan.bitsLeft.stream().mapToLong(bit -> 1L << bit).sum();
            return (long) parts << Integer.SIZE | (bitsLeft ^ 1L << plan.bitsLeft.get(step.variable));
        }
    }

    private Decomposition() {}

    /** A netlist for the tables, unless it would have more than about {@code maxGates}. */
    static Optional<Netlist> search(List<TruthTable> outputs, int maxGates, Job job) {
        Plan start = withoutUnusedBits(outputs);
        int width = Math.clamp((BEAM_BITS / outputs.size()) >> start.bitsLeft().size(), 1, MAX_BEAM);
        List<Plan> beam = List.of(start);
        try (Workers workers = new Workers(job.threads())) {
            for (int left = start.bitsLeft().size(); left > 0 && !beam.isEmpty(); left--) {
                beam = advance(beam, left, job.isOver() ? 0 : width, workers).stream()
                        .filter(plan -> plan.leastGates() <= maxGates)
                        .toList();
            }
        }
        return beam.stream().findFirst().map(plan -> new Builder(plan.steps()).build(outputs));
    }

    private static Plan withoutUnusedBits(List<TruthTable> outputs) {
        int bits = outputs.getFirst().variables();
        Plan plan = new Plan(List.of(), IntStream.range(0, bits).boxed().toList(), outputs, 0);
        for (int bit = bits - 1; bit >= 0; bit--) {
            int variable = bit;
            if (plan.parts().stream()
                    .allMatch(part -> part.cofactor(variable, false).equals(part.cofactor(variable, true)))) {
                plan = extend(shannon(plan, variable));
            }
        }
        return plan;
    }

    /** Takes the best next steps. With a width of zero there is no time to choose, and it takes the slowest bit. */
    private static List<Plan> advance(List<Plan> beam, int variables, int width, Workers workers) {
        if (width == 0) {
            return List.of(extend(shannon(beam.getFirst(), variables - 1)));
        }
        List<List<Option>> options = workers.map(
                beam.size() * variables,
                index -> options(beam.get(index / variables), variables - 1 - index % variables));
        Map<Long, Option> distinct = new LinkedHashMap<>();
        options.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(Option::outlook))
                .forEach(option -> distinct.putIfAbsent(option.family(), option));
        int affordable = BEAM_PARTS / (1 + distinct.values().iterator().next().parts());
        List<Option> kept = distinct.values().stream()
                .limit(Math.clamp(affordable, 1, width))
                .toList();
        return workers.map(kept.size(), index -> extend(kept.get(index)));
    }

    private static Option shannon(Plan plan, int variable) {
        return options(plan, variable).getFirst();
    }

    /** Each kind of split on one variable. They are judged by the fingerprints of the halves, which are not made. */
    private static List<Option> options(Plan plan, int variable) {
        List<TruthTable.Halves> halves =
                plan.parts().stream().map(part -> part.halves(variable)).toList();
        List<Option> options = new ArrayList<>();
        for (Split split : Split.values()) {
            long[] parts = new long[2 * halves.size()];
            int gates = plan.gates();
            for (int index = 0; index < halves.size(); index++) {
                TruthTable.Halves of = halves.get(index);
                long first = split == Split.NEGATIVE_DAVIO ? of.high() : of.low();
                long second = split == Split.SHANNON ? of.high() : of.difference();
                gates += cost(first, second, split);
                parts[2 * index] = first >>> 1;
                parts[2 * index + 1] = second >>> 1;
            }
            options.add(new Option(plan, new Step(variable, split), distinctButZero(parts), gates));
        }
        return options;
    }

    private static int cost(long first, long second, Split split) {
        int varying = (first >>> 1 == 0 ? 0 : 1) + (second >>> 1 == 0 ? 0 : 1);
        if (split != Split.SHANNON) {
            return second == 0 ? 0 : varying;
        }
        if (varying < 2) {
            return varying;
        }
        return first == second ? 0 : first >>> 1 == second >>> 1 ? 1 : MULTIPLEXER_GATES;
    }

    /** The hashes are well mixed, so their top bits place them in an open table. */
    private static int distinctButZero(long[] hashes) {
        long[] table = new long[4 * Integer.highestOneBit(hashes.length + 1)];
        int count = 0;
        for (long hash : hashes) {
            int slot = (int) (hash >>> Integer.SIZE) & (table.length - 1);
            while (table[slot] != hash && table[slot] != 0) {
                slot = (slot + 1) & (table.length - 1);
            }
            count += table[slot] == hash ? 0 : 1;
            table[slot] = hash;
        }
        return count;
    }

    private static Plan extend(Option option) {
        Plan plan = option.plan();
        Set<TruthTable> parts = LinkedHashSet.newLinkedHashSet(option.parts());
        for (TruthTable part : plan.parts()) {
            for (TruthTable half : halves(part, option.step())) {
                if (!half.isConstant()) {
                    parts.add(half.normal());
                }
            }
        }
        List<Step> steps = new ArrayList<>(plan.steps());
        steps.add(option.step());
        List<Integer> bitsLeft = new ArrayList<>(plan.bitsLeft());
        bitsLeft.remove(/* index */ option.step().variable());
        return new Plan(steps, bitsLeft, List.copyOf(parts), option.gates());
    }

    private static List<TruthTable> halves(TruthTable table, Step step) {
        TruthTable low = table.cofactor(step.variable(), false);
        TruthTable high = table.cofactor(step.variable(), true);
        return switch (step.split()) {
            case SHANNON -> List.of(low, high);
            case POSITIVE_DAVIO -> List.of(low, low.xor(high));
            case NEGATIVE_DAVIO -> List.of(high, low.xor(high));
        };
    }

    /** Makes the gates of a finished plan. */
    private static final class Builder {
        private final List<Step> steps;
        private final NetlistBuilder logic;

        /** The clock bit that each step splits on. */
        private final int[] selects;

        private final Map<TruthTable, Integer> made = new HashMap<>();

        Builder(List<Step> steps) {
            this.steps = steps;
            logic = new NetlistBuilder(steps.size());
            List<Integer> inputs =
                    new ArrayList<>(IntStream.of(logic.inputs()).boxed().toList());
            selects = steps.stream()
                    .mapToInt(step -> inputs.remove(/* index */ step.variable()))
                    .toArray();
        }

        Netlist build(List<TruthTable> outputs) {
            return logic.build(outputs.stream().mapToInt(this::literal).toArray());
        }

        private int literal(TruthTable table) {
            TruthTable normal = table.normal();
            Integer literal = normal.isConstant() ? Integer.valueOf(Literal.FALSE) : made.get(normal);
            if (literal == null) {
                int depth = steps.size() - table.variables();
                List<TruthTable> halves = halves(normal, steps.get(depth));
                int first = literal(halves.getFirst());
                int second = literal(halves.getLast());
                literal = switch (steps.get(depth).split()) {
                    case SHANNON -> logic.mux(selects[depth], first, second);
                    case POSITIVE_DAVIO -> logic.xor(first, logic.and(selects[depth], second));
                    case NEGATIVE_DAVIO -> logic.xor(first, logic.and(Literal.not(selects[depth]), second));
                };
                made.put(normal, literal);
            }
            return Literal.notIf(literal, table.startsHigh());
        }
    }
}
