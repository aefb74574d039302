package org.gatebeat.gradient;

import static org.gatebeat.gradient.LogicKernel.ROWS;
import static org.gatebeat.gradient.LogicKernel.slopesAt;
import static org.gatebeat.gradient.LogicKernel.valuesAt;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's part of a training step: some of the towers, on a band of the batch's rows, a tile at a time. */
final class Cell {
    private static final int DRAW_BITS = 24;

    private final Wiring wiring;
    private final NetworkShape shape;
    private final LogicKernel kernel;
    private final int given;
    private final float[][] frontBits;
    private final float[][] frontSlopes;
    private final int firstTower;
    private final int endTower;
    private final int rows;

    /** The band's input bits, 32 to an int: all rows' first ints, then all their second ones. */
    private final int[] rowBits;

    /** By group and row: what these towers add up to, and the loss's slope for the sum over all towers. */
    private final float[][] sums;

    private final float[][] sumSlopes;

    /** For each row, the size of its slopes. */
    private final float[] sizes;

    /** For each row of the band, its row of the batch. Thinning moves them. */
    private final int[] places;

    private final long[] oneRowsBits;
    private final float[] oneRowsSums;
    private int used;

    /** Takes one of {@code parts} equal shares of the towers, on bands of up to {@code rows} rows. */
    Cell(Wiring wiring, LogicKernel kernel, @Nullable SoftFront front, int part, int parts, int rows) {
        this.wiring = wiring;
        this.shape = wiring.shape;
        this.kernel = kernel;
        this.rows = rows;
        firstTower = shape.towers() * part / parts;
        endTower = shape.towers() * (part + 1) / parts;
        given = shape.givenInputs();
        frontBits = front == null ? new float[0][] : front.bits;
        frontSlopes = front == null ? new float[0][] : front.bitSlopes[part];
        places = new int[rows];
        oneRowsBits = new long[Math.ceilDiv(given, Long.SIZE)];
        rowBits = new int[2 * oneRowsBits.length * rows];
        sums = new float[shape.groups()][rows];
        sumSlopes = new float[shape.groups()][rows];
        oneRowsSums = new float[shape.groups()];
        sizes = new float[rows];
    }

    /** Sums these towers' outputs on as many rows of the batch, from {@code first}, as the band holds. */
    void forward(Examples examples, Batch batch, int first) {
        used = Math.clamp(batch.size() - (long) first, 0, rows);
        for (int row = 0; row < used; row++) {
            places[row] = first + row;
            examples.read(batch.example(first + row), batch.chance(first + row), oneRowsBits);
            for (int word = 0; word < oneRowsBits.length; word++) {
                rowBits[2 * word * rows + row] = (int) oneRowsBits[word];
                rowBits[(2 * word + 1) * rows + row] = (int) (oneRowsBits[word] >>> Integer.SIZE);
            }
        }
        for (int row = 0; row < used; row += ROWS) {
            forwardTile(row, Math.min(ROWS, used - row));
        }
    }

    /**
     * Adds these towers' gradient.
     *
     * @param band every cell that has just run forward on the same rows
     * @param thin whether to go back through only a sample of the rows that have little left to teach
     */
    void backward(Examples examples, Batch batch, List<Cell> band, boolean thin) {
        findSlopes(examples, batch, band);
        int kept = thin ? thin(batch) : used;
        boolean stillLoaded = !thin && used <= ROWS;
        for (int row = 0; row < kept; row += ROWS) {
            backwardTile(row, Math.min(ROWS, kept - row), stillLoaded);
        }
    }

    /** Hands each row's sums to the examples, and keeps the slopes that they give. */
    void findSlopes(Examples examples, Batch batch, List<Cell> band) {
        for (int group = 0; group < sums.length; group++) {
            float[] total = sumSlopes[group];
            Arrays.fill(total, 0);
            for (Cell cell : band) {
                float[] part = cell.sums[group];
                for (int row = 0; row < used; row++) {
                    total[row] += part[row];
                }
            }
        }
        for (int row = 0; row < used; row++) {
            for (int group = 0; group < sums.length; group++) {
                oneRowsSums[group] = sumSlopes[group][row];
            }
            examples.toSlopes(batch.example(places[row]), oneRowsSums);
            float size = 0;
            for (int group = 0; group < sums.length; group++) {
                sumSlopes[group][row] = oneRowsSums[group];
                size += Math.abs(oneRowsSums[group]);
            }
            sizes[row] = size;
        }
    }

