package org.gatebeat.export;

import static org.gatebeat.export.Listing.joined;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/**
 * Writes a circuit as Faust functions that need no other library. Unless the file is a {@code .lib}, it also defines
 * {@code process}. Faust's precedence is not C's, so everything is bracketed.
 */
final class Faust {
    private static final Listing.Operators OPERATORS = new Listing.Operators("0", "xor", "(", " xor 1)");

    /** Rates are counted in this many parts of a hertz. Two of the highest still add up within 31 bits. */
    private static final int PARTS = 256;

    private final Circuit circuit;
    private final Netlist netlist;
    private final String name;
    private final Listing out = new Listing();

    private Faust(Circuit circuit, String name) {
        this.circuit = circuit;
        this.name = name;
        netlist = circuit.heldNetlist().folded();
    }

    static Exported write(Circuit circuit, Path file, String title) {
        Faust faust = new Faust(circuit, Listing.identifier(title));
        if (faust.netlist.size() > Limits.FAUST_GATES) {
            throw new BadInputException(
                    "it has %,d gates, and Faust's compiler takes too long over more than %,d. Make a smaller circuit,"
                            + " or export it with --to c.",
                    faust.netlist.size(), Limits.FAUST_GATES);
        }
        faust.out.heading("//", circuit, title);
        faust.out.legend(circuit);
        faust.writeFunctions();
        if (!SafeFiles.extension(file).equals("lib")) {
            faust.out.line("\nprocess = %s;", faust.name);
        }
        faust.out.write(file);
        return Exported.NOTHING.note("The function is %s.", faust.name).field("function", faust.name);
    }

    private void writeFunctions() {
        switch (circuit.input()) {
            case InputStage.Bits(int bits) -> {
                writeNumbers("", bits, "bit", "Each input is a bit, high unless it is zero.");
                for (int bit = 0; bit < bits; bit++) {
                    out.line("  w%d = bit%d != 0;", bit + 1, bit);
                }
            }
            case InputStage.Clock clock -> {
                writeNumbers("count", 0, "", "The input is the clock's count, an integer.");
                for (int bit = 0; bit < clock.bits(); bit++) {
                    out.line("  w%d = (int(count) >> %d) & 1;", bit + 1, bit);
                }
            }
            case InputStage.Columns table -> writeColumns(table);
        }
        for (int gate = 0; gate < netlist.size(); gate++) {
            out.line(
                    "  w%d = %s;",
                    netlist.wireOf(gate),
                    Listing.expression(
                            netlist.function(gate), "w" + netlist.a(gate), "w" + netlist.b(gate), OPERATORS));
        }
        out.line("};\n");
        switch (circuit.output()) {
            case OutputStage.Words _ -> out.line("%1$s = %1$s_numbers;", name);
            case OutputStage.Audio _ -> writeAudio((InputStage.Clock) circuit.input());
            case OutputStage.Classes _ -> writeWinner();
            case OutputStage.Numbers _ -> writeScaled(name, "The quantities.");
        }
    }

    /** Opens the function that holds the gates. Its parameters are {@code first}, if any, and numbered ones. */
    private void writeNumbers(String first, int count, String stem, String comment) {
        String numbered = joined(count, ", ", index -> stem + index);
        String parameters = first + (first.isEmpty() || count == 0 ? "" : ", ") + numbered;
        out.line("\n// Each output group's whole number. %s", comment);
        out.line(
                "%s_numbers%s = %s with {",
                name, parameters.isEmpty() ? "" : "(" + parameters + ")", eachGroup(group -> "n" + group));
        int wire = 0;
        for (int index = 0; index < circuit.groups().size(); index++) {
            OutputGroup group = circuit.groups().get(index);
            out.line("  n%d = %s;", index, number(group.encoding(), wire, wire, wire + group.wires()));
            wire += group.wires();
        }
        out.line("  w0 = 0;");
    }

    /** A balanced tree, since the compiler recurses on each level of brackets. */
    private String number(OutputGroup.Encoding encoding, int first, int from, int to) {
        boolean sum = encoding == OutputGroup.Encoding.GROUP_SUM;
        if (to - from > 1) {
            int middle = (from + to) / 2;
            return "(" + number(encoding, first, from, middle) + (sum ? " + " : " | ")
                    + number(encoding, first, middle, to) + ")";
        }
        String bit = OPERATORS.literal(netlist.output(from), wire -> "w" + wire);
        return sum ? bit : "(" + bit + " << " + (from - first) + ")";
    }

