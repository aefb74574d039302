package org.gatebeat.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.sid.Dump;
import org.gatebeat.sid.FolderDump;
import org.gatebeat.sid.Tune;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Print what a tune writes to the sound chip, frame by frame.",
            "A frame is one call of its play routine, or one video frame if it has none."
        },
        footer = {
            "  gatebeat sid pack -o demo.sid",
            "  gatebeat sid dump demo.sid --frames 4",
            "  gatebeat sid dump demo.sid --format writes -o demo.txt",
            "  gatebeat sid dump . --frames 100 -o dumps"
        })
final class SidDumpCommand extends Subcommand {

    @Parameters(paramLabel = "TUNE", description = "A .sid file, or a folder for every tune in and below it.")
    Path source;

    @Mixin
    Destination destination =
            Destination.usuallyIn("txt", "The file to save, or for a folder a folder. Default: print.");

    @Option(
            names = "--frames",
            order = 2,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Play for N frames. Default: 3000, about a minute of most tunes.")
    int frames = 3000;

    @Option(
            names = "--format",
            order = 3,
            paramLabel = "KIND",
            description =
                    "states (the 25 registers after each frame) or writes (poke and frame lines). Default: states.")
    Dump.Format format = Dump.Format.STATES;

    @Mixin
    SubtuneOption subtune;

    @Option(
            names = "--chip",
            order = 5,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Whose states to print, if the tune has two or three chips. Default: 1.")
    int chip = 1;

    @Mixin
    ThreadsOption threads;

    @Override
    Report run() {
        if (chip > 1 && format == Dump.Format.WRITES) {
            throw new BadUsage("--chip is for states. The writes show every chip.");
        }
        Dump dump = BadUsage.blamingFlags(() -> new Dump(format, frames, chip));
        Job job = threads.applyTo(plainJob());
        try {
            return Files.isDirectory(source) ? dumpFolder(dump, job) : dumpTune(dump, job);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private Report dumpTune(Dump dump, Job job) throws IOException {
        Optional<Path> saved =
                destination.named().map(_ -> destination.choose(SafeFiles.stem(source), List.of(source)));
        Tune tune = subtune.read(source);
        if (saved.isPresent()) {
            Path output = saved.get();
            return report(tune, dump.save(tune, output, job)).wrote("output", output);
        }
        if (json) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            return report(tune, dump.print(tune, text, job)).field("text", text.toString(StandardCharsets.UTF_8));
        }
        dump.print(tune, screen(job), job.withListener(_ -> {}));
        return Report.ANNOUNCED;
    }

    private static Report report(Tune tune, Dump.Summary summary) {
        return new Report()
                .line(
                        "Dumped %,d frames, %.1f s, with %,d writes",
                        summary.frames(), summary.seconds(), summary.writes())
                .field("subtune", tune.subtune())
                .field("frames", summary.frames())
                .field("writes", summary.writes())
                .field("frame_rate", summary.frameRate())
                .field("seconds", summary.seconds());
    }

    private Report dumpFolder(Dump dump, Job job) {
        if (subtune.number != null) {
            throw new BadUsage("--subtune is for one tune. A folder gives each tune's own choice.");
        }
        FolderDump folder = new FolderDump(dump, source);
        Path output = destination.named().orElse(null);
        if (output == null && !json) {
            folder.print(screen(job), job.withListener(_ -> {})).refusals().forEach(terminal::skip);
            return Report.ANNOUNCED;
        }
        FolderDump.Result result =
                output == null ? folder.print(OutputStream.nullOutputStream(), job) : folder.save(output, job);
        List<String> refusals = result.refusals();
        Report report = new Report()
                .line(
                        "Dumped %,d tunes, %,.0f s in all, and skipped %,d",
                        result.dumped(), result.seconds(), refusals.size())
                .field("dumped", result.dumped())
                .field("seconds", result.seconds())
                .skipped(refusals);
        refusals.forEach(terminal::skip);
        return output == null ? report : report.wrote("output", output);
    }

    /** Standard output. The job stops when its reader has gone, as `head` does. */
    private OutputStream screen(Job job) {
        return new OutputStream() {
            @Override
            public void write(int value) {
                write(new byte[] {(byte) value}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int count) {
                terminal.out().write(new String(bytes, start, count, StandardCharsets.UTF_8));
                if (terminal.out().checkError()) {
                    job.cancel();
                }
            }
        };
    }
}
