package org.gatebeat.synth;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** A function of a few bits, as its value on each row. Variable 0 changes fastest. */
final class TruthTable {
    /** The variables of a table that just fills a word. */
    static final int WORD_VARIABLES = 6;

    private static final long[] LOW_ROWS = {
        0x5555555555555555L,
        0x3333333333333333L,
        0x0F0F0F0F0F0F0F0FL,
        0x00FF00FF00FF00FFL,
        0x0000FFFF0000FFFFL,
        0x00000000FFFFFFFFL
    };

    /**
     * Fingerprints of a table's two cofactors and of their XOR. Bit 0 of each is the value on the first row. The rest is
     * a hash that a function shares with its inverse, and is zero for a constant.
     */
    record Halves(long low, long high, long difference) {}

    private final int variables;

    /** A table shorter than a word repeats to fill it. */
    private final long[] words;

    private TruthTable(int variables, long[] words) {
        this.variables = variables;
        this.words = words;
    }

    static TruthTable of(int variables, IntPredicate row) {
        long[] words = new long[wordsFor(variables)];
        for (int index = 0; index < words.length * Long.SIZE; index++) {
            words[index / Long.SIZE] |= row.test(index & ((1 << variables) - 1)) ? 1L << index : 0;
        }
        return new TruthTable(variables, words);
    }

    /** The rows of a word where one of its variables is low. */
    static long lowRows(int variable) {
        return LOW_ROWS[variable];
    }

    int variables() {
        return variables;
    }

    /** The function of the other variables when this one is fixed. Those above it move down a place. */
    TruthTable cofactor(int variable, boolean value) {
        long[] half = new long[wordsFor(variables - 1)];
        for (int word = 0; word < half.length; word++) {
            half[word] = cofactorWord(variable, value, word);
        }
        return new TruthTable(variables - 1, half);
    }

    Halves halves(int variable) {
        long lowFlip = -(cofactorWord(variable, false, 0) & 1);
        long highFlip = -(cofactorWord(variable, true, 0) & 1);
        long low = 0;
        long high = 0;
        long difference = 0;
        for (int word = 0, count = wordsFor(variables - 1); word < count; word++) {
            long lowWord = cofactorWord(variable, false, word) ^ lowFlip;
            long highWord = cofactorWord(variable, true, word) ^ highFlip;
            low = mix(low, lowWord);
            high = mix(high, highWord);
            difference = mix(difference, lowWord ^ highWord);
        }
        return new Halves(
                mix(low, 0) << 1 | (lowFlip & 1),
                mix(high, 0) << 1 | (highFlip & 1),
                mix(difference, 0) << 1 | ((lowFlip ^ highFlip) & 1));
    }

    private long cofactorWord(int variable, boolean value, int word) {
        if (variable < WORD_VARIABLES) {
            long rows = value ? ~LOW_ROWS[variable] : LOW_ROWS[variable];
            return Long.compress(words[2 * word], rows)
                    | Long.compress(words[Math.min(2 * word + 1, words.length - 1)], rows) << Integer.SIZE;
        }
        int span = 1 << (variable - WORD_VARIABLES);
        return words[2 * word - (word & (span - 1)) + (value ? span : 0)];
    }

    TruthTable xor(TruthTable other) {
        long[] result = new long[words.length];
        for (int word = 0; word < result.length; word++) {
            result[word] = words[word] ^ other.words[word];
        }
        return new TruthTable(variables, result);
    }

    boolean startsHigh() {
        return (words[0] & 1) != 0;
    }

    /** This function or its inverse, whichever is low on the first row. */
    TruthTable normal() {
        if (!startsHigh()) {
            return this;
        }
        long[] inverse = new long[words.length];
        for (int word = 0; word < inverse.length; word++) {
            inverse[word] = ~words[word];
        }
        return new TruthTable(variables, inverse);
    }

    boolean isConstant() {
        long all = startsHigh() ? -1 : 0;
        for (long word : words) {
            if (word != all) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof TruthTable that && variables == that.variables && Arrays.equals(words, that.words);
    }

    /** Not the JDK's hash, which cancels on the repeating words that tables are full of. */
    @Override
    public int hashCode() {
        long hash = 0;
        for (long word : words) {
            hash = mix(hash, word);
        }
        return (int) (hash >>> Integer.SIZE);
    }

    private static long mix(long hash, long word) {
        return (Long.rotateLeft(hash, 29) + word) * 0x9E3779B97F4A7C15L;
    }

    private static int wordsFor(int variables) {
        return 1 << Math.max(0, variables - WORD_VARIABLES);
    }
}
