package org.gatebeat.gradient;

import java.util.Arrays;
import java.util.List;

/** One thread's part of a training step: some of the towers, on one tile of the batch. */
final class Cell {
    private final Wiring wiring;
    private final NetworkShape shape;
    private final LogicKernel kernel;
    private final Examples examples;
    private final int firstTower;
    private final int endTower;
    private final int rows;

    /** The tile's input bits, 32 to an int: all rows' first ints, then all their second ones. */
    private final int[] rowBits;

    private final long[] words;
    private final float[] sums;
    private final int[] chosen;
    private int used;

    Cell(Wiring wiring, LogicKernel kernel, Examples examples, int firstTower, int endTower) {
        this.wiring = wiring;
        this.shape = wiring.shape;
        this.kernel = kernel;
        this.examples = examples;
        this.firstTower = firstTower;
        this.endTower = endTower;
        rows = kernel.values.length / wiring.slots();
        words = new long[Math.ceilDiv(shape.inputs(), Long.SIZE)];
        rowBits = new int[2 * words.length * rows];
        sums = new float[shape.groups()];
        chosen = new int[rows];
    }

    /** Sums these towers' outputs on as many rows of {@code batch}, from {@code first}, as the tile holds. */
    void forward(Batch batch, int first) {
        used = Math.clamp(batch.size() - (long) first, 0, rows);
        for (int row = 0; row < used; row++) {
            chosen[row] = batch.example(first + row);
            examples.read(chosen[row], batch.chance(first + row), words);
            for (int word = 0; word < words.length; word++) {
                rowBits[2 * word * rows + row] = (int) words[word];
                rowBits[(2 * word + 1) * rows + row] = (int) (words[word] >>> Integer.SIZE);
            }
        }
        for (int input = 0; input < shape.inputs(); input += Integer.SIZE) {
            kernel.spread(rowBits, input / Integer.SIZE * rows, input, Math.min(Integer.SIZE, shape.inputs() - input));
        }
        Arrays.fill(kernel.values, wiring.firstGroup() * rows, kernel.values.length, 0);
        for (int tower = firstTower; tower < endTower; tower++) {
            runHidden(tower);
            kernel.forward(wiring.start(tower, shape.layers() - 1), wiring.start(tower, shape.layers()), true);
        }
    }

    /** Adds these towers' gradient. {@code tile} is every cell that has just run forward on the same rows. */
    void backward(List<Cell> tile) {
        findSlopes(tile);
        // A tower's activations are made again rather than kept, which costs less than fetching them from memory.
        for (int tower = endTower - 1; tower >= firstTower; tower--) {
            if (tower < endTower - 1) {
                runHidden(tower);
            }
            Arrays.fill(kernel.slopes, shape.inputs() * rows, wiring.firstGroup() * rows, 0);
            for (int layer = shape.layers() - 1; layer >= 0; layer--) {
                if (wiring.learned) {
                    kernel.backwardBlended(wiring.start(tower, layer), wiring.start(tower, layer + 1), layer > 0);
                } else {
                    kernel.backward(wiring.start(tower, layer), wiring.start(tower, layer + 1), layer > 0);
                }
            }
        }
    }

    private void runHidden(int tower) {
        kernel.forward(wiring.start(tower, 0), wiring.start(tower, shape.layers() - 1), false);
    }

    private void findSlopes(List<Cell> tile) {
        float[] slopes = kernel.slopes;
        int first = wiring.firstGroup() * rows;
        Arrays.fill(slopes, first, slopes.length, 0);
        for (Cell cell : tile) {
            float[] values = cell.kernel.values;
            for (int at = first; at < slopes.length; at++) {
                slopes[at] += values[at];
            }
        }
        for (int row = 0; row < rows; row++) {
            for (int group = 0; group < sums.length; group++) {
                sums[group] = row < used ? slopes[first + group * rows + row] : 0;
            }
            if (row < used) {
                examples.toSlopes(chosen[row], sums);
            }
            for (int group = 0; group < sums.length; group++) {
                slopes[first + group * rows + row] = sums[group];
            }
        }
    }
}
