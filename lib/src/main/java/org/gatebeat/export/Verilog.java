package org.gatebeat.export;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;

/**
 * Writes a circuit as synthesisable Verilog-2005: one module of gates and adders, with the ports of the BLIF export,
 * and one round it with the input and output stages.
 */
final class Verilog {
    private static final Listing.Operators OPERATORS = new Listing.Operators("1'b0", "^", "~", "");

    /** The least default number of bits on either side of a cell's binary point. */
    private static final int HALF_CELL = 16;

    /** How finely the default fraction divides the gap between two thresholds, in bits. */
    private static final int GAP_BITS = 8;

    private final Circuit circuit;
    private final Netlist netlist;
    private final String name;
    private final Listing out = new Listing();

    private Verilog(Circuit circuit, String name) {
        this.circuit = circuit;
        this.name = name;
        netlist = circuit.withAdders();
    }

    static Exported write(Circuit circuit, Path file, String title) {
        Verilog verilog = new Verilog(circuit, Listing.identifier(title));
        verilog.out.heading("//", circuit, title);
        verilog.writeGates();
        verilog.writeStages();
        verilog.out.write(file);
        return Exported.NOTHING.note("The top module is %s.", verilog.name).field("module", verilog.name);
    }

    private void writeGates() {
        out.line("\n// The gates and adders alone. Both ports have their least significant bit first.");
        out.line(
                "module %s_gates (input wire %s x, output wire %s y);",
                name, range(netlist.inputs()), range(netlist.outputCount()));
        for (int gate = 0; gate < netlist.size(); gate++) {
            String value = Listing.expression(
                    netlist.effectiveFunction(gate), wire(netlist.a(gate)), wire(netlist.b(gate)), OPERATORS);
            out.line("  wire g%d = %s;", gate, value);
        }
        for (int index = 0; index < netlist.outputCount(); index++) {
            out.line("  assign y[%d] = %s;", index, OPERATORS.literal(netlist.output(index), this::wire));
        }
        out.line("endmodule\n");
    }

    private void writeStages() {
        out.legend(circuit);
        switch (circuit.input()) {
            case InputStage.Bits _ -> writeHeader("", false, List.of("input wire " + range(netlist.inputs()) + " x"));
            case InputStage.Clock clock -> writeClock(clock);
            case InputStage.Columns table -> writeColumns(table);
        }
        out.line("  wire %s y;", range(netlist.outputCount()));
        out.line("  %s_gates gates (.x(x), .y(y));", name);
        for (int group = 0, digit = 0; group < groups(); digit += bits(group), group++) {
            out.line("  assign %s = y[%d +: %d];", number(group), digit, bits(group));
        }
        if (circuit.output() instanceof OutputStage.Classes) {
            writeWinner();
        }
        out.line("endmodule");
    }

    private void writeHeader(String parameters, boolean clocked, List<String> inputs) {
        List<String> ports = new ArrayList<>();
        if (clocked) {
            ports.addAll(List.of("input wire clk", "input wire reset", "input wire enable"));
        }
        ports.addAll(inputs);
        String sign = circuit.output() instanceof OutputStage.Audio audio && audio.signed() ? "signed " : "";
        for (int group = 0; group < groups(); group++) {
            ports.add("output wire " + sign + range(bits(group)) + " " + number(group));
        }
        if (circuit.output() instanceof OutputStage.Classes) {
            ports.add("output wire " + range(digits(groups() - 1)) + " winner");
        }
        out.line("module %s %s(\n  %s\n);", name, parameters, String.join(",\n  ", ports));
    }

    private void writeClock(InputStage.Clock clock) {
        out.line("// Raise enable for one edge of clk %s times a second. Reset is synchronous.", clock.rate());
        writeHeader("", true, List.of());
        out.line("  reg %s x = 0;", range(clock.bits()));
        out.line("  always @(posedge clk)\n    if (reset) x <= 0;");
        out.line("    else if (enable) x <= x == %d'd%d ? 1'b0 : x + 1'b1;", clock.bits(), clock.loop() - 1);
    }

