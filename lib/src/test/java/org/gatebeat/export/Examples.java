package org.gatebeat.export;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.testing.Circuits;
import org.gatebeat.testing.Conformance;

/** What the tests of the exports share. */
final class Examples {
    /** What an export of {@link #write} is called in generated code. */
    static final String IDENTIFIER = Listing.identifier(Conformance.AWKWARD_NAME);

    private Examples() {}

    /** The conformance suite, and circuits at the edges: with no inputs, no gates, or outputs that are inputs. */
    static List<Conformance.Case> all() {
        List<Conformance.Case> cases = new ArrayList<>(Conformance.all());
        cases.add(new Conformance.Logic("no-inputs", Circuits.arbitrary(new SplittableRandom(1), 0, 5), 3));
        cases.add(new Conformance.Logic("no-gates", Circuits.arbitrary(new SplittableRandom(2), 3, 0), 20));
        return cases;
    }

    static Exported write(String target, Circuit circuit, Path output) {
        return ExportTarget.named(target).orElseThrow().write(circuit, output, Conformance.AWKWARD_NAME);
    }

    /** A synth that nothing can shrink, with {@code width} wires alive at once. */
    static Circuit tangle(InputStage.Clock clock, int width, int layers) {
        SplittableRandom random = new SplittableRandom(width);
        NetlistBuilder logic = new NetlistBuilder(clock.bits());
        int[] layer = logic.inputs();
        for (int depth = 0; depth < layers; depth++) {
            int[] below = layer;
            layer = new int[width];
            Arrays.setAll(layer, place -> {
                int a = below[place % below.length] ^ random.nextInt(2);
                int b = below[random.nextInt(below.length)] ^ random.nextInt(2);
                return random.nextInt(3) == 0 ? logic.and(a, b) : logic.xor(a, b);
            });
        }
        int[] outputs = new int[Byte.SIZE];
        for (int place = 0; place < width; place++) {
            outputs[place % outputs.length] = logic.xor(outputs[place % outputs.length], layer[place]);
        }
        return new Circuit(
                clock, logic.build(outputs), List.of(OutputGroup.positional(Byte.SIZE)), new OutputStage.Audio(false));
    }

    static Circuit withClock(Circuit synth, long loop, double rate) {
        InputStage clock = new InputStage.Clock(synth.input().bits(), loop, rate);
        return new Circuit(clock, synth.netlist(), synth.groups(), synth.output(), synth.holds());
    }

    /** The numbers that a program printed. */
    static double[] parse(String printed) {
        return Pattern.compile("\\s+")
                .splitAsStream(printed.strip())
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** What the input stage takes at a step: cells, bits or nothing. */
    static double[] row(Conformance.Case example, int step) {
        if (example instanceof Conformance.Table table) {
            return table.rows().get(step);
        }
        boolean[] bits = example.inputBits(step);
        double[] row = new double[example instanceof Conformance.Synth ? 0 : bits.length];
        Arrays.setAll(row, bit -> bits[bit] ? 1 : 0);
        return row;
    }
}
