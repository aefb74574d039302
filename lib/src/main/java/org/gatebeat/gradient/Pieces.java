package org.gatebeat.gradient;

import java.util.List;
import java.util.SplittableRandom;

/** What an LSTM learns from, or is judged on. Several threads call it at once. */
public interface Pieces {
    int count();

    /** A piece, asked for anew at each visit. {@code chance} may choose among variations of it, and nothing else may. */
    Piece get(int index, SplittableRandom chance);

    /** Pieces with no variations. */
    static Pieces of(List<Piece> pieces) {
        List<Piece> fixed = List.copyOf(pieces);
        return new Pieces() {
            @Override
            public int count() {
                return fixed.size();
            }

            @Override
            public Piece get(int index, SplittableRandom chance) {
                return fixed.get(index);
            }
        };
    }
}
