package org.gatebeat.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.Evaluator;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.InputStage.Clock;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.classify.DataOptions;
import org.gatebeat.classify.Dataset;
import org.gatebeat.classify.TrainOptions;
import org.gatebeat.classify.Trainer;
import org.gatebeat.job.Job;
import org.gatebeat.synth.LearnOptions;
import org.gatebeat.synth.Synths;

/** The one set of circuits that every host and export must run to the bit, with what Java makes of them. */
public final class Conformance {
    /** A circuit and a stream of steps for it: samples of a synth, or rows of anything else. */
    public sealed interface Case {
        String name();

        Circuit circuit();

        int steps();

        /** The circuit's input wires at a step, after any encoding. */
        boolean[] inputBits(int step);

        /** Each output group's unsigned number, step after step. */
        default int[] numbers() {
            int inputs = circuit().input().bits();
            byte[] bytes = new byte[steps() * inputs];
            for (int step = 0; step < steps(); step++) {
                boolean[] bits = inputBits(step);
                for (int bit = 0; bit < inputs; bit++) {
                    bytes[step * inputs + bit] = (byte) (bits[bit] ? 1 : 0);
                }
            }
            return new Evaluator(circuit()).run(bytes, steps(), 1);
        }
    }

    /** A synth, played from its first sample. */
    public record Synth(String name, Circuit circuit, int steps) implements Case {
        public Clock clock() {
            return CircuitSound.clockOf(circuit);
        }

        public int channels() {
            return circuit.groups().size();
        }

        @Override
        public boolean[] inputBits(int step) {
            return Circuits.bits(step % clock().loop(), clock().bits());
        }

        /** The samples at the circuit's own rate, with channels interleaved. */
        public float[] samples() {
            float[] samples = new float[steps * channels()];
            try (var reader = new CircuitSound(circuit).open()) {
                reader.read(samples, steps);
            }
            return samples;
        }