    private void writeColumns(InputStage.Columns table) {
        boolean windowed = table.window() > 1;
        writeNumbers(
                windowed ? "fresh" : "",
                table.columns().size(),
                "cell",
                "The inputs are the columns, with NaN for a missing value."
                        + (windowed ? "\n// They are taken as the next row at each sample where fresh is not 0." : ""));
        out.line("  known(cell) = (cell > 0) | (cell <= 0);");
        if (windowed) {
            out.line("  take = fresh != 0;\n  started = (take : (| ~ _))';");
            out.line("  newest(bit) = select2(take, _, bit) ~ _;");
            out.line("  older(bit) = newest(select2(started, bit, bit'));");
        }
        List<RowBit> bits = RowBit.of(table);
        for (int index = 0; index < bits.size(); index++) {
            RowBit bit = bits.get(index);
            String cell = "cell" + bit.column();
            String test = switch (bit.test()) {
                case NEVER -> "0";
                case EQUAL -> cell + " == " + (int) bit.value();
                case ABOVE -> cell + " > " + threshold(index, bit.value());
            };
            String value = bit.whenMissing() ? "(" + test + ") | (known(" + cell + ") xor 1)" : test;
            out.line(windowed ? "  w%d = newest(%s);" : "  w%d = %s;", index + 1, value);
        }
        for (int wire = bits.size() + 1; wire <= table.bits(); wire++) {
            out.line("  w%d = older(w%d);", wire, wire - bits.size());
        }
    }

    /** A float is above a threshold exactly when it is above the last float that is not, so that one is named too. */
    private String threshold(int index, double value) {
        float nearest = (float) Math.clamp(value, -Float.MAX_VALUE, Float.MAX_VALUE);
        float floor = nearest > value && nearest > -Float.MAX_VALUE ? Math.nextDown(nearest) : nearest;
        if (floor == value) {
            return real(value);
        }
        out.line("  singleprecision t%d = %s;", index, real(floor));
        out.line("  doubleprecision quadprecision t%d = %s;", index, real(value));
        return "t" + index;
    }

    private void writeAudio(InputStage.Clock clock) {
        writeScaled(name + "_at", "The samples at any count of the clock.");
        out.line("");
        out.line("// The clock: %s counts a second at any sample rate, and %d in a loop.", clock.rate(), clock.loop());
        out.line(
                """
                %s_clock = (advance ~ _)' with {
                  rate = %d;
                  host = fconstant(int fSamplingFreq, <math.h>) * %d;
                  part = rate %% host;
                  phase = (+(part) : %%(host)) ~ _;
                  steps = (int((rate - part) / host + 0.5) + (phase < part)) %% %d;
                  loop = %s;
                  unsigned(n) = n xor (1 << 31);
                  advance(count) = count + steps - select2(unsigned(count) >= unsigned(loop - steps), 0, loop);
                };
                """,
                name,
                Math.round(clock.rate() * PARTS),
                PARTS,
                Math.min(clock.loop(), Integer.MAX_VALUE),
                "(" + (clock.loop() >>> 16 & 0xffff) + " << 16) | " + (clock.loop() & 0xffff));
        out.line("// The sound.\n%1$s = %1$s_clock : %1$s_at;", name);
    }

    private void writeWinner() {
        int last = circuit.groups().size() - 1;
        out.line("// The number of the winning class.\n%1$s = %1$s_numbers : winner with {", name);
        out.line("  winner(%s) = leader%d with {", eachGroup(group -> "n" + group), last);
        out.line("    unsigned(n) = n xor (1 << 31);\n    best0 = unsigned(n0);\n    leader0 = 0;");
        for (int next = 1; next <= last; next++) {
            out.line("    best%1$d = max(best%2$d, unsigned(n%1$d));", next, next - 1);
            out.line("    leader%1$d = select2(unsigned(n%1$d) > best%2$d, leader%2$d, %1$d);", next, next - 1);
        }
        out.line("  };\n};");
    }

    /** Faust's integers are signed, so a number from 2^31 up arrives negative. */
    private void writeScaled(String function, String comment) {
        String scales = eachGroup(group -> {
            Scale scale = Scale.of(circuit, group);
            return "scale(" + real(scale.offset()) + ", " + real(scale.step()) + ", " + scale.flip() + ")";
        });
        out.line("// %s\n%s = %s_numbers : %s with {", comment, function, name, scales);
        out.line("  unsigned(n) = float(n) + select2(n < 0, 0.0, 4294967296.0);");
        out.line("  scale(offset, step, flip, n) = offset + step * unsigned(n xor flip);\n};");
    }

    private String eachGroup(IntFunction<String> item) {
        return joined(circuit.groups().size(), ", ", item);
    }

    private static String real(double value) {
        return "(" + Double.toString(value).replace('E', 'e') + ")";
    }
}
