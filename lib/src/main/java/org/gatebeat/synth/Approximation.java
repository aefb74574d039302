package org.gatebeat.synth;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.job.Job;

/**
 * A sound as a decision diagram that spends gates only where they remove enough squared error. A pass refits each plane
 * in turn, weighing each sample by what that plane's bit does to its error. Immutable.
 */
final class Approximation {
    /** At this price an error of one step is worth any gates that it takes, so none is left. */
    static final double LOSSLESS_PRICE = 0.01;

    /** Samples times planes that a pass fits even with no time left, so that there is a sound. */
    private static final int LEAST_WORK = 1 << 23;

    private final ByteSound target;
    private final SampleCode code;
    private final Diagram diagram;
    private final int[] roots;
    private final boolean capped;

    /** How many planes count in the states as they are. The others count as the target's own, until they are fitted. */
    private final int fitted;

    /** The sum of each sample's planes. */
    private final byte[] states;

    /** The mean of {@code target}, which takes no gates. */
    Approximation(ByteSound target, SampleCode code) {
        this.target = target;
        this.code = code;
        int mean = (int) Math.round(
                IntStream.range(0, target.length()).map(target::at).average().orElseThrow());
        diagram = new Diagram();
        roots = IntStream.range(0, code.planes())
                .map(plane -> Literal.notIf(Literal.FALSE, code.bit(mean, plane)))
                .toArray();
        capped = false;
        fitted = 0;
        int[] stateOfSample = byteTable(code::state);
        states = new byte[target.length()];
        for (int time = 0; time < states.length; time++) {
            states[time] = (byte) stateOfSample[target.at(time)];
        }
    }

    private Approximation(Approximation before, Pass pass) {
        target = before.target;
        code = before.code;
        roots = pass.newRoots;
        diagram = pass.newDiagram.keeping(roots);
        capped = pass.fitter.wasCapped();
        fitted = Math.max(before.fitted, pass.plane);
        states = pass.newStates;
    }

    /**
     * This after one more pass, or as much of one as there is time for.
     *
     * @param gatePrice the squared error that a gate must remove to be worth having
     * @param maxNodes the size of diagram at which blocks must make do with the patterns in it
     */
    Approximation refined(double gatePrice, int maxNodes, Job job) {
        Pass pass = new Pass(new PlaneFitter(gatePrice, maxNodes));
        while (pass.plane < roots.length
                && !job.isCancelled()
                && (!job.isOver() || (long) pass.plane * target.length() < LEAST_WORK)) {
            pass.refitNext();
        }
        return new Approximation(this, pass);
    }

    /** Whether the last pass would have made more nodes than it might. */
    boolean wasCapped() {
        return capped;
    }

    /** Its gates, counted and scored. */
    Candidate candidate() {
        Netlist netlist = DiagramGates.smallest(diagram, roots, code, clockBits());
        return Candidate.of(
                Synths.mono(Synths.clockFor(target), netlist, code.group()), Likeness.snrDb(target, noise()));
    }

    /** The squared error, which the states give far sooner than the gates would. */
    private long noise() {
        int[] sampleOfState = byteTable(code::sample);
        int[] unfitted = byteTable(sample -> IntStream.range(fitted, roots.length)
                .map(plane -> code.weight(plane)
                        * ((roots[plane] == Literal.TRUE ? 1 : 0) - (code.bit(sample, plane) ? 1 : 0)))
                .sum());
        long noise = 0;
        for (int time = 0; time < states.length; time++) {
            int sample = target.at(time);
            long error = (long) sampleOfState[Byte.toUnsignedInt(states[time]) + unfitted[sample]] - sample;
            noise += error * error;
        }
        return noise;
    }

    private static int[] byteTable(IntUnaryOperator function) {
        return IntStream.rangeClosed(0, ByteSound.MAX).map(function).toArray();
    }

    int mostAdderGates() {
        return Synths.adderGates(code.group());
    }

    int nodes() {
        return diagram.size();
    }

    private int clockBits() {
        return Synths.clockFor(target).bits();
    }

    private final class Pass {
        final int[] newRoots = roots.clone();
        final byte[] newStates = states.clone();
        final PlaneFitter fitter;
        Diagram newDiagram = diagram;
        int plane;

        private final int[] sampleOfState = byteTable(code::sample);

        /** For the plane in hand, each sample's bit and what a high one gains. */
        private final byte[] bits = new byte[target.length()];

        private final float[] gains = new float[1 << clockBits()];

        Pass(PlaneFitter fitter) {
            this.fitter = fitter;
        }

        void refitNext() {
            weigh();
            float[][] shared = newDiagram.sumsOverSharedPatterns(newRoots[plane], gains);
            newRoots[plane] = Literal.FALSE;
            newDiagram = newDiagram.keeping(newRoots);
            fitter.startFrom(newDiagram);
            // No one use of a shared pattern could pay for it, so it is made again for all of them together.
            Arrays.stream(shared)
                    .filter(Objects::nonNull)
                    .sorted(Comparator.comparingInt(sum -> sum.length))
                    .forEach(fitter::fit);
            newRoots[plane] = fitter.fit(gains);
            newDiagram.expand(newRoots[plane], bits, bits.length);
            int weight = code.weight(plane);
            for (int time = 0; time < bits.length; time++) {
                newStates[time] += (byte) (bits[time] * weight);
            }
            plane++;
        }

        /** Takes the plane out of the states, and works out what putting it back would gain. */
        private void weigh() {
            if (plane >= fitted) {
                int[] own = byteTable(sample -> code.bit(sample, plane) ? 1 : 0);
                for (int time = 0; time < bits.length; time++) {
                    bits[time] = (byte) own[target.at(time)];
                }
            } else {
                newDiagram.expand(newRoots[plane], bits, bits.length);
            }
            int weight = code.weight(plane);
            for (int time = 0; time < bits.length; time++) {
                int state = Byte.toUnsignedInt(newStates[time]) - bits[time] * weight;
                newStates[time] = (byte) state;
                int lowError = sampleOfState[state] - target.at(time);
                int highError = sampleOfState[state + weight] - target.at(time);
                gains[time] = (lowError * lowError - highError * highError) / 2f;
            }
        }
    }
}
