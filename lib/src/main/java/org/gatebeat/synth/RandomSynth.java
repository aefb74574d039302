package org.gatebeat.synth;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Deck;

/** Draws layers of random gates on a clock until they make a sound. */
final class RandomSynth {
    private static final int MAX_DRAWS = 200;
    private static final int FULL_LAYERS = 5;
    private static final int LEAST_WIDTH = 8;

    /** About a second at the usual rate: a circuit must sound from its start. */
    private static final int AUDITION_SAMPLES = 8192;

    private static final double LEAST_LEVEL = 0.03;

    /** The pole of a high-pass filter, which stops a level that only steps now and then from counting as sound. */
    private static final double LEAK = 0.98;

    private static final List<GateFunction> FUNCTIONS = Stream.of(GateFunction.values())
            .filter(function -> function.readsA() && function.readsB())
            .toList();

    private RandomSynth() {}

    static Circuit draw(InputStage.Clock clock, int gates, OutputGroup group, SplittableRandom random) {
        for (int draw = 0; draw < MAX_DRAWS; draw++) {
            Netlist netlist = layers(clock.bits(), gates - Synths.adderGates(group), group.wires(), random);
            Circuit circuit = Synths.mono(clock, netlist, group);
            if (circuit.gateCount() <= gates && level(circuit) >= LEAST_LEVEL) {
                return circuit;
            }
        }
        throw new BadInputException(
                "%d draws were all silent. Try another --seed, or other --gates or --bits.", MAX_DRAWS);
    }

    /** Layers at most double in width from the outputs back, so that every gate is read and can be bent to effect. */
    private static Netlist layers(int inputs, int gates, int outputs, SplittableRandom random) {
        List<Integer> widths = new ArrayList<>();
        int widest = Math.max(Math.max(LEAST_WIDTH, outputs), gates / FULL_LAYERS);
        int left = gates;
        for (int width = Math.min(outputs, gates); width > 0 && left >= width; width = Math.min(2 * width, widest)) {
            widths.addFirst(width);
            left -= width;
        }
        NetlistBuilder logic = new NetlistBuilder(inputs);
        int[] wires = logic.inputs();
        for (int width : widths) {
            Deck deck = new Deck(0, wires.length, random);
            int[] next = new int[width];
            for (int gate = 0; gate < width; gate++) {
                next[gate] = logic.apply(
                        FUNCTIONS.get(random.nextInt(FUNCTIONS.size())), wires[deck.deal()], wires[deck.deal()]);
            }
            wires = next;
        }
        Deck deck = new Deck(0, wires.length, random);
        int[] read = new int[outputs];
        for (int output = 0; output < outputs; output++) {
            read[output] = wires[deck.deal()];
        }
        return logic.build(read);
    }

    private static double level(Circuit circuit) {
        float[] samples = new float[AUDITION_SAMPLES];
        try (SoundReader reader = new CircuitSound(circuit).open()) {
            reader.read(samples, samples.length);
        }
        double filtered = 0;
        double energy = 0;
        for (int time = 2; time < samples.length; time++) {
            // Over two samples, so that a tone at half the rate, which resampling removes, counts for nothing.
            filtered = LEAK * filtered + (samples[time] - samples[time - 2]) / 2;
            energy += filtered * filtered;
        }
        return Math.sqrt(energy / samples.length);
    }
}
