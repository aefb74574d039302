package org.gatebeat.gradient;

import java.util.SplittableRandom;
import org.gatebeat.job.Deck;
import org.gatebeat.job.Job;

/** The examples of a training step. They follow from the seed and the step's number, so training can resume. */
final class Batch {
    private final Job job;
    private final int count;
    private final int[] examples;
    private final long[] chances;
    private Deck deck;
    private long epoch = -1;
    private int dealt;

    Batch(int size, int count, Job job) {
        this.job = job;
        this.count = count;
        examples = new int[size];
        chances = new long[size];
        deck = new Deck(0, 0, job.random(0));
    }

    /** Moves to a step at or after the last. Each epoch goes through all examples in an order of its own. */
    void moveTo(long step) {
        SplittableRandom random = job.random(~step);
        for (int row = 0; row < examples.length; row++) {
            long position = step * examples.length + row;
            if (position / count != epoch) {
                epoch = position / count;
                deck = new Deck(0, count, job.random(epoch));
                dealt = 0;
            }
            for (; dealt <= position - epoch * count; dealt++) {
                examples[row] = deck.deal();
            }
            chances[row] = random.nextLong();
        }
    }

    int size() {
        return examples.length;
    }

    int example(int row) {
        return examples[row];
    }

    long chance(int row) {
        return chances[row];
    }
}
