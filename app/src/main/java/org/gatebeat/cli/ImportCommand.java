package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.export.Imports;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Read a BLIF netlist, or a difflogic or torchlogix model that gatebeat.saving wrote.",
        footer = {
            "  gatebeat random --seed 7 -o seven.gates",
            "  gatebeat export seven.gates --to blif -o seven.blif",
            "  gatebeat import seven.blif -o logic.gates",
            "  gatebeat import seven.blif --synth --rate 11025 -o faster.gates"
        })
final class ImportCommand extends Subcommand {

    @Parameters(paramLabel = "FILE", description = "The netlist or the saved model.")
    Path file;

    @Mixin
    Destination destination = Destination.circuit();

    @Option(
            names = "--synth",
            order = 2,
            description = "Make a netlist's inputs a clock and its outputs samples. Each flag below implies this.")
    boolean synth;

    @Option(
            names = "--rate",
            order = 3,
            paramLabel = "HZ",
            converter = Numbers.Positive.class,
            description = "The clock's rate. Default: 8000.")
    @Nullable
    Double rate;

    @Option(
            names = "--samples",
            order = 4,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "The loop's length. Default: all that the clock can count.")
    @Nullable
    Integer samples;

    @Option(
            names = "--channels",
            order = 5,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Divide the outputs evenly among N channels. Default: a channel for each bus.")
    @Nullable
    Integer channels;

    @Option(names = "--signed", order = 6, description = "Samples are in two's complement.")
    boolean signed;

    @Override
    Report run() {
        Path output = destination.choose(SafeFiles.stem(file), List.of(file));
        Circuit circuit = Imports.read(file);
        if (synth || signed || rate != null || samples != null || channels != null) {
            circuit = asSynth(circuit);
        }
        GatesFile.write(circuit, output);
        return new Report()
                .line("Read a %s circuit of %,d gates", circuit.role(), circuit.gateCount())
                .field("role", circuit.role())
                .field("gates", circuit.gateCount())
                .wrote("output", output);
    }

    private Circuit asSynth(Circuit logic) {
        return BadInputException.naming(
                file,
                () -> Imports.asSynth(
                        logic,
                        rate == null ? Song.USUAL_RATE : rate,
                        samples == null ? OptionalLong.empty() : OptionalLong.of(samples),
                        channels == null ? OptionalInt.empty() : OptionalInt.of(channels),
                        signed));
    }
}
