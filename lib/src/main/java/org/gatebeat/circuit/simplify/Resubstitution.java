package org.gatebeat.circuit.simplify;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.gatebeat.circuit.Literal;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a way to make a node from other nodes with up to three new gates.
 *
 * <p>The search sees a sample of two words a divisor: rows where the root is high, and rows where it is low. What it
 * finds is checked on the whole tables, and a row that refutes it joins the sample.
 */
final class Resubstitution {
    private static final int MAX_NEW_GATES = 3;
    private static final int SAMPLED_WORDS = 6;
    private static final int MAX_REFUTATIONS = 8;
    private static final int MAX_FACTORS = 96;
    private static final int NEAR_DIVISORS = 10;
    private static final int BRANCHES = 2;
    private static final int HASH_BITS = 13;

    /** Wanted values, and the rows where they are wanted, on the two sample words. */
    private record Goal(long value0, long value1, long care0, long care1) {
        Goal notIf(boolean invert) {
            return invert ? new Goal(~value0, ~value1, care0, care1) : this;
        }
    }

    private final Scope scope;
    private final SplittableRandom random;

    /** For each sample word, each divisor's values. */
    private final long[][] samples;

    /** For each sample word, how many rows it has taken. */
    private final int[] sampled = new int[2];

    /** For each depth and polarity, the divisor literals that are high wherever the goal is. */
    private final IntList[] factors = new IntList[2 * (MAX_NEW_GATES + 1)];

    /** Where the factors being paired are high though the goal is low, for each sample word. */
    private final long[][] excess = new long[2][MAX_FACTORS];

    /** Each divisor's hash, and the last divisor literal that had a hash with these top bits. */
    private final long[] hashes;

    private final short[] lastHashed = new short[1 << HASH_BITS];

    private int count;

    Resubstitution(Scope scope, SplittableRandom random) {
        this.scope = scope;
        this.random = random;
        int capacity = Math.min(scope.graph.capacity(), Scope.MAX_DIVISORS);
        samples = new long[2][capacity];
        hashes = new long[capacity];
        Arrays.setAll(factors, _ -> new IntList());
    }

    Scope scope() {
        return scope;
    }

    /** A proven replacement for the released {@code root} that costs at most {@code ceiling} gates, if one is found. */
    @Nullable
    Formula find(int root, int ceiling) {
        scope.focus(root);
        count = scope.divisors.size();
        sample(root, 0);
        sample(root, 1);
        for (int refuted = 0; refuted < MAX_REFUTATIONS; refuted++) {
            Choice choice = new Choice(scope.graph, root, ceiling, random);
            Goal goal = new Goal(-1, 0, mask(0), mask(1));
            if (goal.care0 == 0 || goal.care1 == 0) {
                return new Formula.Leaf(Literal.notIf(Literal.FALSE, goal.care0 != 0));
            }
            search(goal, 0, choice, formula -> formula);
            Formula best = choice.best();
            int row = best == null ? -1 : scope.counterexample(best, root);
            if (row < 0) {
                return best;
            }
            int word = row / Long.SIZE;
            take((TableKernel.word(scope.memory, scope.tables[root], word) >>> row & 1) == 1 ? 0 : 1, word, 1L << row);
        }
        return null;
    }

    private void sample(int root, int side) {
        sampled[side] = 0;
        for (int word = 0, taken = 0;
                word < scope.words && taken < SAMPLED_WORDS && sampled[side] < Long.SIZE;
                word++) {
            long rows =
                    TableKernel.word(scope.memory, scope.tables[root] + side, word) & scope.memory[scope.care + word];
            if (rows != 0) {
                take(side, word, rows);
                taken++;
            }
        }
    }

    /** Shifts the given rows of one table word into a sample word. */
    private void take(int side, int word, long rows) {
        int shift = Long.bitCount(rows);
        long[] sample = samples[side];
        for (int divisor = 0; divisor < count; divisor++) {
            long values = scope.memory[scope.tables[scope.divisors.get(divisor)] + word];
            sample[divisor] = sample[divisor] << (shift - 1) << 1 | Long.compress(values, rows);
        }
        sampled[side] += shift;
        scope.work += 2L * count;
    }

