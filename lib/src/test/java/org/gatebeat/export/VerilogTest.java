package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gatebeat.export.Listing.joined;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VerilogTest {
    /** Every cell of the suite is exact at this width. */
    private static final int WIDTH = 80;

    private static final int FRACTION = 48;

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("org.gatebeat.export.Examples#all")
    void icarusGivesJavasResults(Conformance.Case example) throws IOException {
        Examples.write("verilog", example.circuit(), folder.resolve("circuit.v"));
        Files.writeString(folder.resolve("bench.v"), bench(example));
        assertThat(Outside.run(folder, "iverilog", "-g2005", "-Wall", "-o", "bench", "bench.v", "circuit.v"))
                .doesNotContain("circuit.v");

        int groups = example.circuit().groups().size();
        double[] numbers = new HostCase(example).numbers();
        double[] winners = isClassifier(example) ? new HostCase(example).results() : new double[example.steps()];
        double[] expected = IntStream.range(0, example.steps())
                .boxed()
                .flatMapToDouble(step -> DoubleStream.concat(
                        DoubleStream.of(numbers).skip((long) step * groups).limit(groups),
                        DoubleStream.of(winners[step])))
                .toArray();
        assertThat(Examples.parse(Outside.run(folder, "vvp", "-n", "bench"))).isEqualTo(expected);
    }

    @Test
    void yosysSynthesisesItAndAbcProvesTheGatesEqualToTheBlif() {
        for (Conformance.Case example :
                List.of(Conformance.synths().get(3), Conformance.tables().get(1))) {
            Circuit circuit = example.circuit();
            Examples.write("verilog", circuit, folder.resolve("circuit.v"));
            Blif.write(circuit, folder.resolve("ours.blif"));
            String top = Examples.IDENTIFIER;
            String script = "read_verilog circuit.v; synth -noabc -top " + top
                    + "; check -assert; select -assert-none t:*latch* t:*LATCH*; hierarchy -top " + top
                    + "_gates; write_blif theirs.blif";
            assertThat(Outside.run(folder, "yosys", "-q", "-p", script)).isEmpty();
            assertThat(Outside.run(folder, "berkeley-abc", "-q", "cec -n ours.blif theirs.blif"))
                    .contains("Networks are equivalent");
        }
    }

    /** Runs some steps, resets, and leaves an idle edge before each step, so that both controls are tested. */
    private static String bench(Conformance.Case example) {
        int groups = example.circuit().groups().size();
        List<String> ports = new ArrayList<>();
        if (example instanceof Conformance.Synth
                || (example instanceof Conformance.Table table
                        && table.columns().window() > 1)) {
            ports.add("clk, reset, enable");
        }
        int cells = Examples.row(example, 0).length;
        if (!(example instanceof Conformance.Synth)) {
            ports.add(example instanceof Conformance.Table ? "row, missing" : "missing");
        }
        ports.add(joined(groups, ", ", group -> "n" + group) + (isClassifier(example) ? ", winner" : ""));
        StringBuilder bench = new StringBuilder("module bench;\nreg clk = 0, reset = 0, enable = 1;\n");
        bench.append("reg [%d:0] row = 0;\nreg [%d:0] missing = 0;\n"
                .formatted(Math.max(0, cells * WIDTH - 1), Math.max(0, cells - 1)));
        for (int group = 0; group < groups; group++) {
            bench.append("wire [%d:0] n%d;\n"
                    .formatted(example.circuit().groups().get(group).bits() - 1, group));
        }
        bench.append(isClassifier(example) ? "wire [7:0] winner;\n" : "wire winner = 0;\n");
        String parameters = example instanceof Conformance.Table ? "#(" + WIDTH + ", " + FRACTION + ")" : "";
        bench.append("%s %s circuit (%s);\n".formatted(Examples.IDENTIFIER, parameters, String.join(", ", ports)));
        bench.append("task tick; begin #1 clk = 1; #1 clk = 0; end endtask\n");
        bench.append("task step; begin enable = 0; tick; $display(%s, \" \", winner); enable = 1; tick; end endtask\n"
                .formatted(joined(groups, ", \" \", ", group -> "n" + group)));
        bench.append("initial begin\ntick; tick; reset = 1; tick; reset = 0;\n");
        for (int step = 0; step < example.steps(); step++) {
            bench.append(inputs(example, Examples.row(example, step))).append("step;\n");
        }
        return bench.append("end\nendmodule\n").toString();
    }

    /** A logic circuit's bits travel on the wires called missing. */
    private static String inputs(Conformance.Case example, double[] row) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < row.length; at++) {
            boolean flag = example instanceof Conformance.Table ? Double.isNaN(row[at]) : row[at] != 0;
            text.append("missing[%d] = %d; ".formatted(at, flag ? 1 : 0));
            if (example instanceof Conformance.Table table && !flag) {
                int shift = table.columns().columns().get(at) instanceof Column.OneHot ? 0 : FRACTION;
                BigInteger cell = new BigDecimal(Math.scalb(row[at], shift)).toBigIntegerExact();
                text.append("row[%d +: %d] = %2$d'h%x; "
                        .formatted(at * WIDTH, WIDTH, cell.mod(BigInteger.ONE.shiftLeft(WIDTH))));
            }
        }
        return text.toString();
    }

    private static boolean isClassifier(Conformance.Case example) {
        return example.circuit().output() instanceof OutputStage.Classes;
    }
}
