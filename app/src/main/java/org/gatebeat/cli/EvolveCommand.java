package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.gatebeat.Source;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.program.BitsFile;
import org.gatebeat.program.EvolveOptions;
import org.gatebeat.program.Evolved;
import org.gatebeat.program.Evolver;
import org.gatebeat.program.Functions;
import org.gatebeat.program.TruthTable;
import org.gatebeat.synth.Likeness;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Evolve a bit program for a truth table or a sound.",
            "TARGET is a .pla, .plu or .truth table, or a SOUND, whose program is also printed as a bytebeat. Once the"
                    + " program is right, the search goes on for a smaller one. It is saved as a .bits program or a .gates circuit."
        },
        customSynopsis = "gatebeat evolve [OPTIONS] TARGET",
        footer = {
            "  gatebeat evolve --expr 't*5&t>>7' -o tune.bits",
            "  printf '10010110\\n11101000\\n' > adder.truth",
            "  gatebeat evolve adder.truth --ops nand -o adder.gates"
        })
final class EvolveCommand extends Subcommand {
    private static final String SOUND_FLAGS = "sound";

    @Mixin(name = SOUND_FLAGS)
    TargetOptions target;

    @Mixin
    JobOptions work;

    @Mixin
    Destination destination = Destination.endingIn(List.of(BitsFile.EXTENSION, GatesFile.EXTENSION));

    @Option(
            names = "--ops",
            order = 2,
            paramLabel = "OP",
            split = ",",
            description = "Use only these of " + Functions.LISTED + ". The last four are for sounds. Default: all.")
    @Nullable
    List<String> operations;

    @Option(
            names = "--memory",
            order = 3,
            paramLabel = "BYTES",
            converter = Numbers.Count.class,
            description = "The machine's memory, up to 65536. Default: as little as the program needs.")
    @Nullable
    Integer memory;

    @Option(names = "--first", order = 4, description = "Stop at the first solution, and do not shrink it.")
    boolean first;

    @Option(
            names = "--evaluations",
            order = 5,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Score about N mutants in all. Default: up to about half a minute of search.")
    @Nullable
    Integer evaluations;

    @Option(
            names = "--blind",
            order = 6,
            description = "The baseline: mutate random bytes of random code, over 64 kB unless --memory is given.")
    boolean blind;

    @Override
    Report run() {
        if (!target.isGiven()) {
            throw new BadUsage("Missing required parameter: 'TARGET'");
        }

        EvolveOptions options = BadUsage.blamingFlags(this::options);
        Source source = target.source();
        Path output = destination.choose(source.stem(), SourceOptions.inputs(source));
        Job job = work.start(terminal);
        Optional<Path> table = source.file().filter(TruthTable::recognises);
        Report report = table.isPresent()
                ? forTable(table.get(), options, job, output)
                : forSound(target.samples(source, job), options, job, output);
        return report.wrote("output", output);
    }

    private EvolveOptions options() {
        BadUsage.notBoth("--evaluations", evaluations, "--time", work.seconds);
        EvolveOptions options = EvolveOptions.USUAL.withBlind(blind).withShrinking(!first);
        options = memory == null ? options : options.withMemory(memory);
        options = evaluations == null ? options : options.withEvaluations(evaluations);
        List<String> names = operations;
        return names == null
                ? options
                : options.withFunctions(BadInputException.naming("--ops", () -> Functions.of(names)));
    }

    private Report forTable(Path file, EvolveOptions options, Job job, Path output) {
        for (OptionSpec option :
                Objects.requireNonNull(spec.mixins().get(SOUND_FLAGS)).options()) {
            if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new BadUsage(option.longestName() + " is for sounds, and " + file + " is a truth table.");
            }
        }
        TruthTable table = TruthTable.read(file);
        Evolved evolved = Evolver.evolve(table, options, job);
        long bits = table.specifiedBits();
        String nearness = String.format(Locale.ROOT, "%,d of %,d output bits are wrong", evolved.error(), bits);
        return save(evolved, evolved.program().toCircuit(), nearness, output)
                .field("wrong_bits", evolved.error())
                .field("exact_share", bits == 0 ? 1 : 1 - (double) evolved.error() / bits);
    }

    private Report forSound(ByteSound samples, EvolveOptions options, Job job, Path output) {
        Evolved evolved = Evolver.evolve(samples, options, job);
        Circuit circuit = evolved.program().toCircuit();
        Likeness score = Likeness.of(circuit, samples);
        String bytebeat = evolved.program().toBytebeat();
        return save(evolved, circuit, score.toString(), output)
                .line("Bytebeat: %s", bytebeat)
                .field("bytebeat", bytebeat)
                .field("exact_share", score.exactShare())
                .field("snr_db", score.snrDb())
                .field("samples", samples.length())
                .field("rate", samples.format().rate());
    }

    private static Report save(Evolved evolved, Circuit circuit, String nearness, Path output) {
        if (SafeFiles.extension(output).equals(GatesFile.EXTENSION)) {
            GatesFile.write(circuit, output);
        } else {
            BitsFile.write(evolved.program(), output);
        }
        Report report = new Report().field("solved", evolved.solved());
        evolved.firstSolution()
                .ifPresentOrElse(
                        found -> report.line(
                                        "Solved in %.2f s and %,d evaluations", found.seconds(), found.evaluations())
                                .field("seconds_to_solve", found.seconds())
                                .field("evaluations_to_solve", found.evaluations()),
                        () -> report.line("Unsolved: %s. A longer --time may come nearer.", nearness));
        return report.line(
                        "%,d instructions in %,d bytes of memory, or %,d gates, after %.2f s and %,d evaluations",
                        evolved.program().instructions(),
                        evolved.program().machine().memoryBytes(),
                        circuit.gateCount(),
                        evolved.effort().seconds(),
                        evolved.effort().evaluations())
                .field("gates", circuit.gateCount())
                .field("instructions", evolved.program().instructions())
                .field("memory_bytes", evolved.program().machine().memoryBytes())
                .field("evaluations", evolved.effort().evaluations())
                .field("seconds", evolved.effort().seconds());
    }
}
