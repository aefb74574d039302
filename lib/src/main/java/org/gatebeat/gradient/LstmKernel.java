package org.gatebeat.gradient;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.gatebeat.job.VectorWidthKernel;

/**
 * One time step of LSTM cells (Hochreiter and Schmidhuber, 1997), forwards and backwards, with a row for each lane.
 *
 * <p>A row of gates holds the input, forget, candidate and output gates in turn, as in PyTorch.
 */
final class LstmKernel {
    static final int GATES = 4;

    private static final VectorSpecies<Float> FLOATS = VectorWidthKernel.SHAPE.withLanes(float.class);
    private static final int LANES = FLOATS.length();

    /** Up to here the fraction in {@link #squash} stays below 1, and from here on tanh is within a millionth of 1. */
    private static final float SATURATED = 7.5f;

    private final int hidden;

    /** For each gate, the s for which its function is s tanh(s x) + 1 - s: a half for the sigmoid, and 1 for tanh. */
    private final float[] gateScales;

    private Matrix squashed = Matrix.zeros(0, 0);

    LstmKernel(int hidden) {
        this.hidden = hidden;
        gateScales = new float[GATES * hidden];
        Arrays.fill(gateScales, 0.5f);
        Arrays.fill(gateScales, 2 * hidden, 3 * hidden, 1);
    }

    /** Squashes {@code gates} in place, and fills the other two from them and the cells {@code before}. */
    void forward(Matrix gates, Matrix before, Matrix cells, Matrix outputs) {
        squash(gates, gates, 0);
        remember(gates, before, cells);
        squash(cells, outputs, 2 * hidden);
        for (int row = 0; row < gates.rows(); row++) {
            RowKernel.multiply(outputs, row, gates.values(), gates.at(row) + 3 * hidden);
        }
    }

    /** Replaces {@code gates} with the slopes of their sums, and {@code cellSlopes} with those of the step before. */
    void backward(Matrix gates, Matrix before, Matrix outputSlopes, Matrix cellSlopes) {
        // Working these out again is quicker than fetching them from memory.
        squashed = squashed.recycled(gates.rows(), hidden);
        remember(gates, before, squashed);
        squash(squashed, squashed, 2 * hidden);
        float[] gate = gates.values();
        for (int row = 0; row < gates.rows(); row++) {
            int at = gates.at(row);
            int beforeAt = before.at(row);
            int squashedAt = squashed.at(row);
            int outputAt = outputSlopes.at(row);
            int cellAt = cellSlopes.at(row);
            for (int unit = 0; unit < hidden; unit += LANES) {
                FloatVector input = fromArray(FLOATS, gate, at + unit);
                FloatVector forget = fromArray(FLOATS, gate, at + hidden + unit);
                FloatVector candidate = fromArray(FLOATS, gate, at + 2 * hidden + unit);
                FloatVector output = fromArray(FLOATS, gate, at + 3 * hidden + unit);
                FloatVector tanh = fromArray(FLOATS, squashed.values(), squashedAt + unit);
                FloatVector through = fromArray(FLOATS, outputSlopes.values(), outputAt + unit)
                        .mul(output);
                FloatVector outputShare = through.mul(tanh);
                FloatVector cell =
                        through.sub(outputShare.mul(tanh)).add(fromArray(FLOATS, cellSlopes.values(), cellAt + unit));
                FloatVector admitted = cell.mul(input);
                FloatVector inputShare = admitted.mul(candidate);
                FloatVector kept = cell.mul(forget);
                FloatVector forgetShare = kept.mul(fromArray(FLOATS, before.values(), beforeAt + unit));
                inputShare.sub(inputShare.mul(input)).intoArray(gate, at + unit);
                forgetShare.sub(forgetShare.mul(forget)).intoArray(gate, at + hidden + unit);
                admitted.sub(inputShare.mul(candidate)).intoArray(gate, at + 2 * hidden + unit);
                outputShare.sub(outputShare.mul(output)).intoArray(gate, at + 3 * hidden + unit);
                kept.intoArray(cellSlopes.values(), cellAt + unit);
            }
        }
    }

    private void remember(Matrix gates, Matrix before, Matrix cells) {
        float[] gate = gates.values();
        for (int row = 0; row < gates.rows(); row++) {
            int at = gates.at(row);
            int from = before.at(row);
            int to = cells.at(row);
            for (int unit = 0; unit < hidden; unit += LANES) {
                FloatVector added =
                        fromArray(FLOATS, gate, at + unit).mul(fromArray(FLOATS, gate, at + 2 * hidden + unit));
                fromArray(FLOATS, gate, at + hidden + unit)
                        .fma(fromArray(FLOATS, before.values(), from + unit), added)
                        .intoArray(cells.values(), to + unit);
            }
        }
    }

    /** Takes tanh from Lambert's continued fraction, cut off at 21 and written as one polynomial over another. */
    private void squash(Matrix source, Matrix target, int firstScale) {
        for (int row = 0; row < source.rows(); row++) {
            int from = source.at(row);
            int to = target.at(row);
            for (int column = 0; column < source.columns(); column += LANES) {
                FloatVector scale = fromArray(FLOATS, gateScales, firstScale + column);
                FloatVector x =
                        fromArray(FLOATS, source.values(), from + column).mul(scale);
                x = x.blend(SATURATED, x.compare(VectorOperators.GT, SATURATED))
                        .blend(-SATURATED, x.compare(VectorOperators.LT, -SATURATED));
                FloatVector square = x.mul(x);
                FloatVector above = square.add(2145f)
                        .fma(square, broadcast(FLOATS, 675_675f))
                        .fma(square, broadcast(FLOATS, 6.432426e7f))
                        .fma(square, broadcast(FLOATS, 1.9641871e9f))
                        .fma(square, broadcast(FLOATS, 1.374931e10f));
                FloatVector below = square.fma(66f, 45_045f)
                        .fma(square, broadcast(FLOATS, 7_567_560f))
                        .fma(square, broadcast(FLOATS, 4.135131e8f))
                        .fma(square, broadcast(FLOATS, 6.5472906e9f))
                        .fma(square, broadcast(FLOATS, 1.374931e10f));
                x.mul(above)
                        .div(below)
                        .fma(scale, broadcast(FLOATS, 1f).sub(scale))
                        .intoArray(target.values(), to + column);
            }
        }
    }
}
