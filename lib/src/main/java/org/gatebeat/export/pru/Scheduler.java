package org.gatebeat.export.pru;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Orders the steps so that few values are alive at once. It looks at each live value, works out what finishing all its
 * readers would leave alive, and finishes the one that leaves least for each step taken.
 */
final class Scheduler {
    /** The most steps that are looked ahead for one value. */
    private static final int REACH = 40;

    private static final double NOISE = 0.05;

    private final Polarities logic;
    private final SplittableRandom random;
    private final List<List<Integer>> readers;
    private final List<Step> order = new ArrayList<>();
    private final BitSet done = new BitSet();
    private final BitSet alive = new BitSet();

    /** For each value, its readers that are neither done nor in the plan. */
    private final int[] unread;

    private final List<Step> plan = new ArrayList<>();

    /** How many more values the plan leaves alive. */
    private int growth;

    private Scheduler(Polarities logic, int literals, SplittableRandom random) {
        this.logic = logic;
        this.random = random;
        readers = Stream.<List<Integer>>generate(ArrayList::new).limit(literals).toList();
        unread = new int[literals];
    }

    /** The steps that {@code outputs} need. Near ties are broken at random. */
    static List<Step> order(Polarities logic, int literals, List<Integer> outputs, SplittableRandom random) {
        Scheduler scheduler = new Scheduler(logic, literals, random);
        BitSet needed = scheduler.findReaders(outputs);
        for (int next = needed.nextSetBit(0); next >= 0; next = needed.nextSetBit(0)) {
            if (!scheduler.planCheapest()) {
                scheduler.planStep(next, Integer.MAX_VALUE);
            }
            scheduler.commit();
            needed.andNot(scheduler.done);
        }
        return scheduler.order;
    }

    private BitSet findReaders(List<Integer> outputs) {
        BitSet needed = new BitSet();
        outputs.forEach(needed::set);
        // A NOT may read the literal just above it, so each wire's made literal is visited last.
        for (int wire = unread.length / 2 - 1; wire >= 0; wire--) {
            for (int literal : List.of(logic.made(wire) ^ 1, logic.made(wire))) {
                if (logic.isGiven(literal)) {
                    needed.clear(literal);
                    done.set(literal);
                } else if (needed.get(literal)) {
                    logic.stepFor(literal).operands().forEach(operand -> {
                        needed.set(operand);
                        readers.get(operand).add(literal);
                        unread[operand]++;
                    });
                }
            }
        }
        return needed;
    }

    private boolean planCheapest() {
        int best = -1;
        double least = Double.MAX_VALUE;
        for (int value = alive.nextSetBit(0); value >= 0; value = alive.nextSetBit(value + 1)) {
            if (planReaders(value)) {
                double cost = (double) growth / plan.size() + NOISE * random.nextDouble();
                best = cost < least ? value : best;
                least = Math.min(least, cost);
            }
            forget();
        }
        return best >= 0 && planReaders(best);
    }

    private boolean planReaders(int value) {
        for (int reader : readers.get(value)) {
            if (!planStep(reader, REACH)) {
                return false;
            }
        }
        return true;
    }

    /** Adds the step for a literal after those that it waits for, unless that passes {@code reach} steps. */
    private boolean planStep(int literal, int reach) {
        if (done.get(literal)) {
            return true;
        }
        Step step = logic.stepFor(literal);
        if (plan.size() >= reach || !planStep(step.a(), reach - 1) || !planStep(step.b(), reach - 1)) {
            return false;
        }
        plan.add(step);
        done.set(literal);
        growth += unread[literal] > 0 ? 1 : 0;
        growth -= --unread[step.a()] == 0 ? 1 : 0;
        growth -= step.a() != step.b() && --unread[step.b()] == 0 ? 1 : 0;
        return true;
    }

    private void forget() {
        for (Step step : plan) {
            done.clear(step.result());
            unread[step.a()]++;
            unread[step.b()] += step.a() == step.b() ? 0 : 1;
        }
        plan.clear();
        growth = 0;
    }

    private void commit() {
        for (Step step : plan) {
            for (int value : List.of(step.a(), step.b(), step.result())) {
                alive.set(value, unread[value] > 0);
            }
        }
        order.addAll(plan);
        plan.clear();
        growth = 0;
    }
}
