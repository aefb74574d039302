package org.gatebeat.program;

import static jdk.incubator.vector.IntVector.fromArray;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.job.VectorWidthKernel;

/** Runs an instruction on a block of samples at once, a lane each, and compares a block with its target. */
final class WordKernel {
    static final int BLOCK = 64;

    private static final VectorSpecies<Integer> INTS = VectorWidthKernel.SHAPE.withLanes(int.class);

    private WordKernel() {}

    /**
     * The operands are the blocks at {@code a} and {@code b}, XORed with their bits, and the result with {@code not}.
     */
    static void run(int[] words, int code, int a, int aBits, int b, int bBits, int not, int target) {
        // Every operation is worked out and one is kept. A random branch would cost more than the rest do.
        int byXor = code == 2 || code == 3 ? -1 : 0;
        int byAnd = code == 1 || code == 2 ? -1 : 0;
        int byLeft = code == 4 ? -1 : 0;
        int byRight = code == 5 ? -1 : 0;
        int bySum = code == 6 ? -1 : 0;
        int byProduct = code == 7 ? -1 : 0;
        for (int lane = 0; lane < BLOCK; lane += INTS.length()) {
            IntVector x = fromArray(INTS, words, a + lane).lanewise(XOR, aBits);
            IntVector y = fromArray(INTS, words, b + lane).lanewise(XOR, bBits);
            x.lanewise(XOR, y)
                    .and(byXor)
                    .or(x.and(y).and(byAnd))
                    .or(x.lanewise(LSHL, y).and(byLeft))
                    .or(x.lanewise(LSHR, y).and(byRight))
                    .or(x.add(y).and(bySum))
                    .or(x.mul(y).and(byProduct))
                    .lanewise(XOR, not)
                    .intoArray(words, target + lane);
        }
    }

    /** The wrong bits of the low bytes: those that should be ones at one weight, and the rest at another. */
    static int wrongBits(int[] words, int results, int[] samples, int first, int oneWeight, int zeroWeight) {
        IntVector sum = IntVector.zero(INTS);
        for (int lane = 0; lane < BLOCK; lane += INTS.length()) {
            IntVector wanted = fromArray(INTS, samples, first + lane);
            IntVector wrong =
                    fromArray(INTS, words, results + lane).and(ByteSound.MAX).lanewise(XOR, wanted);
            sum = sum.add(wrong.lanewise(BIT_COUNT).mul(zeroWeight))
                    .add(wrong.and(wanted).lanewise(BIT_COUNT).mul(oneWeight - zeroWeight));
        }
        return sum.reduceLanes(ADD);
    }

    static int squaredError(int[] words, int results, int[] samples, int first) {
        IntVector sum = IntVector.zero(INTS);
        for (int lane = 0; lane < BLOCK; lane += INTS.length()) {
            IntVector error = fromArray(INTS, words, results + lane)
                    .and(ByteSound.MAX)
                    .sub(fromArray(INTS, samples, first + lane));
            sum = sum.add(error.mul(error));
        }
        return sum.reduceLanes(ADD);
    }
}
