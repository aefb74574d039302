package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.export.Blif;
import org.gatebeat.export.Bytebeat;
import org.gatebeat.formula.ShareLinks;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a circuit for another world.",
        footer = {"  gatebeat random --seed 7 -o seven.gates", "  gatebeat export seven.gates --to blif -o seven.blif", "  gatebeat export seven.gates --to bytebeat -o seven.js"})
final class ExportCommand extends Subcommand {
    enum Target {
        BLIF,
        BYTEBEAT
    }

    @Parameters(paramLabel = "X.gates", description = "The circuit.")
    Path file;

    @Option(
            names = "--to",
            order = 1,
            paramLabel = "TARGET",
            description = "blif, a netlist for ABC and Yosys (the default), or bytebeat, an expression and a link.")
    Target target = Target.BLIF;

    @Option(
            names = "-o",
            order = 2,
            paramLabel = "PATH",
            description = "Where to save. Default: a new name in this folder.")
    @Nullable
    Path named;

    @Override
    Report run() {
        Circuit circuit = GatesFile.read(file);
        return switch (target) {
            case BLIF -> {
                Path output = Outputs.choose(named, Outputs.stem(file), "blif", List.of(file));
                Blif.write(circuit, output);
                yield new Report().field("gates", circuit.gateCount()).wrote("output", output);
            }
            case BYTEBEAT -> bytebeat(circuit);
        };
    }

    private Report bytebeat(Circuit circuit) {
        Path output = Outputs.choose(named, Outputs.stem(file), Song.EXTENSION, List.of(file));
        Song song;
        try {
            song = Bytebeat.of(circuit);
        } catch (BadInputException fault) {
            throw fault.in(file);
        }
        Bytebeat.write(song, output);
        String link = ShareLinks.encode(song);
        return new Report()
                .field("gates", circuit.gateCount())
                .field("characters", song.code().length())
                .field("link", link)
                .wrote("output", output)
                .line("%s", link);
    }
}
