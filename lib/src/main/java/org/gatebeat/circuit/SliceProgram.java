package org.gatebeat.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Steps.Operation;
import org.gatebeat.circuit.Steps.Step;

/**
 * A circuit as code on slices of one memory. Nearby steps of one operation run together, and a slice is used again once
 * its last reader has run, so that memory stays in the cache.
 */
final class SliceProgram {
    /** How far a step may move ahead to join others of its operation. Further gives longer runs, but more live slices. */
    private static final int STEPS_A_ROUND = 256;

    private static final int WAVES_A_RUN = 8;
    private static final Operation[] OPERATIONS = Operation.values();

    private final Slicing slicing;
    private final int[] code;

    /** For each run of steps, its operation's number and where it ends in the code. */
    private final int[] runs;

    private final int end;

    /**
     * Compiles a circuit, holds and sums included.
     *
     * @param places the offsets of the zero slice and of each input's slice
     * @param targets where to leave each binary digit of each group, lowest first
     * @param start the first offset that the program may use for itself
     */
    SliceProgram(Circuit circuit, Slicing slicing, int[] places, int[] targets, int start) {
        this.slicing = slicing;
        Steps steps = new Steps(circuit);
        List<Step> list = new ArrayList<>(steps.list());
        int[] place = Arrays.copyOf(places, steps.values() + targets.length);
        int[] digits = steps.digits();
        for (int digit = 0; digit < targets.length; digit++) {
            int value = Literal.of(Literal.wire(digits[digit]));
            Operation copy = Literal.isInverted(digits[digit]) ? Operation.NOR : Operation.AND;
            list.add(new Step(copy, value, value, Literal.FALSE, steps.values() + digit));
            place[steps.values() + digit] = targets[digit];
        }
        Slices slices = new Slices(list, place, places.length, steps.values(), start, slicing.words());
        IntStream.Builder offsets = IntStream.builder();
        IntStream.Builder runEnds = IntStream.builder();
        long[] order = Steps.sortedKeys(waves(list, place.length));
        for (int index = 0, length = 0; index < order.length; index++) {
            Step step = list.get((int) order[index]);
            offsets.add(slices.read(step.a())).add(slices.read(step.b()));
            if (step.operation() == Operation.ADD) {
                offsets.add(slices.read(step.c())).add((int) Literal.flip(step.c()));
                offsets.add(slices.take(step.result() + 1));
            }
            offsets.add(slices.take(step.result()));
            length += step.operation() == Operation.ADD ? Slicing.ADDER_CODE : Slicing.GATE_CODE;
            if (index + 1 == order.length || list.get((int) order[index + 1]).operation() != step.operation()) {
                runEnds.add((int) (order[index] >>> Integer.SIZE) / WAVES_A_RUN % OPERATIONS.length)
                        .add(length);
            }
        }
        code = offsets.build().toArray();
        runs = runEnds.build().toArray();
        end = slices.top;
    }

    /** The first offset that the program leaves alone. */
    int end() {
        return end;
    }

    void run(long[] memory) {
        for (int run = 0, from = 0; run < runs.length; from = runs[run + 1], run += 2) {
            Operation operation = OPERATIONS[runs[run]];
            if (operation == Operation.ADD) {
                slicing.add(memory, code, from, runs[run + 1]);
            } else if (operation == Operation.XOR) {
                slicing.xor(memory, code, from, runs[run + 1]);
            } else {
                long flipA = operation == Operation.NOR ? -1 : 0;
                slicing.and(memory, code, from, runs[run + 1], flipA, operation == Operation.AND ? 0 : -1);
            }
        }
    }

    /**
     * Runs take the operations in turn. Each step joins the first run of its own that its round and its operands allow, and
     * there the wave after theirs, so that it need not wait for their stores.
     */
    @SuppressWarnings("EnumOrdinal") // Any order of turns would do.
    private static int[] waves(List<Step> steps, int values) {
        int[] waveOfValue = new int[values];
        int[] waves = new int[steps.size()];
        for (int index = 0; index < waves.length; index++) {
            Step step = steps.get(index);
            int ready = Math.max(
                    Math.max(waveOfValue[Literal.wire(step.a())], waveOfValue[Literal.wire(step.b())]),
                    waveOfValue[Literal.wire(step.c())]);
            int earliest = Math.max(ready / WAVES_A_RUN, index / STEPS_A_ROUND * OPERATIONS.length);
            int run = earliest + Math.floorMod(step.operation().ordinal() - earliest, OPERATIONS.length);
            waves[index] = Math.clamp(ready + 1L, run * WAVES_A_RUN, (run + 1) * WAVES_A_RUN - 1);
            int results = step.operation() == Operation.ADD ? 2 : 1;
            Arrays.fill(waveOfValue, step.result(), step.result() + results, waves[index]);
        }
        return waves;
    }

    /** Lends slices to the values from {@code first} to {@code last}. The others have places of their own. */
    private static final class Slices {
        private final int[] place;
        private final int first;
        private final int last;
        private final int words;
        private final int[] readers;
        private final int[] free;
        private int freeCount;
        private int top;

        Slices(List<Step> steps, int[] place, int first, int last, int start, int words) {
            this.words = words;
            this.place = place;
            this.first = first;
            this.last = last;
            top = start;
            readers = new int[place.length];
            free = new int[place.length];
            for (Step step : steps) {
                readers[Literal.wire(step.a())]++;
                readers[Literal.wire(step.b())]++;
                readers[Literal.wire(step.c())]++;
            }
        }

        int read(int literal) {
            int value = Literal.wire(literal);
            if (--readers[value] == 0 && value >= first) {
                free[freeCount++] = place[value];
            }
            return place[value];
        }

        int take(int value) {
            if (value < last) {
                place[value] = freeCount > 0 ? free[--freeCount] : top;
                top = Math.max(top, place[value] + words);
            }
            return place[value];
        }
    }
}
