package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Hold gates of a circuit at constants, or let them go.",
            "Gates are numbered from 0 and keep their numbers. Earlier holds stay."
        },
        footer = {
            "  gatebeat random --seed 7 -o seven.gates",
            "  gatebeat bend seven.gates --hold 12=0,40=1 -o bent.gates",
            "  gatebeat bend bent.gates --release 12 -o less-bent.gates"
        })
final class BendCommand extends Subcommand {
    @Parameters(paramLabel = "CIRCUIT", description = "A .gates file.")
    Path file;

    @Mixin
    Destination destination = Destination.circuit();

    @Option(
            names = "--hold",
            order = 2,
            split = ",",
            paramLabel = "GATE=0|1",
            description = "Gates to hold low or high.")
    List<String> holds = new ArrayList<>();

    @Option(
            names = "--release",
            order = 3,
            split = ",",
            paramLabel = "GATE",
            converter = Numbers.Whole.class,
            description = "Held gates to let go.")
    List<Integer> releases = new ArrayList<>();

    @Override
    Report run() {
        Map<Integer, Boolean> added = parseHolds();
        Circuit circuit = GatesFile.read(file);
        Path output = destination.choose(SafeFiles.stem(file) + "-bent", List.of(file));
        Circuit bent =
                BadInputException.naming(file, () -> circuit.releasing(releases).holding(added));
        GatesFile.write(bent, output);
        return new Report()
                .line(
                        "%,d gates run and %,d are held",
                        bent.gateCount(), bent.holds().size())
                .field("gates", bent.gateCount())
                .field("held_gates", bent.holds().size())
                .wrote("output", output);
    }

    private Map<Integer, Boolean> parseHolds() {
        Map<Integer, Boolean> parsed = new TreeMap<>();
        for (String hold : holds) {
            String text = hold.replace(" ", "");
            if (!text.matches("\\d{1,9}=[01]")) {
                throw new BadUsage("--hold takes a gate's number and 0 or 1, as in 12=0,40=1, but got '" + hold + "'.");
            }
            int gate = Integer.parseInt(text.substring(0, text.indexOf('=')));
            boolean high = text.endsWith("1");
            if (parsed.computeIfAbsent(gate, _ -> high) != high) {
                throw new BadUsage("--hold puts gate " + gate + " at both 0 and 1.");
            }
        }
        return parsed;
    }
}
