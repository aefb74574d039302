package org.gatebeat.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.music.MidiFile;
import org.gatebeat.sid.Credits;
import org.gatebeat.sid.DemoWrites;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.WriteText;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.notes.Arranger;
import org.gatebeat.sid.pack.PackOptions;
import org.gatebeat.sid.pack.Packed;
import org.gatebeat.sid.pack.Packer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Make a playable tune from register writes or MIDI.",
            "Beside X.sid it writes X.sid.prg, which a real Commodore 64 can LOAD and RUN. A name in .prg gives"
                    + " that alone."
        },
        footer = {
            "  gatebeat sid pack -o demo.sid",
            "  gatebeat sid dump demo.sid --frames 96 --format writes -o bar.txt",
            "  gatebeat sid pack bar.txt --loop --title 'One bar' -o bar.sid"
        })
final class SidPackCommand extends Subcommand {
    private static final String PRG = "prg";

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "A text of poke and frame lines, or a MIDI file. Default: a short demonstration.")
    @Nullable
    Path source;

    @Mixin
    Destination destination = Destination.endingIn(List.of(Tune.EXTENSION, PRG));

    @Option(names = "--loop", order = 2, description = "Start again at the end. Default: fall silent.")
    boolean loop;

    @Option(names = "--cut", order = 3, description = "If it is too long for 64 KB, keep the part that fits.")
    boolean cut;

    @Option(
            names = "--chip-model",
            order = 4,
            paramLabel = "KIND",
            description = "The chip to ask for: 6581 or 8580. Default: 6581.")
    String model = ChipModel.MOS6581.number();

    @Option(
            names = "--title",
            order = 5,
            paramLabel = "TEXT",
            description = "Up to 32 characters. Default: the input's name.")
    @Nullable
    String title;

    @Option(names = "--author", order = 6, paramLabel = "TEXT", description = "Up to 32 characters.")
    String author = Credits.UNKNOWN;

    @Option(
            names = "--released",
            order = 7,
            paramLabel = "TEXT",
            description = "A year and a publisher, in up to 32 characters.")
    String released = Credits.UNKNOWN;

    @Override
    Report run() {
        boolean programOnly = destination.format().equals(PRG);
        ChipModel chip = ChipModel.numbered(model)
                .orElseThrow(() -> new BadUsage("--chip-model is '" + model + "', but must be 6581 or 8580."));
        if (Stream.of(title, author, released).anyMatch(text -> text != null && text.length() > Credits.LONGEST)) {
            throw new BadUsage(
                    "A .sid file holds 32 characters each of --title, --author and --released. Shorten them.");
        }
        String stem = source == null ? "demo" : SafeFiles.stem(source);
        List<Path> inputs = source == null ? List.of() : List.of(source);
        Path output = programOnly ? destination.choose(stem, inputs) : destination.choose(stem, inputs, "." + PRG);
        WriteLog log = source == null ? DemoWrites.log() : read(source);
        Credits credits = new Credits(title == null ? stem : title, author, released);
        Packed packed = BadInputException.naming(
                source == null ? stem : source, () -> Packer.pack(log, new PackOptions(credits, chip, loop, cut)));
        Report report = report(packed, log);
        SafeFiles.write(output, draft -> Files.write(draft, programOnly ? packed.prg() : packed.sid()));
        report.wrote("output", output);
        if (!programOnly) {
            Path program = SafeFiles.beside(output, "." + PRG);
            SafeFiles.write(program, draft -> Files.write(draft, packed.prg()));
            report.wrote(PRG, program);
        }
        return report;
    }

    private static WriteLog read(Path file) {
        if (Files.isRegularFile(file) && Tune.recognises(file)) {
            throw new BadInputException(
                    "%s: it is a tune already. To pack its writes, first run `gatebeat sid dump --format writes`.",
                    file);
        }
        return MidiFile.recognises(file) ? Arranger.read(file) : WriteText.read(file);
    }

    private static Report report(Packed packed, WriteLog log) {
        int bytes = packed.tune().program().length;
        int late = packed.lateFrames();
        Report report = new Report()
                .line("Packed %,d frames, %.1f s, into %,d bytes", packed.frames(), packed.seconds(), bytes)
                .field("frames", packed.frames())
                .field("seconds", packed.seconds())
                .field("program_bytes", bytes)
                .field("cut_frames", log.frames() - packed.frames())
                .field("late_frames", late);
        if (packed.frames() < log.frames()) {
            report.line("Cut the last %,d frames", log.frames() - packed.frames());
        }
        if (late > 0) {
            report.line("%,d frames start late, since the 6502 cannot decode so many writes in time", late);
        }
        return report;
    }
}
