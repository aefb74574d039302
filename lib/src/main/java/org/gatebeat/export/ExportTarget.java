package org.gatebeat.export;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.job.SafeFiles;

/**
 * A world that circuits are written for.
 *
 * <pre>{@code
 * ExportTarget.named("wasm").orElseThrow().write(circuit, Path.of("song.wasm"), "song");
 * }</pre>
 */
public final class ExportTarget {
    /** Does what {@link ExportTarget#write} says. */
    @FunctionalInterface
    private interface Writer {
        Exported write(Circuit circuit, Path output, String title);
    }

    private static final List<ExportTarget> ALL = List.of(
            file("blif", "a netlist for ABC and Yosys", (circuit, file, _) -> Blif.write(circuit, file), "blif")
                    .withExtraStages(),
            file(
                    "bytebeat",
                    "an expression, and a link that plays it",
                    (circuit, file, _) -> Bytebeat.write(Bytebeat.of(circuit), file),
                    "js"),
            file("c", "one C or C++ source file", CSource::write, "c", "cpp").withExtraStages(),
            folder("bela", "a project for Bela's IDE", (circuit, folder, _) -> BelaProject.write(circuit, folder))
                    .withExtraStages(),
            file("verilog", "synthesisable modules", Verilog::write, "v"),
            file("faust", "Faust functions; a .lib has no process", Faust::write, "dsp", "lib"),
            file("wasm", "a WebAssembly module", Wasm::write, "wasm"),
            file("html", "the Bend page, as one file that works offline", Html::write, "html")
                    .withExtraStages(),
            file("scorecard", "a small synth as a link and a QR code", ScoreCard::write, "png"),
            file("pru", "assembly and machine words for a BeagleBone's PRU", Pru::write, "s"),
            folder("bela-pru", "a Bela project whose synth runs on the free PRU", Pru::writeBelaProject));

    private final String name;
    private final String summary;
    private final Writer writer;

    /** Those of its files, the usual one first. A folder has none. */
    private final List<String> extensions;

    private final boolean takesExtraStages;

    private ExportTarget(
            String name, String summary, Writer writer, List<String> extensions, boolean takesExtraStages) {
        this.name = name;
        this.summary = summary;
        this.writer = writer;
        this.extensions = extensions;
        this.takesExtraStages = takesExtraStages;
    }

    /** Every target, the default first. */
    public static List<ExportTarget> all() {
        return ALL;
    }

    /** The target of this name, in any letter case. */
    public static Optional<ExportTarget> named(String name) {
        return ALL.stream().filter(target -> target.name.equalsIgnoreCase(name)).findFirst();
    }

    /** The target that an output's extension stands for. */
    public static Optional<ExportTarget> forOutput(Path output) {
        String extension = SafeFiles.extension(output);
        return ALL.stream()
                .filter(target -> target.extension().equals(extension) || target.extensions.contains(extension))
                .findFirst();
    }

    public String name() {
        return name;
    }

    /** A few words for the help. */
    public String summary() {
        return summary;
    }

    /** What ends the name of an output that Gatebeat names. */
    public String extension() {
        return isFolder() ? name : extensions.getFirst();
    }

    /** Whether the output is a folder of files. */
    public boolean isFolder() {
        return extensions.isEmpty();
    }

    /**
     * Writes one circuit, or refuses it with a {@link org.gatebeat.job.BadInputException} and writes nothing.
     *
     * @param title what the circuit is called in the other world. It may be any text: each target makes it safe
     */
    public Exported write(Circuit circuit, Path output, String title) {
        if (!takesExtraStages) {
            circuit.requireNoExtraStage("the " + name + " export");
        }
        return writer.write(circuit, output, title);
    }

    private static ExportTarget file(String name, String summary, Writer writer, String... extensions) {
        return new ExportTarget(name, summary, writer, List.of(extensions), false);
    }

    private static ExportTarget folder(String name, String summary, Writer writer) {
        return new ExportTarget(name, summary, writer, List.of(), false);
    }

    /** Only such a target's writer is given a circuit with an {@link Circuit#extraStage}. */
    private ExportTarget withExtraStages() {
        return new ExportTarget(name, summary, writer, extensions, true);
    }
}
