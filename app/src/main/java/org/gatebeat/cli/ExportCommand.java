package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.export.ExportOptions;
import org.gatebeat.export.ExportTarget;
import org.gatebeat.export.Exported;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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
    @Parameters(paramLabel = "X.gates", description = "The circuit.")
    Path file;

    @Option(
            names = "--to",
            order = 1,
            paramLabel = "TARGET",
            completionCandidates = TargetLines.class,
            description =
                    "Default: the one that the output's extension names, or with no -o, blif.${COMPLETION-CANDIDATES}")
    @Nullable
    String to;

    @Option(
            names = "-o",
            order = 2,
            paramLabel = "PATH",
            description = "Where to save. Default: a new name in this folder.")
    @Nullable
    Path named;

    @Override
    Report run() {
        ExportTarget target = target();
        Circuit circuit = GatesFile.read(file);
        Path output = output(target);
        Exported exported;
        try {
            exported = target.writer().write(circuit, output, ExportOptions.named(Outputs.stem(file)));
        } catch (BadInputException fault) {
            throw String.valueOf(fault.getMessage()).startsWith(output.toString()) ? fault : fault.in(file);
        }
        Report report = new Report().field("target", target.name()).field("gates", circuit.gateCount());
        exported.fields().forEach(report::field);
        exported.notes().forEach(note -> report.line("%s", note));
        return report.wrote("output", output);
    }

    private ExportTarget target() {
        List<ExportTarget> all = ExportTarget.all();
        String names = all.stream().map(ExportTarget::name).collect(Collectors.joining(", "));
        if (to == null) {
            return all.stream()
                    .filter(target -> named == null || target.extension().equals(SafeFiles.extension(named)))
                    .findFirst()
                    .orElseThrow(() ->
                            badUsage("'" + named + "' does not say what to write. Add --to, with one of " + names));
        }
        return ExportTarget.named(to).orElseThrow(() -> badUsage("--to is '" + to + "', but must be one of " + names));
    }

    /** A target that writes a folder checks it itself. */
    private Path output(ExportTarget target) {
        return target.isFolder() && named != null
                ? named
                : Outputs.choose(named, Outputs.stem(file), target.extension(), List.of(file));
    }

    /** The list of targets in the help. It is one item, since picocli puts commas between items. */
    static final class TargetLines implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of(ExportTarget.all().stream()
                            .map(target -> "%n" + target.name() + ": " + target.summary())
                            .collect(Collectors.joining()))
                    .iterator();
        }
    }
}
