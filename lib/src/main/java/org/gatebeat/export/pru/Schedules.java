package org.gatebeat.export.pru;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Orders of the steps that keep few values alive at once. */
final class Schedules {
    private Schedules() {}

    /** The steps that {@code outputs} need, each soon after its operands. Ties are broken at random. */
    static List<Step> depthFirst(Polarities logic, List<Integer> outputs, Random random) {
        List<Integer> roots = new ArrayList<>(outputs);
        Collections.shuffle(roots, random);
        double swapShare = random.nextInt(3) / 2.0;
        List<Step> order = new ArrayList<>();
        BitSet seen = new BitSet();
        // The complement of a literal stands for its step, whose operands are made by then.
        Deque<Integer> work = new ArrayDeque<>(roots);
        while (!work.isEmpty()) {
            int literal = work.pop();
            if (literal < 0) {
                order.add(logic.stepFor(~literal));
            } else if (!logic.isGiven(literal) && !seen.get(literal)) {
                seen.set(literal);
                Step step = logic.stepFor(literal);
                boolean swap = random.nextDouble() < swapShare;
                work.push(~literal);
                work.push(swap ? step.a() : step.b());
                work.push(swap ? step.b() : step.a());
            }
        }
        return order;
    }

    /** The same order, but a step that is the last to read a value comes as soon as it can: it frees what it takes. */
    static List<Step> eager(Polarities logic, List<Step> order) {
        Map<Integer, List<Step>> waiting = new HashMap<>();
        order.forEach(step -> step.operands()
                .forEach(operand ->
                        waiting.computeIfAbsent(operand, _ -> new ArrayList<>()).add(step)));
        BitSet done = new BitSet();
        List<Step> result = new ArrayList<>();
        Deque<Step> work = new ArrayDeque<>(order);
        while (!work.isEmpty()) {
            Step step = work.pop();
            if (done.get(step.result())) {
                continue;
            }
            done.set(step.result());
            result.add(step);
            step.operands().forEach(operand -> waiting.getOrDefault(operand, List.of()).remove(step));
            for (int touched : List.of(step.a(), step.b(), step.result())) {
                for (Step next : waiting.getOrDefault(touched, List.of())) {
                    if (next.operands().allMatch(operand -> done.get(operand) || logic.isGiven(operand))
                            && next.operands().anyMatch(operand -> waiting.getOrDefault(operand, List.of()).size() == 1)) {
                        work.push(next);
                    }
                }
            }
        }
        return result;
    }
}
