package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.export.ExportTarget;
import org.gatebeat.export.Exported;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a circuit for another world.",
        footer = {
            "  gatebeat random --seed 7 -o seven.gates",
            "  gatebeat export seven.gates --to blif -o seven.blif",
            "  gatebeat export seven.gates --to bytebeat -o seven.js",
            "  gatebeat export seven.gates -o seven.wasm",
            "  gatebeat export seven.gates --to faust -o seven.lib",
            "  gatebeat export seven.gates --to scorecard -o card.png",
            "  gatebeat export seven.gates --to bela -o seven-bela",
            "  gatebeat export seven.gates --to pru -o seven.s"
        })
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "CIRCUIT", description = "A .gates file.")
    Path file;

    @Option(
            names = "--to",
            order = 1,
            paramLabel = "KIND",
            completionCandidates = TargetNames.class,
            description = "What to write. Default: by the extension of -o, or else blif.${bundle:targets}")
    @Nullable
    String to;

    @Mixin
    Destination destination = Destination.described("Where to save. Default: a new name in this folder.");

    @Override
    Report run() {
        ExportTarget target = target();
        Circuit circuit = GatesFile.read(file);
        Path output = output(target);
        Exported exported;
        try {
            exported = target.write(circuit, output, SafeFiles.stem(file));
        } catch (BadInputException fault) {
            // A failure to write is the output's, and any other the circuit's.
            throw String.valueOf(fault.getMessage()).startsWith(output.toString()) ? fault : fault.in(file);
        }
        Report report = new Report().field("target", target.name()).field("gates", circuit.gateCount());
        report.fields(exported.fields());
        exported.notes().forEach(note -> report.line("%s", note));
        return report.wrote("output", output);
    }

    private ExportTarget target() {

        String names = String.join(", ", new TargetNames());
        Path named = destination.named().orElse(null);
        if (to == null) {
            return named == null
                    ? ExportTarget.all().getFirst()
                    : ExportTarget.forOutput(named)
                            .orElseThrow(() -> new BadUsage("-o is " + named
                                    + ", which does not say what to write. Add --to, with one of " + names + "."));
        }
        return ExportTarget.named(to)
                .orElseThrow(() -> new BadUsage("--to is '" + to + "', but must be one of " + names + "."));
    }

    /** A target that writes a folder checks it itself. */
    private Path output(ExportTarget target) {
        return destination
                .named()
                .filter(_ -> target.isFolder())
                .orElseGet(() -> destination.chooseAs(target.extension(), SafeFiles.stem(file), List.of(file)));
    }

    /** For the shell's completion. */
    static final class TargetNames implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return ExportTarget.all().stream().map(ExportTarget::name).iterator();
        }
    }
}
