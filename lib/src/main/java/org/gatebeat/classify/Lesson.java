package org.gatebeat.classify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.gradient.Examples;
import org.jspecify.annotations.Nullable;

/** Some rows of a dataset with their loss: cross-entropy for classes, and squared error for numbers. */
final class Lesson implements Examples {
    /** A quantity's range leaves this share of its wires spare at each end, since few sums get near all or none. */
    private static final double SPARE = 0.25;

    private final Dataset data;
    private final int[] rows;
    private final float coolness;
    private final @Nullable ImageShifter shifter;
    private final Jitter jitter;
    private final int shift;
    private final List<OutputGroup> groups;
    private final List<OutputStage.Quantity> quantities = new ArrayList<>();

    Lesson(Dataset data, int[] rows, Plan plan) {
        this.data = data;
        this.rows = rows;
        jitter = new Jitter(data.input());
        coolness = (float) (1 / plan.temperature());
        shift = plan.shift();
        shifter = data.image()
                .map(size -> new ImageShifter(size, data.input().bits(), shift))
                .orElse(null);
        groups = IntStream.range(0, plan.shape().groups())
                .mapToObj(group -> OutputGroup.sum(plan.shape().groupWires(group)))
                .toList();
        for (int output = 0; data.isRegression() && output < groups.size(); output++) {
            quantities.add(quantity(output));
        }
    }

    /** The stages round a hardened network. */
    Circuit circuit(Netlist netlist) {
        OutputStage output = data.isRegression()
                ? new OutputStage.Numbers(quantities)
                : new OutputStage.Classes(data.labelNames().getFirst(), data.classes());
        return new Circuit(data.input(), netlist, groups, output);
    }

    @Override
    public int count() {
        return rows.length;
    }

    @Override
    public void read(int example, long chance, long[] words) {
        data.read(rows[example], words);
        if (shifter != null) {
            shifter.shift(words, chance);
        } else {
            for (int round = 0; round < shift; round++) {
                jitter.apply(words, (int) chance + ((long) round << Integer.SIZE));
            }
        }
    }

    @Override
    public void toSlopes(int example, float[] sums) {
        if (data.isRegression()) {
            for (int output = 0; output < sums.length; output++) {
                OutputStage.Quantity quantity = quantities.get(output);
                double wanted = (data.target(rows[example], output) - quantity.offset()) / quantity.step();
                sums[output] = quantity.step() == 0 ? 0 : (float) (sums[output] - wanted);
            }
            return;
        }
        float highest = 0;
        for (float sum : sums) {
            highest = Math.max(highest, sum);
        }
        float total = 0;
        for (int label = 0; label < sums.length; label++) {
            // The floor keeps the backward pass clear of slow subnormal numbers.
            sums[label] = (float) Math.exp(Math.max(-20, (sums[label] - highest) * coolness));
            total += sums[label];
        }
        for (int label = 0; label < sums.length; label++) {
            sums[label] /= total;
        }
        sums[data.label(rows[example])] -= 1;
    }

    private OutputStage.Quantity quantity(int output) {
        DoubleSummaryStatistics seen =
                Arrays.stream(rows).mapToDouble(row -> data.target(row, output)).summaryStatistics();
        int wires = groups.get(output).wires();
        int spare = (int) (SPARE * wires);
        double step = (seen.getMax() - seen.getMin()) / (wires - 2 * spare);
        return new OutputStage.Quantity(data.labelNames().get(output), seen.getMin() - spare * step, step);
    }
}
