package org.gatebeat.export;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/**
 * Brings circuits in from other tools.
 *
 * <pre>{@code
 * Circuit logic = Imports.read(Path.of("song.blif"));
 * Circuit synth = Imports.asSynth(logic, 8000, OptionalLong.empty(), OptionalInt.empty(), false);
 * }</pre>
 */
public final class Imports {
    /** What the names and tables of a netlist, or the tree of a model, take in memory. */
    private static final int HEAP_PER_BYTE = 24;

    // How PyTorch's checkpoints start.
    private static final String ZIP = "PK";
    private static final byte PICKLE = (byte) 0x80;

    private Imports() {}

    /** A BLIF netlist as a logic circuit, or a model that {@code gatebeat.saving} wrote as a classifier or regressor. */
    public static Circuit read(Path file) {
        byte[] bytes = SafeFiles.read(file, Limits.MODEL_FILE_BYTES);
        return BadInputException.naming(file, () -> parse(bytes));
    }

    /**
     * A logic circuit as a synth: its inputs are the clock, and its output groups the channels.
     *
     * @param loop the samples before the clock returns to zero, if not all that it can count
     * @param channels to divide the outputs evenly among, in place of the groups
     */
    public static Circuit asSynth(Circuit logic, double rate, OptionalLong loop, OptionalInt channels, boolean signed) {
        if (!(logic.input() instanceof InputStage.Bits(int bits))) {
            throw new BadInputException("it is a %s, and only a BLIF netlist can become a synth.", logic.role());
        }
        Limits.within("A synth's inputs are its clock, and their number", bits, 1, InputStage.Clock.MAX_BITS);
        int outputs = logic.netlist().outputCount();
        List<OutputGroup> groups = logic.groups();
        int widest = groups.stream().mapToInt(OutputGroup::bits).max().orElseThrow();
        if (channels.isPresent()) {
            int count = Limits.within("The number of channels", channels.getAsInt(), 1, Limits.CHANNELS);
            if (outputs % count != 0) {
                throw new BadInputException("its %d outputs do not divide among %d channels.", outputs, count);
            }
            widest = outputs / count;
            groups = Collections.nCopies(count, OutputGroup.positional(Math.min(widest, Integer.SIZE)));
        }
        if (widest > OutputStage.Audio.MAX_BITS) {
            throw new BadInputException(
                    "a sample has at most %d bits, and it has %d outputs. Divide them with --channels, or drop some.",
                    OutputStage.Audio.MAX_BITS, outputs);
        }
        InputStage clock = new InputStage.Clock(bits, loop.orElse(1L << bits), rate);
        return new Circuit(clock, logic.netlist(), groups, new OutputStage.Audio(signed), logic.holds());
    }

    private static Circuit parse(byte[] bytes) {
        Limits.requireHeap("reading it", (long) HEAP_PER_BYTE * bytes.length);
        String text = new String(bytes, StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
        if (text.isBlank()) {
            throw new BadInputException("it is empty. Give a BLIF netlist or a saved model.");
        }
        if (text.startsWith(ZIP) || bytes[0] == PICKLE) {
            throw new BadInputException("it looks like a PyTorch checkpoint, which Gatebeat cannot read. In Python,"
                    + " write the live model with gatebeat.saving.save, and import that file.");
        }
        return text.stripLeading().startsWith("{") ? SavedModel.parse(text) : BlifReader.parse(text);
    }
}
