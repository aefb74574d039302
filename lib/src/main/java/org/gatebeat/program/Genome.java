package org.gatebeat.program;

import static org.gatebeat.program.Instruction.A_POINTER;
import static org.gatebeat.program.Instruction.B_POINTER;
import static org.gatebeat.program.Instruction.NOT_A;
import static org.gatebeat.program.Instruction.NOT_B;
import static org.gatebeat.program.Instruction.NOT_RESULT;
import static org.gatebeat.program.Instruction.POINTERS;

import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.job.Limits;

/**
 * A program for a sound while it is searched. Value 0 is the count of samples, step {@code n} gives value {@code n +
 * 1}, and the last value is the output. An operand is a value's number, or the inverse ({@code ~}) of a constant.
 */
final class Genome {
    static final int MOST_STEPS = Limits.EVOLVED_SOUND_INSTRUCTIONS;

    /** The {@link #size} of a step, beside a unit for each binary digit of a constant. */
    static final int STEP_SIZE = 32;

    private static final int INVERSION_SIZE = 8;

    /** With no pointer flags. */
    final int[] opcodes = new int[MOST_STEPS];

    /** Two for each step. */
    final int[] operands = new int[2 * MOST_STEPS];

    int steps;

    private final int[] renumbered = new int[1 + MOST_STEPS];

    void copy(Genome other) {
        steps = other.steps;
        System.arraycopy(other.opcodes, 0, opcodes, 0, steps);
        System.arraycopy(other.operands, 0, operands, 0, 2 * steps);
    }

    /** Puts a step at {@code place}, and returns its value. Other steps go on reading what they did. */
    int insert(int place, int opcode, int a, int b) {
        for (int step = steps++; step > place; step--) {
            opcodes[step] = opcodes[step - 1];
            for (int at = 2 * step; at < 2 * step + 2; at++) {
                operands[at] = operands[at - 2] + (operands[at - 2] > place ? 1 : 0);
            }
        }
        opcodes[place] = opcode;
        operands[2 * place] = a;
        operands[2 * place + 1] = b;
        return place + 1;
    }

    /** Makes every reader of {@code value} from {@code firstStep} on read {@code other}. */
    void redirect(int firstStep, int value, int other) {
        for (int at = 2 * firstStep; at < 2 * steps; at++) {
            operands[at] = operands[at] == value ? other : operands[at];
        }
    }

    void dropDead() {
        long live = 1L << steps;
        for (int at = 2 * steps - 1; at >= 0; at--) {
            live |= operands[at] < 0 ? 0 : (live >> (at / 2 + 1) & 1) << operands[at];
        }
        if (Long.bitCount(live >> 1) == steps) {
            return;
        }
        int kept = 0;
        for (int step = 0; step < steps; step++) {
            if ((live >> (step + 1) & 1) != 0) {
                opcodes[kept] = opcodes[step];
                for (int side = 0; side < 2; side++) {
                    int operand = operands[2 * step + side];
                    operands[2 * kept + side] = operand < 0 ? operand : renumbered[operand];
                }
                renumbered[step + 1] = ++kept;
            }
        }
        steps = kept;
    }

    /** Mostly its steps, then its inversions and the lengths of its constants, so the smallest prints shortly. */
    int size() {
        int size = STEP_SIZE * steps;
        for (int step = 0; step < steps; step++) {
            size += INVERSION_SIZE * Integer.bitCount(opcodes[step] & (NOT_A | NOT_B | NOT_RESULT))
                    + digits(operands[2 * step])
                    + digits(operands[2 * step + 1]);
        }
        return size;
    }

    Flow toFlow() {
        List<Instruction> instructions = IntStream.range(0, steps)
                .mapToObj(step -> {
                    int a = operands[2 * step];
                    int b = operands[2 * step + 1];
                    int opcode = opcodes[step] | (a < 0 ? 0 : A_POINTER) | (b < 0 ? 0 : B_POINTER);
                    return new Instruction(opcode, Math.max(a, ~a), Math.max(b, ~b), step + 1);
                })
                .toList();
        return new Flow(1, instructions, List.of(steps));
    }

    /** Takes on a program that {@link #toFlow} gave. */
    void load(Flow flow) {
        steps = 0;
        for (Instruction step : flow.steps()) {
            insert(
                    steps,
                    step.opcode() & ~POINTERS,
                    step.readsA() ? step.a() : ~step.a(),
                    step.readsB() ? step.b() : ~step.b());
        }
    }

    private static int digits(int operand) {
        return operand < 0 ? Integer.SIZE - Integer.numberOfLeadingZeros(~operand) : 0;
    }
}
