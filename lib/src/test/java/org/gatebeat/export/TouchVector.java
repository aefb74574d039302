package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.testing.Outside;

/** A row of the table of test vectors in docs/touch-pad.md. */
record TouchVector(double x, double y, double size, List<Integer> gates) {
    /** The page's circuit. With its input high, an output bit is high unless its gate is held. */
    static final Circuit CIRCUIT = new Circuit(
            new InputStage.Bits(1),
            new Netlist(
                    1,
                    new byte[] {7, 7, 7, 7, 7, 7, 7, 7, 7},
                    new int[] {1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 3, 1, 5, 1, 4, 1, 7, 1},
                    IntStream.range(0, 9).map(gate -> 2 * (gate + 2)).toArray()),
            List.of(OutputGroup.positional(9)),
            new OutputStage.Words());

    private static final Pattern ROW =
            Pattern.compile("(?m)^\\| (-?[.\\d]+) \\| (-?[.\\d]+) \\| (-?[.\\d]+) \\|(.*)\\|$");

    static List<TouchVector> all() throws IOException {
        List<TouchVector> vectors = ROW.matcher(Files.readString(Outside.ROOT.resolve("docs/touch-pad.md")))
                .results()
                .map(row -> new TouchVector(
                        Double.parseDouble(row.group(1)),
                        Double.parseDouble(row.group(2)),
                        Double.parseDouble(row.group(3)),
                        Pattern.compile("\\d+")
                                .matcher(row.group(4))
                                .results()
                                .map(gate -> Integer.valueOf(gate.group()))
                                .toList()))
                .toList();
        assertThat(vectors).hasSizeGreaterThan(8);
        return vectors;
    }
}