        /** The frame at any count of the clock, for hosts that can be set to one. */
        public float[] frameAt(long count) {
            int[] numbers = Circuits.run(circuit, Circuits.bits(count % clock().loop(), clock().bits()));
            boolean signed = ((OutputStage.Audio) circuit.output()).signed();
            float[] frame = new float[numbers.length];
            for (int channel = 0; channel < frame.length; channel++) {
                int half = 1 << (circuit.groups().get(channel).bits() - 1);
                frame[channel] = (float) (numbers[channel] ^ (signed ? half : 0)) / half - 1;
            }
            return frame;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * A classifier or regressor with a stream of rows. A cell is a number, or for a one-hot column the place of its
     * category (-1 for one that is not listed). NaN is a missing value. Every cell is exact as a 32-bit float.
     */
    public record Table(String name, Circuit circuit, List<double[]> rows) implements Case {
        public InputStage.Columns columns() {
            return (InputStage.Columns) circuit.input();
        }

        @Override
        public int steps() {
            return rows.size();
        }

        @Override
        public boolean[] inputBits(int step) {
            boolean[] bits = new boolean[columns().bits()];
            int next = 0;
            for (int age = 0; age < columns().window(); age++) {
                double[] row = rows.get(Math.max(0, step - age));
                for (int index = 0; index < row.length; index++) {
                    Column column = columns().columns().get(index);
                    for (int bit = 0; bit < column.bits(); bit++) {
                        bits[next++] = isHigh(column, bit, row[index]);
                    }
                }
            }
            return bits;
        }

        /** A classifier's winning class for each row. */
        public int[] classes() {
            int[] scores = numbers();
            int groups = circuit.groups().size();
            return IntStream.range(0, steps())
                    .map(row -> IntStream.range(0, groups)
                            .reduce((best, next) ->
                                    Integer.compareUnsigned(scores[row * groups + next], scores[row * groups + best])
                                                    > 0
                                            ? next
                                            : best)
                            .orElseThrow())
                    .toArray();
        }

        /** A regressor's quantities, row after row. */
        public double[] values() {
            List<OutputStage.Quantity> quantities = ((OutputStage.Numbers) circuit.output()).quantities();
            int[] numbers = numbers();
            return IntStream.range(0, numbers.length)
                    .mapToDouble(at -> quantities.get(at % quantities.size()).value(numbers[at]))
                    .toArray();
        }

        @Override
        public String toString() {
            return name;
        }

        private static boolean isHigh(Column column, int bit, double cell) {
            boolean missing = Double.isNaN(cell);
            return switch (column) {
                case Column.OneHot hot -> missing ? hot.categories().get(bit).isEmpty() : cell == bit;
                case Column.Thermometer scale ->
                    bit == scale.thresholds().size()
                            ? missing
                            : (missing ? scale.fill() : cell)
                                    > scale.thresholds().get(bit);
            };
        }
    }

    /** Bare gates: bits in and whole numbers out, as {@code import} makes them. */
    public record Logic(String name, Circuit circuit, int steps) implements Case {
        @Override
        public boolean[] inputBits(int step) {
            SplittableRandom random = new SplittableRandom(step);
            boolean[] bits = new boolean[circuit.input().bits()];
            for (int bit = 0; bit < bits.length; bit++) {
                bits[bit] = random.nextBoolean();
            }
            return bits;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** A name that would end a string or a comment, or start a directive, in any language that we generate. */
    public static final String AWKWARD_NAME = "a \"b\" */ \\ `c` ??/ %s $(d)\n#error é\\";

    private static final int RATE = 8000;
    private static final int SAMPLES = 2500;
    private static final int ROWS = 150;

    private static final List<Synth> SYNTHS = List.of(
            synth("positional", Clock.ofBits(11, RATE), false, OutputGroup.positional(8)),
            synth("group-sum", Clock.ofBits(12, RATE), false, OutputGroup.sum(21)),
            synth("signed", Clock.ofBits(10, RATE), true, OutputGroup.positional(16)),
            synth("stereo", Clock.ofBits(12, RATE), true, OutputGroup.positional(24), OutputGroup.sum(7)),
            held(synth("holds", Clock.ofBits(11, RATE), false, OutputGroup.positional(8))),
            synth("odd-loop", Clock.ofLoop(777, RATE), false, OutputGroup.positional(5)),
            synth("clock-32", Clock.ofBits(32, RATE), false, OutputGroup.positional(12)),
            learned());

    private static final List<Table> TABLES = List.of(
            table("classifier", 1, classes("left", "right", AWKWARD_NAME), sums(3, 12)),
            table("window", 3, classes("still", "shake"), sums(2, 9)),
            table(
                    "regressor",
                    2,
                    new OutputStage.Numbers(List.of(
                            new OutputStage.Quantity("pitch", 110.1, 0.7),
                            new OutputStage.Quantity(AWKWARD_NAME, 1e-3, -1.0 / 3))),
                    List.of(OutputGroup.sum(30), OutputGroup.positional(6))),
            trained());

    private Conformance() {}

    /** All run at 8,000 Hz. */
    public static List<Synth> synths() {
        return SYNTHS;
    }

    public static List<Table> tables() {
        return TABLES;
    }

    public static List<Logic> logic() {
        List<OutputGroup> groups = List.of(OutputGroup.positional(32), OutputGroup.sum(40), OutputGroup.positional(1));
        InputStage bits = new InputStage.Bits(70);
        return List.of(new Logic("logic", random("logic", bits, groups, new OutputStage.Words()), ROWS));
    }

    public static List<Case> all() {
        return Stream.of(synths(), tables(), logic())
                .<Case>flatMap(List::stream)
                .toList();
    }

    private static Synth synth(String name, Clock clock, boolean signed, OutputGroup... channels) {
        return new Synth(name, random(name, clock, List.of(channels), new OutputStage.Audio(signed)), SAMPLES);
    }

    /** Holds gates that drive outputs, so that a host which ignores holds is found out. */
    private static Synth held(Synth synth) {
        int last = synth.circuit().netlist().size() - 1;
        Map<Integer, Boolean> holds = Map.of(3, true, 40, false, last - 2, true, last - 5, false);
        return new Synth(synth.name(), synth.circuit().holding(holds), SAMPLES);
    }

    private static Synth learned() {
        byte[] chirp = new byte[150];
        for (int time = 0; time < chirp.length; time++) {
            chirp[time] = (byte) (128 + 120 * StrictMath.exp(-time / 50.0) * StrictMath.sin(time * time / 300.0));
        }
        // One round of shrinking is enough here, and the rest would take many seconds.
        Job job = Job.seeded(1).withThreads(1);
        Job brief = job.withListener(progress -> {
            if (progress.stage().equals("shrinking")) {
                job.cancel();
            }
        });
        LearnOptions options = LearnOptions.of(LearnOptions.Method.SEARCH);
        return new Synth("learned", Synths.learn(new ByteSound(chirp, RATE), options, brief), SAMPLES);
    }

    /** Learns which of three regions a point is in. The rows that it then runs on are new. */
    private static Table trained() {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder csv = new StringBuilder("x,y,region\n");
        for (int row = 0; row < 2 * ROWS; row++) {
            double x = random.nextInt(-100, 100) / 100.0;
            double y = random.nextInt(1000);
            csv.append(x + "," + y + "," + (y > 700 ? "top" : x * 1000 > y - 350 ? "right" : "left") + "\n");
        }
        try {
            Path file = Files.writeString(Files.createTempFile("gatebeat-test", ".csv"), csv);
            Dataset data = Dataset.read(file, DataOptions.DEFAULT.withLabel("region"));
            TrainOptions options = new TrainOptions()
                    .layers(2)
                    .width(150)
                    .epochs(30)
                    .learnedWiring(false)
                    .validation(0.1);
            Circuit circuit =
                    Trainer.train(data, options, Job.seeded(1).withThreads(1)).circuit();
            Files.delete(file);
            Stream<double[]> rows = Stream.generate(() ->
                    new double[] {(float) (random.nextInt(-100, 100) / 100.0), random.nextInt(1000)});
            return new Table("trained", circuit, rows.limit(ROWS).toList());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static OutputStage classes(String... names) {
        return new OutputStage.Classes("gesture", List.of(names));
    }

    private static List<OutputGroup> sums(int count, int wires) {
        return Stream.generate(() -> OutputGroup.sum(wires)).limit(count).toList();
    }

    private static Table table(String name, int window, OutputStage output, List<OutputGroup> groups) {
        List<Column> columns = List.of(
                new Column.Thermometer("x", List.of(-0.5, 0.1, 0.25, 0.7), -1, 1, 0.2, true),
                new Column.OneHot("grip", List.of("open", "", AWKWARD_NAME)),
                new Column.Thermometer(AWKWARD_NAME, List.of(-0.75, 0.0, 1.0 / 3), -1, 1, -0.9, false),
                new Column.OneHot("hand", List.of("left", "right")));
        // The floats nearest to 0.1, 0.7 and a third find out a host that rounds its thresholds.
        double[] numbers = {Double.NaN, -1, -0.75, -0.5, -0.25, 0, 0.1f, 0.25, 1f / 3, 0.5, 0.7f, 1, 1e6};
        SplittableRandom random = new SplittableRandom(window);
        List<double[]> rows = new ArrayList<>();
        while (rows.size() < ROWS) {
            rows.add(columns.stream()
                    .mapToDouble(column -> column instanceof Column.OneHot
                            ? random.nextInt(8) == 0 ? Double.NaN : random.nextInt(-1, column.bits())
                            : numbers[random.nextInt(numbers.length)])
                    .toArray());
        }
        return new Table(name, random(name, new InputStage.Columns(columns, window), groups, output), rows);
    }

    /** Every function occurs, but most gates read both inputs, or the outputs would settle at constants. */
    private static Circuit random(String name, InputStage input, List<OutputGroup> groups, OutputStage output) {
        SplittableRandom random = new SplittableRandom(name.hashCode());
        int[] lively = {6, 9, 6, 9, 6, 9, 1, 2, 4, 7, 8, 11, 13, 14};
        int outputs = groups.stream().mapToInt(OutputGroup::wires).sum();
        byte[] functions = new byte[200 + outputs];
        int[] sources = new int[2 * functions.length];
        int first = 1 + input.bits();
        for (int gate = 0; gate < functions.length; gate++) {
            functions[gate] = (byte) (gate % 7 == 0 ? gate / 7 % 16 : lively[random.nextInt(lively.length)]);
            // Wires are read in turn, so that few are dead.
            sources[2 * gate] = gate < input.bits() ? gate + 1 : Math.max(gate, first + gate - outputs);
            sources[2 * gate + 1] = random.nextInt(first + gate);
        }
        int[] literals = new int[outputs];
        Arrays.setAll(literals, index -> 2 * (first + functions.length - outputs + index) + random.nextInt(2));
        return new Circuit(input, new Netlist(input.bits(), functions, sources, literals), groups, output);
    }
}
