package org.gatebeat.export;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.job.SafeFiles;

/**
 * Writes a circuit as BLIF, gate for gate, with its holds and adders. Inputs {@code x0, x1...} and outputs {@code y0,
 * y1...} are listed least significant bit first, and gate {@code n} drives {@code gn}.
 */
public final class Blif {
    private final Netlist netlist;
    private final Writer out;

    private Blif(Netlist netlist, Writer out) {
        this.netlist = netlist;
        this.out = out;
    }

    /** The stages are left out, and the result says so if that loses more than thresholds. */
    public static Exported write(Circuit circuit, Path file) {
        SafeFiles.write(file, draft -> {
            try (Writer out = Files.newBufferedWriter(draft)) {
                new Blif(circuit.withAdders(), out).writeModel();
            }
        });
        return circuit.extraStage()
                .map(stage -> Exported.NOTHING.note("BLIF takes only bits: it holds the gates without %s", stage))
                .orElse(Exported.NOTHING);
    }

    private void writeModel() throws IOException {
        out.write(".model gatebeat\n");
        writePorts(".inputs", "x", netlist.inputs());
        writePorts(".outputs", "y", netlist.outputCount());
        for (int gate = 0; gate < netlist.size(); gate++) {
            writeNames(netlist.effectiveFunction(gate), netlist.a(gate), netlist.b(gate), "g" + gate);
        }
        for (int index = 0; index < netlist.outputCount(); index++) {
            int wire = Literal.wire(netlist.output(index));
            GateFunction function = wire == 0
                    ? GateFunction.constant(netlist.output(index) == Literal.TRUE)
                    : GateFunction.A.withInverted(Literal.isInverted(netlist.output(index)), false);
            writeNames(function, wire, wire, "y" + index);
        }
        out.write(".end\n");
    }

    private void writePorts(String keyword, String prefix, int count) throws IOException {
        out.write(keyword);
        for (int index = 0; index < count; index++) {
            out.write(" " + prefix + index);
        }
        out.write("\n");
    }

    /** Lists only the inputs that are read: ABC rejects a table that has inputs but no rows. */
    private void writeNames(GateFunction function, int a, int b, String name) throws IOException {
        boolean readsA = function.readsA();
        boolean readsB = function.readsB();
        out.write(".names " + (readsA ? name(a) + " " : "") + (readsB ? name(b) + " " : "") + name + "\n");
        for (int x = 0; x <= (readsA ? 1 : 0); x++) {
            for (int y = 0; y <= (readsB ? 1 : 0); y++) {
                if (function.apply(x == 1, y == 1)) {
                    String row = (readsA ? "" + x : "") + (readsB ? "" + y : "");
                    out.write(row.isEmpty() ? "1\n" : row + " 1\n");
                }
            }
        }
    }

    private String name(int wire) {
        return wire <= netlist.inputs() ? "x" + (wire - 1) : "g" + (wire - netlist.wireOf(0));
    }
}