    private long mask(int side) {
        return sampled[side] >= Long.SIZE ? -1 : (1L << sampled[side]) - 1;
    }

    /** Offers formulas for {@code goal}, which {@code outer} completes with the {@code spent} gates above it. */
    private void search(Goal goal, int spent, Choice choice, UnaryOperator<Formula> outer) {
        classify(goal, spent, choice, outer);
        if (!choice.wants(spent + 1)) {
            return;
        }
        pairByAnd(goal, false, spent, choice, outer);
        pairByAnd(goal, true, spent, choice, outer);
        pairByXor(goal, spent, choice, outer);
        for (int branch = 0;
                branch < BRANCHES - spent && spent + 2 <= MAX_NEW_GATES && choice.wants(spent + 2);
                branch++) {
            peelFactor(goal, spent, choice, outer);
            peelXor(goal, spent, choice, outer);
        }
    }

    /** Offers the divisors that meet the goal, and lists those that could be a factor of it or of its inverse. */
    private void classify(Goal goal, int spent, Choice choice, UnaryOperator<Formula> outer) {
        IntList ofGoal = factors[2 * spent];
        IntList ofInverse = factors[2 * spent + 1];
        ofGoal.clear();
        ofInverse.clear();
        long high0 = goal.value0 & goal.care0;
        long high1 = goal.value1 & goal.care1;
        long low0 = ~goal.value0 & goal.care0;
        long low1 = ~goal.value1 & goal.care1;
        long[] samples0 = samples[0];
        long[] samples1 = samples[1];
        for (int divisor = 0; divisor < count; divisor++) {
            long onHigh0 = samples0[divisor] & high0;
            long onHigh1 = samples1[divisor] & high1;
            long onLow0 = samples0[divisor] & low0;
            long onLow1 = samples1[divisor] & low1;
            boolean allHigh = ((onHigh0 ^ high0) | (onHigh1 ^ high1)) == 0;
            boolean allLow = ((onLow0 ^ low0) | (onLow1 ^ low1)) == 0;
            boolean noHigh = (onHigh0 | onHigh1) == 0;
            boolean noLow = (onLow0 | onLow1) == 0;
            if (allHigh != allLow) {
                (allHigh ? ofGoal : ofInverse).add(Literal.of(divisor));
            }
            if (noHigh != noLow) {
                (noHigh ? ofGoal : ofInverse).add(Literal.not(Literal.of(divisor)));
            }
            if (((allHigh && noLow) || (noHigh && allLow)) && allHigh != allLow && choice.wants(spent)) {
                choice.offer(outer.apply(leaf(Literal.notIf(Literal.of(divisor), allLow))));
            }
        }
        scope.work += 100 + 5L * count;
    }

    private void pairByAnd(Goal goal, boolean inverse, int spent, Choice choice, UnaryOperator<Formula> outer) {
        IntList candidates = factors[2 * spent + (inverse ? 1 : 0)];
        int size = Math.min(candidates.size(), MAX_FACTORS);
        scope.work += size * size / 2;
        if (!canPair(goal.notIf(inverse), candidates, size)) {
            return;
        }
        long[] excess0 = excess[0];
        long[] excess1 = excess[1];
        for (int first = 0; first < size && choice.wants(spent + 1); first++) {
            long left0 = excess0[first];
            long left1 = excess1[first];
            for (int second = first + 1; second < size && (left0 | left1) != 0; second++) {
                if (((excess0[second] & left0) | (excess1[second] & left1)) == 0 && choice.wants(spent + 1)) {
                    choice.offer(outer.apply(new Formula.Gate(
                            false, leaf(candidates.get(first)), leaf(candidates.get(second)), inverse)));
                }
            }
        }
    }

    /** Fills {@link #excess}. No two factors make the goal if all of them together do not. */
    private boolean canPair(Goal goal, IntList candidates, int size) {
        long common0 = -1;
        long common1 = -1;
        for (int index = 0; index < size; index++) {
            excess[0][index] = values(0, candidates.get(index)) & ~goal.value0 & goal.care0;
            excess[1][index] = values(1, candidates.get(index)) & ~goal.value1 & goal.care1;
            common0 &= excess[0][index];
            common1 &= excess[1][index];
        }
        return (common0 | common1) == 0;
    }

