package org.gatebeat.synth;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.gradient.Examples;
import org.gatebeat.gradient.LogicNetwork;
import org.gatebeat.gradient.NetworkShape;
import org.gatebeat.gradient.Schedule;
import org.gatebeat.gradient.Training;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;

/** Learns a sound by gradient descent alone, on layers of relaxed gates from the clock to the sample. */
final class GradientLearner implements Examples {
    private static final int HIDDEN_LAYERS = 10;
    private static final int LEAST_WIDTH = 16;
    private static final Schedule SCHEDULE = new Schedule(128, 0.05, 0.3, false);

    /** Gates times rows of an untimed run, which takes about ten seconds on two cores. */
    private static final long USUAL_WORK = 20_000_000_000L;

    private static final int LEAST_STEPS = 5000;
    private static final int MOST_STEPS = 200_000;

    /** How much more a binary digit's error counts than the one below. Four would starve the low digits. */
    private static final double DIGIT_RATIO = 1.5;

    private final ByteSound target;
    private final LearnOptions options;
    private final InputStage.Clock clock;
    private final OutputGroup group;
    private final boolean positional;
    private final float[] digitWeights = new float[ByteSound.BITS];
    private double shownSnr = Double.NEGATIVE_INFINITY;

    GradientLearner(ByteSound target, LearnOptions options) {
        this.target = target;
        this.options = options;
        clock = Synths.clockFor(target);
        group = Synths.code(options.encoding(), options.gates(), false).group();
        positional = group.encoding() == OutputGroup.Encoding.POSITIONAL;
        for (int digit = 0; digit < digitWeights.length; digit++) {
            digitWeights[digit] = (float) StrictMath.pow(DIGIT_RATIO, digit + 1 - digitWeights.length);
        }
    }

    Circuit learn(Job job) {
        NetworkShape shape = shape();
        try (LogicNetwork network = new LogicNetwork(shape, SCHEDULE, this, job)) {
            Training.Judge judge = Training.Judge.keepingLast(() -> judge(harden(network)), Likeness::decibels)
                    .keepingBest(Integer.MAX_VALUE, 1);
            Map<String, String> settings = Map.of("sound", target.fingerprint(), "output", group.toString());
            long steps = Math.clamp(USUAL_WORK / shape.gates() / SCHEDULE.batch(), LEAST_STEPS, MOST_STEPS);
            new Training(network, judge, options.checkpoint(), settings, job)
                    .run(job.isTimed() ? Long.MAX_VALUE : steps);
            return harden(network);
        }
    }

    @Override
    public int count() {
        return target.length();
    }

    @Override
    public void read(int time, long chance, long[] words) {
        words[0] = time;
    }

    /** Squared error, of each binary digit or of the sum. */
    @Override
    public void toSlopes(int time, float[] sums) {
        int sample = target.at(time);
        if (positional) {
            for (int digit = 0; digit < sums.length; digit++) {
                sums[digit] = digitWeights[digit] * (sums[digit] - (sample >> digit & 1));
            }
        } else {
            sums[0] = sums[0] / (group.wires() + 1) - sample / (ByteSound.MAX + 1f);
        }
    }

    private double judge(Circuit circuit) {
        double snr = Likeness.of(circuit, target).snrDb();
        if (snr > shownSnr) {
            shownSnr = snr;
            options.preview().accept(circuit);
        }
        return snr;
    }

    private NetworkShape shape() {
        int fixed = group.wires() + Synths.adderGates(group);
        int hidden = Limits.within("The number of gates", options.gates(), fixed, Limits.LEARNED_GATES) - fixed;
        int layers = Math.clamp(hidden / LEAST_WIDTH, Math.min(1, hidden), HIDDEN_LAYERS);
        List<Integer> widths = new ArrayList<>(Collections.nCopies(layers, hidden / Math.max(1, layers)));
        widths.add(group.wires());
        return new NetworkShape(clock.bits(), widths, positional ? group.wires() : 1, 1, options.learnedWiring());
    }

    private Circuit harden(LogicNetwork network) {
        return Synths.mono(clock, network.harden().folded(), group);
    }
}
