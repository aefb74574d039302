package org.gatebeat.circuit;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/** Reads and writes {@code .gates} files, as docs/gates-format.md specifies them. */
public final class GatesFile {
    public static final String EXTENSION = "gates";
    public static final int VERSION = 1;

    private static final byte[] MAGIC = "GATEBEAT".getBytes(StandardCharsets.US_ASCII);
    private static final int HEADER_BYTES = MAGIC.length + Integer.BYTES;
    private static final String GATES = "GATE";
    private static final String GROUPS = "GRPS";
    private static final String HOLDS = "HOLD";
    private static final String END = "END ";

    private GatesFile() {}

    public static Circuit read(Path file) {
        if (!recognises(file)) {
            throw notACircuit().in(file);
        }
        byte[] bytes = SafeFiles.read(file, Limits.MODEL_FILE_BYTES);
        return BadInputException.naming(file, () -> decode(bytes));
    }

    /** Whether the file starts as a circuit does, whatever its name. */
    public static boolean recognises(Path file) {
        return startsWell(SafeFiles.head(file, MAGIC.length));
    }

    public static void write(Circuit circuit, Path file) {
        SafeFiles.write(file, draft -> Files.write(draft, encode(circuit)));
    }

    public static byte[] encode(Circuit circuit) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes(SectionWriter.littleEndian(HEADER_BYTES)
                .put(MAGIC)
                .putInt(VERSION)
                .array());
        StageSections.write(circuit.input()).forEach(section -> file.writeBytes(section.framed()));
        for (SectionWriter section : List.of(
                writeNetlist(circuit.netlist()),
                writeHolds(circuit.holds()),
                writeGroups(circuit.groups()),
                StageSections.write(circuit.output()),
                new SectionWriter(END))) {
            file.writeBytes(section.framed());
        }
        return file.toByteArray();
    }

    public static Circuit decode(byte[] bytes) {
        if (!startsWell(bytes)) {
            throw notACircuit();
        }
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        readHeader(file);
        InputStage input = readInput(file);
        Netlist netlist = next(file, Map.of(GATES, in -> readNetlist(in, input.bits())));
        Map<Integer, Boolean> holds = next(file, Map.of(HOLDS, GatesFile::readHolds));
        List<OutputGroup> groups = next(file, Map.of(GROUPS, GatesFile::readGroups));
        OutputStage output = next(file, StageSections.OUTPUTS);
        Circuit circuit = next(file, Map.of(END, _ -> new Circuit(input, netlist, groups, output, holds)));
        if (file.hasRemaining()) {
            throw new BadInputException("%d stray bytes follow its last section. Save it again.", file.remaining());
        }
        return circuit;
    }

    /** A cut-off start counts, so that such a file is called truncated. */
    private static boolean startsWell(byte[] bytes) {
        int length = Math.min(bytes.length, MAGIC.length);
        return length > 0 && Arrays.equals(bytes, 0, length, MAGIC, 0, length);
    }

    private static BadInputException notACircuit() {
        return new BadInputException("it is not a circuit. Give a .gates file, such as `gatebeat learn` writes.");
    }

    private static void readHeader(ByteBuffer file) {
        if (file.remaining() < HEADER_BYTES) {
            throw new BadInputException("it is truncated within its header. Copy or save it again.");
        }
        long version = Integer.toUnsignedLong(file.position(MAGIC.length).getInt());
        if (version != VERSION) {
            throw new BadInputException(
                    "it has format version %d, and this Gatebeat reads version %d. Use a newer Gatebeat.",
                    version, VERSION);
        }
    }

    private static InputStage readInput(ByteBuffer file) {
        InputStage input;
        if (comesNext(file, StageSections.MEL)) {
            LogMel mel = nextRequired(file).parse(StageSections::readMel);
            input = next(
                    file,
                    Map.of(
                            StageSections.COLUMNS,
                            in -> StageSections.readColumns(in).withMel(mel)));
        } else {
            input = next(file, StageSections.INPUTS);
        }
        return input instanceof InputStage.Columns table && comesNext(file, StageSections.FRONT)
                ? nextRequired(file).parse(in -> table.withFront(StageSections.readFront(in)))
                : input;
    }

    private static boolean comesNext(ByteBuffer file, String tag) {
        return nextRequired(file.duplicate().order(file.order())).tag().equals(tag);
    }

    private static SectionReader nextRequired(ByteBuffer file) {
        SectionReader section = new SectionReader(file);
        while (Character.isLowerCase(section.tag().charAt(0))) {
            section = new SectionReader(file);
        }
        return section;
    }

    /** Parses the next required section, which must be one of {@code parsers}. Optional sections are skipped. */
    private static <T> T next(ByteBuffer file, Map<String, Function<SectionReader, T>> parsers) {
        SectionReader section = nextRequired(file);
        String tag = section.tag();
        Function<SectionReader, T> parser = parsers.get(tag);
        if (parser != null) {
            return section.parse(parser);
        }
        boolean known = Set.of(StageSections.MEL, StageSections.FRONT, GATES, HOLDS, GROUPS, END)
                        .contains(tag)
                || StageSections.INPUTS.containsKey(tag)
                || StageSections.OUTPUTS.containsKey(tag);
        throw known
                ? new BadInputException("%s is out of order. Save the file again.", section)
                : new BadInputException("%s is required but unknown. Use a newer Gatebeat.", section);
    }

    /** Sources are stored as distances back from the gate, which are mostly one or two bytes. */
    private static SectionWriter writeNetlist(Netlist netlist) {
        SectionWriter out = new SectionWriter(GATES).number(netlist.size());
        for (int gate = 0; gate < netlist.size(); gate++) {
            int wire = netlist.wireOf(gate);
            out.number(netlist.function(gate).number())
                    .number(wire - netlist.a(gate))
                    .number(wire - netlist.b(gate));
        }
        out.number(netlist.outputCount());
        Arrays.stream(netlist.outputs()).forEach(out::number);
        return out;
    }

    private static Netlist readNetlist(SectionReader in, int inputs) {
        byte[] functions = new byte[Limits.within("The number of gates", in.count(), 0, Limits.GATES)];
        int[] sources = new int[2 * functions.length];
        for (int gate = 0; gate < functions.length; gate++) {
            functions[gate] = (byte) in.number(GateFunction.COUNT - 1);
            sources[2 * gate] = 1 + inputs + gate - in.number();
            sources[2 * gate + 1] = 1 + inputs + gate - in.number();
        }
        int[] outputs = new int[Limits.within("The number of output wires", in.count(), 0, Limits.OUTPUT_WIRES)];
        for (int output = 0; output < outputs.length; output++) {
            outputs[output] = in.number();
        }
        return new Netlist(inputs, functions, sources, outputs);
    }

    private static SectionWriter writeHolds(Map<Integer, Boolean> holds) {
        SectionWriter out = new SectionWriter(HOLDS).number(holds.size());
        holds.forEach((gate, value) -> out.number(gate).flag(value));
        return out;
    }

    private static Map<Integer, Boolean> readHolds(SectionReader in) {
        Map<Integer, Boolean> holds = new TreeMap<>();
        for (int left = in.count(); left > 0; left--) {
            int gate = in.number();
            if (holds.put(gate, in.flag()) != null) {
                throw new BadInputException("Gate %d is held twice.", gate);
            }
        }
        return holds;
    }

    private static SectionWriter writeGroups(List<OutputGroup> groups) {
        SectionWriter out = new SectionWriter(GROUPS);
        return out.list(
                groups,
                group -> out.flag(group.encoding() == OutputGroup.Encoding.GROUP_SUM)
                        .number(group.wires()));
    }

    private static List<OutputGroup> readGroups(SectionReader in) {
        return in.list(() -> in.flag() ? OutputGroup.sum(in.number()) : OutputGroup.positional(in.number()));
    }
}
