package org.gatebeat.circuit;

/**
 * Runs code on slices: runs of {@link #words} longs that hold one wire's bit for each row of a tile. Each method takes the
 * steps from {@code from} to {@code to}.
 */
interface Slicing {
    /** A gate's code: the offsets of its two operands and of its result. */
    int GATE_CODE = 3;

    /** An adder's code: three operands, all ones if the third is inverted, and then its carry and its sum. */
    int ADDER_CODE = 6;

    /** For many rows. */
    Slicing VECTORS = new SliceKernel();

    /** For up to 64 rows. It takes a sixteenth of the memory, and fewer transposes. */
    Slicing ONE_WORD = new OneWord();

    int words();

    /** Each flip is all ones to invert its operand. */
    void and(long[] memory, int[] code, int from, int to, long flipA, long flipB);

    void xor(long[] memory, int[] code, int from, int to);

    void add(long[] memory, int[] code, int from, int to);

    /** Slices of a single long. */
    final class OneWord implements Slicing {
        @Override
        public int words() {
            return 1;
        }

        @Override
        public void and(long[] memory, int[] code, int from, int to, long flipA, long flipB) {
            for (int step = from; step < to; step += GATE_CODE) {
                memory[code[step + 2]] = (memory[code[step]] ^ flipA) & (memory[code[step + 1]] ^ flipB);
            }
        }

        @Override
        public void xor(long[] memory, int[] code, int from, int to) {
            for (int step = from; step < to; step += GATE_CODE) {
                memory[code[step + 2]] = memory[code[step]] ^ memory[code[step + 1]];
            }
        }

        @Override
        public void add(long[] memory, int[] code, int from, int to) {
            for (int step = from; step < to; step += ADDER_CODE) {
                long a = memory[code[step]];
                long b = memory[code[step + 1]];
                long c = memory[code[step + 2]] ^ code[step + 3];
                memory[code[step + 4]] = (a & b) | ((a ^ b) & c);
                memory[code[step + 5]] = a ^ b ^ c;
            }
        }
    }
}
