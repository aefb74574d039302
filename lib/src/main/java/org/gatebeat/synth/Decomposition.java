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
import java.util.stream.Stream;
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

    private static final int MAX_BEAM = 256;

    /** What a part that is still to be split is expected to cost. */
    private static final int GATES_PER_PART = 6;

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
        int outlook() {
            return gates + GATES_PER_PART * parts.size();
        }
    }

    /** A plan with one more step, whose parts are made again only if the beam keeps it. */
    private record Option(Plan plan, Step step, int outlook, List<Object> identity) {}

    private final List<TruthTable> outputs;

    private Decomposition(List<TruthTable> outputs) {
        this.outputs = outputs;
    }

    /** A netlist for the tables, unless it would have more than about {@code maxGates}. */
    static Optional<Netlist> search(List<TruthTable> outputs, int maxGates, Job job) {
        Plan start = withoutUnusedBits(outputs);
        int width = Math.clamp((BEAM_BITS / outputs.size()) >> start.bitsLeft().size(), 1, MAX_BEAM);
        List<Plan> beam = List.of(start);
        try (Workers workers = new Workers(job.threads())) {
            for (int left = start.bitsLeft().size(); left > 0 && !beam.isEmpty(); left--) {
                beam = advance(beam, left, job.isOver() ? 0 : width, workers).stream()
                        .filter(plan -> plan.gates()
                                        + plan.parts().size()
                                        - plan.bitsLeft().size()
                                <= maxGates)
                        .toList();
            }
        }
        return beam.stream().findFirst().map(new Decomposition(outputs)::build);
    }

    private static Plan withoutUnusedBits(List<TruthTable> outputs) {
        int bits = outputs.getFirst().variables();
        Plan plan = new Plan(List.of(), IntStream.range(0, bits).boxed().toList(), outputs, 0);
        for (int bit = bits - 1; bit >= 0; bit--) {
            int variable = bit;
            if (plan.parts().stream()
                    .allMatch(part -> part.cofactor(variable, false).equals(part.cofactor(variable, true)))) {
                plan = extend(plan, new Step(variable, Split.SHANNON));
            }
        }
        return plan;
    }

    /** Takes the best next steps. With a width of zero there is no time to choose, and it takes the slowest bit. */
    private static List<Plan> advance(List<Plan> beam, int variables, int width, Workers workers) {
        if (width == 0) {
            return List.of(extend(beam.getFirst(), new Step(variables - 1, Split.SHANNON)));
        }
        List<List<Option>> options = workers.map(
                beam.size() * variables,
                index -> Stream.of(Split.values())
                        .map(split ->
                                option(beam.get(index / variables), new Step(variables - 1 - index % variables, split)))
                        .toList());
        Map<List<Object>, Option> distinct = new LinkedHashMap<>();
        options.stream()
                .flatMap(List::stream)
                .sorted(Comparator.comparingInt(Option::outlook))
                .forEach(option -> distinct.putIfAbsent(option.identity(), option));
        List<Option> kept = distinct.values().stream().limit(width).toList();
        return workers.map(
                kept.size(),
                index -> extend(kept.get(index).plan(), kept.get(index).step()));
    }

    /** Plans that have used the same bits and leave as many parts are near twins, and would crowd the beam. */
    private static Option option(Plan plan, Step step) {
        Plan next = extend(plan, step);
        return new Option(
                plan,
                step,
                next.outlook(),
                List.of(next.bitsLeft(), next.parts().size()));
    }

    private static Plan extend(Plan plan, Step step) {
        Set<TruthTable> parts = new LinkedHashSet<>();
        int gates = plan.gates();
        for (TruthTable part : plan.parts()) {
            List<TruthTable> halves = halves(part, step);
            gates += cost(halves.getFirst(), halves.getLast(), step.split());
            for (TruthTable half : halves) {
                if (!half.isConstant()) {
                    parts.add(half.normal());
                }
            }
        }
        List<Step> steps = new ArrayList<>(plan.steps());
        steps.add(step);
        List<Integer> bitsLeft = new ArrayList<>(plan.bitsLeft());
        bitsLeft.remove(/* index */ step.variable());
        return new Plan(steps, bitsLeft, List.copyOf(parts), gates);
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

    private static int cost(TruthTable first, TruthTable second, Split split) {
        int varying = (first.isConstant() ? 0 : 1) + (second.isConstant() ? 0 : 1);
        if (split != Split.SHANNON) {
            return second.isZero() ? 0 : varying;
        }
        return varying < 2 ? varying : first.equals(second) ? 0 : first.normal().equals(second.normal()) ? 1 : 3;
    }

    private Netlist build(Plan plan) {
        NetlistBuilder logic = new NetlistBuilder(outputs.getFirst().variables());
        List<Integer> inputs =
                new ArrayList<>(IntStream.of(logic.inputs()).boxed().toList());
        int[] selects = plan.steps().stream()
                .mapToInt(step -> inputs.remove(/* index */ step.variable()))
                .toArray();
        Map<TruthTable, Integer> made = new HashMap<>();
        return logic.build(outputs.stream()
                .mapToInt(table -> literal(table, plan, selects, logic, made))
                .toArray());
    }

    private static int literal(
            TruthTable table, Plan plan, int[] selects, NetlistBuilder logic, Map<TruthTable, Integer> made) {
        TruthTable normal = table.normal();
        Integer literal = normal.isZero() ? Integer.valueOf(Literal.FALSE) : made.get(normal);
        if (literal == null) {
            int depth = selects.length - table.variables();
            List<TruthTable> halves = halves(normal, plan.steps().get(depth));
            int first = literal(halves.getFirst(), plan, selects, logic, made);
            int second = literal(halves.getLast(), plan, selects, logic, made);
            literal = switch (plan.steps().get(depth).split()) {
                case SHANNON -> logic.mux(selects[depth], first, second);
                case POSITIVE_DAVIO -> logic.xor(first, logic.and(selects[depth], second));
                case NEGATIVE_DAVIO -> logic.xor(first, logic.and(Literal.not(selects[depth]), second));
            };
            made.put(normal, literal);
        }
        return Literal.notIf(literal, table.startsHigh());
    }
}