    /**
     * Hashes the divisors by their values, each inverted so that it is low on the first row that matters. The table is
     * neither cleared nor probed: it may lose a pair, which a later visit finds, but has no branch to mispredict.
     */
    private void pairByXor(Goal goal, int spent, Choice choice, UnaryOperator<Formula> outer) {
        long pivot0 = Long.lowestOneBit(goal.care0);
        long pivot1 = pivot0 == 0 ? Long.lowestOneBit(goal.care1) : 0;
        boolean inverse = ((goal.value0 & pivot0) | (goal.value1 & pivot1)) != 0;
        Goal wanted = goal.notIf(inverse);
        long[] samples0 = samples[0];
        long[] samples1 = samples[1];
        for (int divisor = 0; divisor < count; divisor++) {
            long flip = -Long.bitCount((samples0[divisor] & pivot0) | (samples1[divisor] & pivot1));
            long own0 = samples0[divisor] ^ flip;
            long own1 = samples1[divisor] ^ flip;
            long sought = hash(own0 ^ wanted.value0, own1 ^ wanted.value1, goal);
            int partner = lastHashed[slot(sought)];
            int own = Literal.of(divisor) - (int) flip;
            if (hashes[Literal.wire(partner)] == sought && Literal.wire(partner) < divisor && choice.wants(spent + 1)) {
                choice.offer(outer.apply(new Formula.Gate(true, leaf(own), leaf(partner), inverse)));
            }
            hashes[divisor] = hash(own0, own1, goal);
            lastHashed[slot(hashes[divisor])] = (short) own;
        }
        scope.work += 12L * count;
    }

    private static long hash(long word0, long word1, Goal goal) {
        long mixed = (word0 & goal.care0) + Long.rotateLeft((word1 & goal.care1) * 0xC2B2AE3D27D4EB4FL, Integer.SIZE);
        return mixed * 0x9E3779B97F4A7C15L;
    }

    private static int slot(long hash) {
        return (int) (hash >>> (Long.SIZE - HASH_BITS));
    }

    /** Tries goal = factor AND rest, where the rest matters only on the rows that the factor lets through. */
    private void peelFactor(Goal goal, int spent, Choice choice, UnaryOperator<Formula> outer) {
        int ofGoal = factors[2 * spent].size();
        int all = ofGoal + factors[2 * spent + 1].size();
        if (all > 0) {
            boolean inverse = random.nextInt(all) >= ofGoal;
            IntList candidates = factors[2 * spent + (inverse ? 1 : 0)];
            int factor = candidates.removeAt(pick(candidates.size(), 2));
            Goal rest =
                    new Goal(goal.value0, goal.value1, goal.care0 & values(0, factor), goal.care1 & values(1, factor));
            search(
                    rest.notIf(inverse),
                    spent + 1,
                    choice,
                    inner -> outer.apply(new Formula.Gate(false, leaf(factor), inner, inverse)));
        }
    }

    private void peelXor(Goal goal, int spent, Choice choice, UnaryOperator<Formula> outer) {
        int term = Literal.of(pick(count, NEAR_DIVISORS));
        Goal rest = new Goal(goal.value0 ^ values(0, term), goal.value1 ^ values(1, term), goal.care0, goal.care1);
        search(rest, spent + 1, choice, inner -> outer.apply(new Formula.Gate(true, leaf(term), inner, false)));
    }

    /** An index below {@code size}: half the time one of the first few, which lie nearest the root. */
    private int pick(int size, int few) {
        return random.nextInt(random.nextBoolean() ? Math.min(size, few) : size);
    }

    /** A sample word of a divisor literal, which numbers divisors by their place in the scope's list. */
    private long values(int side, int literal) {
        return samples[side][Literal.wire(literal)] ^ Literal.flip(literal);
    }

    private Formula leaf(int literal) {
        return new Formula.Leaf(
                Literal.notIf(Literal.of(scope.divisors.get(Literal.wire(literal))), Literal.isInverted(literal)));
    }
}
