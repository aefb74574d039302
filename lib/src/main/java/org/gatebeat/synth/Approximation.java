package org.gatebeat.synth;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.job.Job;

/**
 * A sound as a decision diagram that spends gates only where they remove enough squared error. It starts from the
 * sound's own planes and refits one at a time, weighing each sample by what that plane's bit does to its error.
 */
final class Approximation {
    /** At this price an error of one step is worth any gates that it takes, so none is left. */
    static final double LOSSLESS_PRICE = 0.01;

    private static final int PASSES = 4;

    private final ByteSound target;
    private final SampleCode code;
    private final double gatePrice;
    private final int maxNodes;
    private final int clockBits;
    private final int[] roots;

    /** Each sample's state, and for the plane in hand its bit and its gain. */
    private final byte[] states;

    private final boolean[] bits;
    private final float[] gains;
    private final int[] sampleOfState = new int[ByteSound.MAX + 1];
    private final BitSet fitted = new BitSet();
    private Diagram diagram = new Diagram();

    private Approximation(ByteSound target, SampleCode code, double gatePrice, int maxNodes) {
        this.maxNodes = maxNodes;
        this.target = target;
        this.code = code;
        this.gatePrice = gatePrice;
        clockBits = Synths.clockFor(target).bits();
        roots = new int[code.planes()];
        bits = new boolean[target.length()];
        gains = new float[1 << clockBits];
        Arrays.setAll(sampleOfState, code::sample);
        int[] stateOfSample = new int[ByteSound.MAX + 1];
        for (int sample = 0; sample <= ByteSound.MAX; sample++) {
            for (int plane = 0; plane < roots.length; plane++) {
                stateOfSample[sample] += code.bit(sample, plane) ? code.weight(plane) : 0;
            }
        }
        states = new byte[target.length()];
        for (int time = 0; time < states.length; time++) {
            states[time] = (byte) stateOfSample[target.at(time)];
        }
    }

    /** Gates for {@code target}, each of which removes about {@code gatePrice} of squared error or more. */
    static Netlist fit(ByteSound target, SampleCode code, double gatePrice, Job job) {
        return fit(target, code, gatePrice, Integer.MAX_VALUE, job);
    }

    /** As above, but once the diagram has {@code maxNodes} nodes, quieter blocks make do with the patterns in it. */
    static Netlist fit(ByteSound target, SampleCode code, double gatePrice, int maxNodes, Job job) {
        Approximation fit = new Approximation(target, code, gatePrice, maxNodes);
        for (int turn = 0; turn < PASSES * code.planes() && !job.isCancelled(); turn++) {
            // Running out of time does not end the first pass, before which there is no sound.
            if (turn < code.planes() || !job.isOver()) {
                fit.refit(turn % code.planes());
            }
        }
        return DiagramGates.smallest(fit.diagram, fit.roots, code, fit.clockBits);
    }

    /** The mean of {@code target}, which takes no gates. */
    static Netlist constant(ByteSound target, SampleCode code) {
        int mean = (int) Math.round(
                IntStream.range(0, target.length()).map(target::at).average().orElseThrow());
        int[] planes = IntStream.range(0, code.planes())
                .map(plane -> Literal.notIf(Literal.FALSE, code.bit(mean, plane)))
                .toArray();
        NetlistBuilder logic = new NetlistBuilder(Synths.clockFor(target).bits());
        return logic.build(code.wires(logic, planes));
    }

    private void refit(int plane) {
        weigh(plane);
        float[][] shared = new float[diagram.size()][];
        gather(roots[plane], clockBits, 0, diagram.references(roots[plane]), shared);
        roots[plane] = Literal.FALSE;
        diagram = diagram.keeping(roots);
        PlaneFitter fitter = new PlaneFitter(diagram, gatePrice, maxNodes);
        // No one use of a shared pattern could pay for it, so it is made again for all of them together.
        Arrays.stream(shared)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingInt(sum -> sum.length))
                .forEach(sum -> fitter.fit(sum, Integer.numberOfTrailingZeros(sum.length)));
        roots[plane] = fitter.fit(gains, clockBits);
        fitted.set(plane);
        diagram.expand(roots[plane], clockBits, bits, 0, bits.length);
        int weight = code.weight(plane);
        for (int time = 0; time < bits.length; time++) {
            states[time] += (byte) (bits[time] ? weight : 0);
        }
    }

    /** Takes the plane out of the states, and works out what putting it back would gain. */
    private void weigh(int plane) {
        diagram.expand(roots[plane], clockBits, bits, 0, bits.length);
        boolean own = !fitted.get(plane);
        int weight = code.weight(plane);
        for (int time = 0; time < bits.length; time++) {
            int sample = target.at(time);
            int state = Byte.toUnsignedInt(states[time]) - ((own ? code.bit(sample, plane) : bits[time]) ? weight : 0);
            states[time] = (byte) state;
            int lowError = sampleOfState[state] - sample;
            int highError = sampleOfState[state + weight] - sample;
            gains[time] = (lowError * lowError - highError * highError) / 2f;
        }
    }

    /** For each pattern that the plane uses more than once, sums the gains of the places where it does. */
    private void gather(int literal, int level, int at, int[] references, float[][] sums) {
        int number = Literal.wire(literal);
        if (number == 0 || at >= bits.length) {
            return;
        }
        if (references[number] > 1 && diagram.node(literal).level() == level) {
            float[] sum = Objects.requireNonNullElseGet(sums[number], () -> new float[1 << level]);
            sums[number] = sum;
            float sign = Literal.isInverted(literal) ? -1 : 1;
            for (int index = 0; index < sum.length; index++) {
                sum[index] += sign * gains[at + index];
            }
        }
        gather(diagram.half(literal, level, false), level - 1, at, references, sums);
        gather(diagram.half(literal, level, true), level - 1, at + (1 << (level - 1)), references, sums);
    }
}
