package org.gatebeat.gradient;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Some steps of several pieces side by side, a lane each. Row {@code step * lanes + lane} is one step of one piece. */
final class Window {
    final int lanes;
    final int steps;

    /** For each row and field, the token's place among all embeddings, or {@link Piece#ABSENT}. */
    final int[][] inputs;

    /** By head and row. */
    final int[][] targets;

    final @Nullable BitSet[][] masks;

    /** The rows at which a piece starts, from the zero state. */
    final boolean[] starts;

    private final int[] firstTokens;

    Window(LstmShape shape, int lanes, int steps) {
        this.lanes = lanes;
        this.steps = steps;
        inputs = new int[rows()][shape.fields().size()];
        targets = new int[shape.heads().size()][rows()];
        masks = new BitSet[shape.heads().size()][rows()];
        starts = new boolean[rows()];
        firstTokens = new int[shape.fields().size()];
        for (int field = 1; field < firstTokens.length; field++) {
            firstTokens[field] = firstTokens[field - 1] + shape.fields().get(field - 1);
        }
    }

    int rows() {
        return lanes * steps;
    }

    /** Puts in the step of {@code piece} at {@code position}. Past its end, the row has no inputs and no targets. */
    void set(int row, Piece piece, int position) {
        starts[row] = position == 0;
        if (position >= piece.length()) {
            Arrays.fill(inputs[row], Piece.ABSENT);
            Arrays.stream(targets).forEach(head -> head[row] = Piece.ABSENT);
            return;
        }
        for (int field = 0; field < firstTokens.length; field++) {
            setInput(row, field, piece.input(position, field));
        }
        for (int head = 0; head < targets.length; head++) {
            targets[head][row] = piece.target(position, head);
            masks[head][row] = piece.mask(position, head);
        }
    }

    void setInput(int row, int field, int token) {
        inputs[row][field] = token == Piece.ABSENT ? token : firstTokens[field] + token;
    }

    /** The rows of a step, of a matrix that has them for the whole window. */
    Matrix at(int step, Matrix all) {
        return between(step, step + 1, all);
    }

    /** The same for the steps from {@code from} to {@code to - 1}. */
    Matrix between(int from, int to, Matrix all) {
        return all.rows(from * lanes, (to - from) * lanes);
    }

    /** Adds to each row of {@code sums}, which start at {@code step}, the rows of {@code byToken} that its inputs name. */
    void gather(int step, Matrix byToken, Matrix sums) {
        for (int row = 0; row < sums.rows(); row++) {
            for (int token : inputs[step * lanes + row]) {
                if (token != Piece.ABSENT) {
                    RowKernel.add(byToken, token, sums, row);
                }
            }
        }
    }

    /** Adds each row of {@code slopes}, which start at {@code step}, to the rows of {@code byToken} that its inputs name. */
    void scatter(int step, Matrix slopes, Matrix byToken) {
        for (int row = 0; row < slopes.rows(); row++) {
            for (int token : inputs[step * lanes + row]) {
                if (token != Piece.ABSENT) {
                    RowKernel.add(slopes, row, byToken, token);
                }
            }
        }
    }
}
