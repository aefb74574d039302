package org.gatebeat.synth;

import java.util.List;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;

/**
 * Makes circuits that turn a clock into sound.
 *
 * <pre>{@code
 * ByteSound target = Target.of(AudioFiles.open(Path.of("kick.wav")));
 * Circuit circuit = Synths.learn(target, LearnOptions.of(Method.SEARCH).withGates(2000), Job.seeded(1));
 * }</pre>
 */
public final class Synths {
    /** A full adder, of which a sum needs about one a wire. */
    private static final int ADDER_GATES = 5;

    /** The heap that learning takes for each gate of its budget. */
    static final long BYTES_PER_GATE = 2000;

    /** Gates of the budget for each summed wire, which leaves most of it for the sound. */
    private static final int GATES_PER_SUMMED_WIRE = 20;

    private Synths() {}

    /** The circuit within the options' gates that comes nearest to {@code target}, and loops where it ends. */
    public static Circuit learn(ByteSound target, LearnOptions options, Job job) {
        Limits.within("The number of samples", target.length(), 1, Limits.LEARNED_SAMPLES);
        return switch (options.method()) {
            case SEARCH -> new SearchLearner(target, options).learn(job);
            case SPECTRAL -> new SpectralLearner(target, options).learn(job);
            case GRADIENT -> new GradientLearner(target, options).learn(job);
        };
    }

    /** An untrained circuit of at most {@code gates} gates that makes a sound. */
    public static Circuit random(InputStage.Clock clock, int gates, OutputGroup.Encoding encoding, Job job) {
        Limits.within("The number of gates", gates, 1, Limits.LEARNED_GATES);
        return RandomSynth.draw(clock, gates, code(encoding, gates, false).group(), job.random(0));
    }

    /** How a circuit of this many gates spells its samples. */
    static SampleCode code(OutputGroup.Encoding encoding, int gates, boolean gray) {
        int bits = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(gates / GATES_PER_SUMMED_WIRE + 1);
        return encoding == OutputGroup.Encoding.POSITIONAL
                ? new SampleCode.Positional(gray)
                : new SampleCode.Thermometer(Math.clamp(bits, gates < 2 * ADDER_GATES ? 1 : 2, ByteSound.BITS));
    }

    static InputStage.Clock clockFor(ByteSound target) {
        return InputStage.Clock.ofLoop(target.length(), target.format().rate());
    }

    static Circuit mono(InputStage.Clock clock, Netlist netlist, OutputGroup group) {
        return new Circuit(clock, netlist, List.of(group), new OutputStage.Audio(false));
    }

    /** The most gates that adding up {@code group} can take. */
    static int adderGates(OutputGroup group) {
        return ADDER_GATES * (group.wires() - group.bits());
    }
}
