package org.gatebeat.program;

import java.util.SplittableRandom;
import org.gatebeat.audio.ByteSound;

/**
 * Changes the live instructions of a {@link Genome}. New operands are live values, or constants that suit their use.
 */
final class GenomeMutator {
    private static final int[] INVERSIONS = {Instruction.NOT_A, Instruction.NOT_B, Instruction.NOT_RESULT};

    /** The most steps that one change adds. */
    private static final int ROOM = 4;

    private final int[] opcodes;
    private final boolean inverts;
    private final int clockBits;
    private final SplittableRandom random;

    /** For a target whose count of samples has {@code clockBits}, beyond which a shift leaves nothing of it. */
    GenomeMutator(Functions functions, int clockBits, SplittableRandom random) {
        opcodes = functions.opcodes();
        inverts = functions.invertsFreely();
        this.clockBits = clockBits;
        this.random = random;
    }

    /** Makes one change, or less and less often more. */
    void mutate(Genome genome) {
        do {
            change(genome);
        } while (below(3) == 0);
        genome.dropDead();
    }

    private void change(Genome genome) {
        int kind = genome.steps == 0 ? 0 : below(16);
        int step = below(genome.steps);
        int at = 2 * step + below(2);
        switch (kind) {
            case 0, 1 -> wrap(genome, genome.steps, genome.steps, -1);
            case 2, 3, 4 -> wrap(genome, step, genome.operands[at], at % 2);
            case 5 -> replaceOperand(genome, step, at % 2);
            case 6, 7 -> genome.opcodes[step] = opcode();
            case 8, 9 -> genome.operands[at] = operand(step, genome.opcodes[step]);
            case 10, 11, 12 -> retune(genome, step);
            case 13, 14 -> bypass(genome, step, genome.operands[at]);
            default -> genome.opcodes[step] ^= inverts ? INVERSIONS[below(INVERSIONS.length)] : 0;
        }
    }

    /**
     * Puts a new step on {@code operand} at {@code place}, for one {@code side} of the step there, or -1 for the
     * output.
     */
    private void wrap(Genome genome, int place, int operand, int side) {
        if (genome.steps + ROOM > Genome.MOST_STEPS) {
            return;
        }
        int opcode = opcode();
        int before = genome.steps;
        int other = below(2) == 0 ? operand(place, opcode) : branch(genome, place);
        int end = place + genome.steps - before;
        int value =
                below(8) == 0 ? genome.insert(end, opcode, other, operand) : genome.insert(end, opcode, operand, other);
        if (side >= 0) {
            genome.operands[2 * value + side] = value;
        }
    }

    private void replaceOperand(Genome genome, int step, int side) {
        if (genome.steps + ROOM <= Genome.MOST_STEPS) {
            int value = branch(genome, step);
            genome.operands[2 * value + side] = value;
        }
    }

    /** Inserts one to three steps at {@code place}, each working on the last, and returns their result. */
    private int branch(Genome genome, int place) {
        int value = liveValue(place);
        int end = place;
        do {
            int opcode = opcode();
            value = genome.insert(end, opcode, value, operand(end, opcode));
            end++;
        } while (end - place < ROOM - 1 && below(3) == 0);
        return value;
    }

    private void retune(Genome genome, int step) {
        int at = genome.operands[2 * step] < 0 ? 2 * step : 2 * step + 1;
        int old = Math.max(0, ~genome.operands[at]);
        int constant = switch (below(4)) {
            case 0 -> old + (random.nextBoolean() ? 1 : -1);
            case 1 -> old ^ (1 << below(below(4) == 0 ? Character.SIZE : ByteSound.BITS));
            default -> constant(genome.opcodes[step]);
        };
        boolean count = at % 2 == 1 && Operation.of(genome.opcodes[step]).isShift();
        genome.operands[at] = ~(constant & (count ? Integer.SIZE - 1 : Instruction.MAX_VALUE));
    }

    private static void bypass(Genome genome, int step, int operand) {
        if (step + 1 < genome.steps) {
            genome.redirect(step + 1, step + 1, operand);
        } else if (operand >= 0) {
            genome.steps = operand;
        }
    }

    private int opcode() {
        return opcodes[below(opcodes.length)];
    }

    private int operand(int place, int opcode) {
        return below(Operation.of(opcode).isShift() ? 8 : 2) == 0 ? liveValue(place) : ~constant(opcode);
    }

    /** The count of samples, or as often any value before {@code place}. */
    private int liveValue(int place) {
        return random.nextBoolean() ? 0 : below(place + 1);
    }

    private int constant(int opcode) {
        if (Operation.of(opcode).isShift()) {
            return 1 + below(clockBits);
        }
        return below(2 << below(below(16) == 0 ? Character.SIZE : ByteSound.BITS));
    }

    private int below(int bound) {
        return Draws.below(random, bound);
    }
}
