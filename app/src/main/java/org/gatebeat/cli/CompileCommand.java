package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.OptionalInt;
import org.gatebeat.Source;
import org.gatebeat.bytebeat.Compiler;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Turn a bytebeat into the exact circuit.",
            "What gates could not do exactly as JavaScript does is refused by name."
        },
        footer = {
            "  gatebeat compile --expr 't*(42&t>>10)' --bits 16 -o melody.gates",
            "  gatebeat compile song:lantern -o lantern.gates",
            "  gatebeat export lantern.gates --to bytebeat -o lantern.js"
        })
final class CompileCommand extends Subcommand {
    @Mixin
    SourceOptions sound;

    @Mixin
    JobOptions work;

    @Mixin
    Destination destination = Destination.circuit();

    @Option(
            names = "--bits",
            order = 2,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description =
                    "The clock's width, so that it loops after 2^N samples. Default: the widest that is exact, up to 32.")
    @Nullable
    Integer bits;

    @Override
    Report run() {
        if (bits != null && bits > InputStage.Clock.MAX_BITS) {
            throw new BadUsage("--bits is " + bits + ", but must be from 1 to " + InputStage.Clock.MAX_BITS + ".");
        }
        Job job = work.start(terminal);
        Source source = sound.source();
        Song song = source.song(sound.optionsFor(source))
                .orElseThrow(() -> new BadInputException(
                        "%s: only a bytebeat compiles: a .js file, a share link or --expr. Use `gatebeat learn` for any other sound.",
                        source.name()));
        Path output = destination.choose(source.stem(), SourceOptions.inputs(source));
        Circuit circuit = BadInputException.naming(
                source.name(),
                () -> Compiler.compile(song, bits == null ? OptionalInt.empty() : OptionalInt.of(bits), job));
        GatesFile.write(circuit, output);
        InputStage.Clock clock = CircuitSound.clockOf(circuit);
        return new Report()
                .line(
                        "%,d gates, exact for a %d-bit clock, which loops after %,.1f s",
                        circuit.gateCount(), clock.bits(), clock.loop() / clock.rate())
                .field("gates", circuit.gateCount())
                .field("bits", clock.bits())
                .field("rate", clock.rate())
                .wrote("output", output);
    }
}