    private void writeColumns(InputStage.Columns table) {
        int whole = HALF_CELL;
        int fraction = HALF_CELL;
        for (Column column : table.columns()) {
            whole = Math.max(whole, wholeBits(column));
            fraction = Math.max(fraction, fractionBits(column));
        }
        int finest = Math.max(fraction, Long.SIZE);
        int columns = Math.max(1, table.columns().size());
        out.line("// Column n is row[n*WIDTH +: WIDTH], and missing[n] says that it has no value. A number is signed,");
        out.line("// with FRACTION bits (at most %d) after the binary point. A category is a plain integer.", finest);
        if (table.window() > 1) {
            out.line("// An edge of clk with enable high moves the row into the window. Reset is synchronous.");
        }
        writeHeader(
                "#(parameter WIDTH = " + (whole + fraction) + ", parameter FRACTION = " + fraction + ") ",
                table.window() > 1,
                List.of("input wire [" + columns + "*WIDTH-1:0] row", "input wire " + range(columns) + " missing"));
        for (int column = 0; column < table.columns().size(); column++) {
            out.line("  wire signed [WIDTH-1:0] cell%d = row[%d*WIDTH +: WIDTH];", column, column);
        }
        List<RowBit> bits = RowBit.of(table);
        out.line("  wire %s newest%s;", range(bits.size()), bits.isEmpty() ? " = 0" : "");
        for (int index = 0; index < bits.size(); index++) {
            RowBit bit = bits.get(index);
            out.line(
                    "  assign newest[%d] = missing[%d] ? 1'b%d : %s;",
                    index, bit.column(), bit.whenMissing() ? 1 : 0, test(bit, finest));
        }
        writeWindow(table);
    }

    private void writeWindow(InputStage.Columns table) {
        if (table.window() == 1) {
            out.line("  wire %s x = newest;", range(table.bits()));
            return;
        }
        String older = range(table.bits() - table.rowBits());
        out.line("  reg started = 0;\n  reg %s older;", older);
        out.line("  wire %s x = {started ? older : {%d{newest}}, newest};", range(table.bits()), table.window() - 1);
        out.line("  always @(posedge clk)\n    if (reset) started <= 0;");
        out.line("    else if (enable) begin\n      started <= 1;\n      older <= x%s;\n    end", older);
    }

    /** A whole number is above a real one exactly when it is above its floor, so no rounding changes a bit. */
    private static String test(RowBit bit, int finest) {
        return switch (bit.test()) {
            case NEVER -> "1'b0";
            case EQUAL -> "cell" + bit.column() + " == " + (int) bit.value();
            case ABOVE -> {
                BigInteger floor = new BigDecimal(bit.value())
                        .multiply(new BigDecimal(BigInteger.ONE.shiftLeft(finest)))
                        .setScale(0, RoundingMode.FLOOR)
                        .toBigIntegerExact();
                int width = floor.bitLength() + 1;
                yield String.format(
                        Locale.ROOT,
                        "cell%d > (%d'sh%x >>> (%d - FRACTION)) /* %s */",
                        bit.column(),
                        width,
                        floor.mod(BigInteger.ONE.shiftLeft(width)),
                        finest,
                        bit.value());
            }
        };
    }

    private static int wholeBits(Column column) {
        double largest = column.bits();
        if (column instanceof Column.Thermometer scale) {
            largest = Math.max(Math.abs(scale.least()), Math.abs(scale.most()));
            for (double threshold : scale.thresholds()) {
                largest = Math.max(largest, Math.abs(threshold));
            }
        }
        // One bit for the leading digit, one for the sign, and one for values beyond those of training.
        return Math.getExponent(largest) + 3;
    }

    private static int fractionBits(Column column) {
        if (!(column instanceof Column.Thermometer scale)) {
            return 0;
        }
        double gap = scale.most() > scale.least() ? scale.most() - scale.least() : 1;
        for (int index = 1; index < scale.thresholds().size(); index++) {
            gap = Math.min(
                    gap, scale.thresholds().get(index) - scale.thresholds().get(index - 1));
        }
        return GAP_BITS - Math.getExponent(gap);
    }

    private void writeWinner() {
        String best = range(
                circuit.groups().stream().mapToInt(OutputGroup::bits).max().orElseThrow());
        String place = range(digits(groups() - 1));
        out.line("  wire %s best0 = score0;\n  wire %s leader0 = 0;", best, place);
        for (int next = 1; next < groups(); next++) {
            out.line("  wire %1$s best%2$d = score%2$d > best%3$d ? score%2$d : best%3$d;", best, next, next - 1);
            out.line("  wire %1$s leader%2$d = score%2$d > best%3$d ? %2$d : leader%3$d;", place, next, next - 1);
        }
        out.line("  assign winner = leader%d;", groups() - 1);
    }

    private String number(int group) {
        return switch (circuit.output()) {
                    case OutputStage.Audio _ -> "sample";
                    case OutputStage.Classes _ -> "score";
                    case OutputStage.Numbers _, OutputStage.Words _ -> "number";
                }
                + group;
    }

    private int groups() {
        return circuit.groups().size();
    }

    private int bits(int group) {
        return circuit.groups().get(group).bits();
    }

    private String wire(int wire) {
        return wire == 0
                ? OPERATORS.low()
                : wire <= netlist.inputs() ? "x[" + (wire - 1) + "]" : "g" + (wire - netlist.wireOf(0));
    }

    private static int digits(int number) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(number);
    }

    /** Verilog has no empty vector, so that has one unused bit. */
    private static String range(int bits) {
        return "[" + Math.max(0, bits - 1) + ":0]";
    }
}
