package org.gatebeat.program;

import static org.gatebeat.program.WordKernel.BLOCK;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.audio.ByteSound;

/** A few hundred samples of a sound, on which mutants are scored a block at a time until they fall behind. */
final class Trial {
    /** What counts as error. */
    enum Measure {
        /** Wrong bits, which show part of a formula to be right however it sounds. */
        BITS,
        /** Wrong bits, weighted so that a constant is no better than noise. */
        BALANCED_BITS,
        /** What is heard, for sounds that no short formula gives. */
        SQUARES
    }

    /** What {@link #score} gives a mutant that it rejects. */
    static final long REJECTED = Long.MAX_VALUE;

    private static final int WEIGHT = 16;

    /** How far a mutant may be behind after one block, as a share of what it is allowed. Later blocks allow less. */
    private static final double DOUBT = 0.12;

    private static final double SQUARES_DOUBT = 0.04;

    /** The block of value 0. The one before it holds zeros, for constants to be XORed onto. */
    private static final int FIRST_VALUE = BLOCK;

    private final ByteSound target;
    private final Measure measure;
    private final int[] times;
    private final int[] samples;
    private final int[] words = new int[FIRST_VALUE + (1 + Genome.MOST_STEPS) * BLOCK];
    private final int zeroWeight;
    private final double[] doubts;

    /** The error up to the end of each block. */
    private long[] parentErrors;

    private long[] errors;
    private int added;
    private long work;

    Trial(ByteSound target, Measure measure, int blocks, SplittableRandom random) {
        this.target = target;
        this.measure = measure;
        times = random.ints((long) blocks * BLOCK, 0, target.length()).toArray();
        samples = IntStream.of(times).map(target::at).toArray();
        int ones = IntStream.of(samples).map(Integer::bitCount).sum() * WEIGHT / (ByteSound.BITS * samples.length);
        zeroWeight = measure == Measure.BALANCED_BITS ? Math.clamp(ones, 1, WEIGHT - 1) : WEIGHT / 2;
        doubts = IntStream.rangeClosed(1, blocks)
                .mapToDouble(done ->
                        1 + (measure == Measure.SQUARES ? SQUARES_DOUBT : DOUBT) * Math.sqrt(1.0 / done - 1.0 / blocks))
                .toArray();
        parentErrors = new long[blocks];
        errors = new long[blocks];
    }

    /** An error too small to matter, which keeps ratios of errors finite. */
    double grain() {
        return WEIGHT * (measure == Measure.SQUARES ? 1.0 : 2.0) * errors.length;
    }

    /** The blocks that it has run an instruction on or compared, which its time goes with. */
    long work() {
        return work;
    }

    /** Puts in a sample that a program got wrong, in place of one of the first block. */
    void include(int time) {
        int place = added++ % BLOCK;
        times[place] = time;
        samples[place] = target.at(time);
    }

    /**
     * The genome's error, or {@link #REJECTED} as soon as that looks like more than {@code ratio} times its parent's.
     */
    long score(Genome genome, double ratio) {
        long error = 0;
        for (int block = 0; block < errors.length; block++) {
            error += blockError(genome, block * BLOCK);
            if (error + grain() > (parentErrors[block] + grain()) * ratio * doubts[block]) {
                return REJECTED;
            }
            errors[block] = error;
        }
        return error;
    }

    /** Makes the genome that was last scored the parent. */
    void adopt() {
        long[] spare = parentErrors;
        parentErrors = errors;
        errors = spare;
    }

    private int blockError(Genome genome, int first) {
        work += genome.steps + 2;
        System.arraycopy(times, first, words, FIRST_VALUE, BLOCK);
        for (int step = 0; step < genome.steps; step++) {
            int opcode = genome.opcodes[step];
            int a = genome.operands[2 * step];
            int b = genome.operands[2 * step + 1];
            WordKernel.run(
                    words,
                    opcode & Instruction.OPERATION,
                    block(a),
                    Math.max(0, ~a) ^ Instruction.mask(opcode, Instruction.NOT_A),
                    block(b),
                    Math.max(0, ~b) ^ Instruction.mask(opcode, Instruction.NOT_B),
                    Instruction.mask(opcode, Instruction.NOT_RESULT),
                    block(step + 1));
        }
        return measure == Measure.SQUARES
                ? WordKernel.squaredError(words, block(genome.steps), samples, first)
                : WordKernel.wrongBits(words, block(genome.steps), samples, first, WEIGHT - zeroWeight, zeroWeight);
    }

    private static int block(int operand) {
        return FIRST_VALUE + Math.max(-1, operand) * BLOCK;
    }
}
