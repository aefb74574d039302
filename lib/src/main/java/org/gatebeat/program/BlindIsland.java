package org.gatebeat.program;

import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.evolve.Islands;

/**
 * The baseline: random code, an instruction for each word of memory, of which each mutant has a few random bytes
 * redrawn. In a large memory almost none of them touches an input or an output.
 */
final class BlindIsland implements Islands.Island<Candidate> {
    private static final int LEAST_INSTRUCTIONS = 64;
    private static final int INSTRUCTIONS_PER_CHANGE = 1024;

    private final Goal goal;
    private final Machine machine;
    private final int[] opcodes;
    private final long roundEvaluations;
    private final SplittableRandom random;
    private final ByteBuffer code;
    private final int[] places;
    private final byte[] replaced;
    private Candidate parent;

    BlindIsland(Goal goal, Machine machine, Functions functions, long roundEvaluations, SplittableRandom random) {
        this.goal = goal;
        this.machine = machine;
        this.roundEvaluations = roundEvaluations;
        this.random = random;
        opcodes = functions.allOpcodes();
        code = Program.wrap(new byte[instructions(machine) * Instruction.BYTES]);
        places = new int[Math.max(2, instructions(machine) / INSTRUCTIONS_PER_CHANGE)];
        replaced = new byte[places.length];
        IntStream.range(0, code.capacity()).forEach(this::redraw);
        // Packing keeps the outputs' words for the outputs, so in a tiny memory a program may need cutting to fit.
        for (int place = 0; !Packed.fits(Flow.of(machine, code), machine.words()); place += Instruction.BYTES) {
            Instruction.clear(0).encode(code.position(place));
        }
        parent = judge(Flow.of(machine, code), Long.MAX_VALUE);
    }

    /**
     * As {@link Goal#evaluationCost}: finding the live code, and running it as often as it is likely to have changed.
     */
    static long evaluationCost(Goal goal, Machine machine) {
        return 1000 + 2L * instructions(machine) + 1000L * goal.runs() / instructions(machine);
    }

    @Override
    public long advance(double spent) {
        for (long done = 0; done < roundEvaluations; done++) {
            mutate();
        }
        return roundEvaluations;
    }

    @Override
    public Candidate best() {
        return parent;
    }

    private void mutate() {
        for (int change = 0; change < places.length; change++) {
            places[change] = random.nextInt(code.capacity());
            replaced[change] = code.get(places[change]);
            redraw(places[change]);
        }
        Flow flow = Flow.of(machine, code);
        boolean unchanged = flow.equals(parent.flow());
        Candidate mutant = unchanged ? parent : judge(flow, parent.error());
        boolean keepsUp = mutant.error() <= parent.error() && (!parent.solves() || mutant.size() <= parent.size());
        if (keepsUp && (unchanged || Packed.fits(flow, machine.words()))) {
            parent = mutant;
            return;
        }
        for (int change = places.length - 1; change >= 0; change--) {
            code.put(places[change], replaced[change]);
        }
    }

    private void redraw(int place) {
        code.put(place, (byte)
                (place % Instruction.BYTES == 0 ? opcodes[random.nextInt(opcodes.length)] : random.nextInt()));
    }

    private Candidate judge(Flow flow, long limit) {
        return new Candidate(flow, goal.error(flow, limit), flow.steps().size());
    }

    private static int instructions(Machine machine) {
        return Math.max(LEAST_INSTRUCTIONS, machine.words());
    }
}
