package org.gatebeat.job;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Deals a range of numbers in random order, all of them before any comes again. */
public final class Deck {
    private final int[] cards;
    private final SplittableRandom random;
    private int left;

    /** Of {@code count} numbers from {@code first} on. */
    public Deck(int first, int count, SplittableRandom random) {
        this.cards = IntStream.range(first, first + count).toArray();
        this.random = random;
    }

    public int deal() {
        left = left == 0 ? cards.length : left;
        int place = random.nextInt(left--);
        int card = cards[place];
        cards[place] = cards[left];
        cards[left] = card;
        return card;
    }
}
