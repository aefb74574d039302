package org.gatebeat.circuit.simplify;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Keeps the cheapest of the formulas offered for a released node, and of equals one at random. */
final class Choice {
    private static final int ENOUGH_OFFERS = 24;

    private final Graph graph;
    private final int root;
    private final SplittableRandom random;
    private int ceiling;
    private int ties;
    private int offers;
    private @Nullable Formula best;

    /** Takes no formula that costs more gates than {@code ceiling}. */
    Choice(Graph graph, int root, int ceiling, SplittableRandom random) {
        this.graph = graph;
        this.root = root;
        this.ceiling = ceiling;
        this.random = random;
    }

    void offer(Formula formula) {
        offers++;
        int price = graph.price(formula, root);
        if (price == Graph.NONE || price > ceiling) {
            return;
        }
        ties = price < ceiling ? 1 : ties + 1;
        ceiling = price;
        if (random.nextInt(ties) == 0) {
            best = formula;
        }
    }

    /** Whether a formula of this many new gates is still worth looking for. */
    boolean wants(int gates) {
        return gates <= ceiling && offers < ENOUGH_OFFERS;
    }

    @Nullable
    Formula best() {
        return best;
    }
}