    private void forwardTile(int first, int count) {
        loadInputs(first, count);
        Arrays.fill(kernel.memory, valuesAt(wiring.firstGroup()), valuesAt(wiring.slots()), 0);
        for (int tower = firstTower; tower < endTower; tower++) {
            runHidden(tower);
            kernel.forward(wiring.start(tower, shape.layers() - 1), wiring.start(tower, shape.layers()), true);
        }
        for (int group = 0; group < sums.length; group++) {
            System.arraycopy(kernel.memory, valuesAt(wiring.firstGroup() + group), sums[group], first, count);
        }
    }

    /** {@code stillLoaded} says that the kernel holds these rows' inputs, and the last tower's activations for them. */
    private void backwardTile(int first, int count, boolean stillLoaded) {
        if (!stillLoaded) {
            loadInputs(first, count);
        }
        for (int group = 0; group < sums.length; group++) {
            int at = slopesAt(wiring.firstGroup() + group);
            System.arraycopy(sumSlopes[group], first, kernel.memory, at, count);
            // Rows that only pad the last vector must add nothing to the gradient.
            Arrays.fill(kernel.memory, at + count, at + ROWS, 0);
        }
        for (int slot = given; slot < shape.inputs(); slot++) {
            Arrays.fill(kernel.memory, slopesAt(slot), slopesAt(slot) + ROWS, 0);
        }
        // A tower's activations are made again rather than kept, which costs less than fetching them from memory.
        for (int tower = endTower - 1; tower >= firstTower; tower--) {
            if (!stillLoaded || tower < endTower - 1) {
                runHidden(tower);
            }
            for (int layer = shape.layers() - 1; layer >= 0; layer--) {
                kernel.backward(
                        wiring.start(tower, layer),
                        wiring.start(tower, layer + 1),
                        layer < shape.layers() - 1,
                        layer > 0 || frontBits.length > 0);
            }
        }
        for (int bit = 0; bit < frontSlopes.length; bit++) {
            for (int row = 0, at = slopesAt(given + bit); row < count; row++) {
                frontSlopes[bit][places[first + row]] = kernel.memory[at + row];
            }
        }
    }

    private void loadInputs(int first, int count) {
        kernel.use(count);
        for (int input = 0; input < given; input += Integer.SIZE) {
            kernel.spread(rowBits, input / Integer.SIZE * rows + first, input, Math.min(Integer.SIZE, given - input));
        }
        for (int bit = 0; bit < frontBits.length; bit++) {
            for (int row = 0, at = valuesAt(given + bit); row < count; row++) {
                kernel.memory[at + row] = frontBits[bit][places[first + row]];
            }
        }
    }

    private void runHidden(int tower) {
        kernel.forward(wiring.start(tower, 0), wiring.start(tower, shape.layers() - 1), false);
    }

    /**
     * Keeps each row whose slopes are smaller than the band's mean with a chance in proportion to their size, and
     * scales them up to match, so that the expected gradient is unchanged. Returns the rows kept, now at the front.
     */
    private int thin(Batch batch) {
        float mean = 0;
        for (int row = 0; row < used; row++) {
            mean += sizes[row] / used;
        }
        int kept = 0;
        for (int row = 0; row < used; row++) {
            float draw = (batch.chance(places[row]) >>> (Long.SIZE - DRAW_BITS)) / (float) (1 << DRAW_BITS);
            if (draw * mean < sizes[row]) {
                float scale = Math.max(1, mean / sizes[row]);
                for (float[] group : sumSlopes) {
                    group[kept] = scale * group[row];
                }
                for (int at = 0; at < rowBits.length; at += rows) {
                    rowBits[at + kept] = rowBits[at + row];
                }
                places[kept++] = places[row];
            }
        }
        return kept;
    }
}
