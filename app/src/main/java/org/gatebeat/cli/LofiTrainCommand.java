package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.gatebeat.gradient.Checkpoint;
import org.gatebeat.gradient.TrainedLstm;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.lofi.Corpus;
import org.gatebeat.lofi.LofiModel;
import org.gatebeat.lofi.LofiTraining;
import org.gatebeat.music.Chart;
import org.gatebeat.plot.TrainingPicture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Learn a style from chord charts and MIDI files.",
            "It starts from the bundled model, so a dozen pieces are enough. A bad file is skipped and named."
        },
        footer = {
            "  echo '| Fmaj7 | Em7 A7 | Dm7 | Gm7 C7 |' > mine.txt",
            "  gatebeat lofi train mine.txt -o mine.safetensors",
            "  gatebeat lofi make --model mine.safetensors --seconds 15 -o mine.wav"
        })
final class LofiTrainCommand extends Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "DATA",
            description = "Charts in .txt files, MIDI files, or folders of them.")
    List<Path> data;

    @Mixin
    Destination destination = Destination.usuallyIn(LofiModel.EXTENSION);

    @Option(
            names = "--model",
            order = 2,
            paramLabel = "FILE",
            description = "Go on from this model. Default: the bundled one.")
    @Nullable
    Path from;

    @Option(names = "--fresh", order = 3, description = "Start from random weights, which takes hundreds of pieces.")
    boolean fresh;

    @Option(
            names = "--validation",
            order = 4,
            paramLabel = "DATA",
            description = "Judge by these pieces. Default: a tenth of the data, if there are 30.")
    @Nullable
    Path validation;

    @Option(
            names = "--epochs",
            order = 5,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Go through the data this often. Default: 30, or more for a few pieces.")
    @Nullable
    Integer epochs;

    @Option(
            names = "--credit",
            order = 6,
            paramLabel = "TEXT",
            description = "Whose data it is. It is kept in the model.")
    String credit = "";

    @Mixin
    ResumeOption resume;

    @Mixin
    JobOptions work;

    @Override
    Report run() {
        if (fresh && from != null) {
            throw new BadUsage("Give --model or --fresh, not both.");
        }
        Job job = work.start(terminal);
        List<Path> inputs = new ArrayList<>(data);
        Optional.ofNullable(from).ifPresent(inputs::add);
        Path output = destination.choose("lofi", inputs, PNG, Checkpoint.SUFFIX);
        Checkpoint checkpoint = resume.checkpoint(destination, output);
        Optional<LofiModel> start =
                fresh ? Optional.empty() : Optional.of(from == null ? LofiModel.bundled() : LofiModel.read(from));
        Corpus corpus = read(data, output, job);
        List<Chart> judges = validation == null
                ? List.of()
                : read(List.of(validation), output, job).charts();
        LofiTraining.Result result = new LofiTraining(
                        start,
                        judges,
                        epochs == null ? OptionalInt.empty() : OptionalInt.of(epochs),
                        Optional.of(checkpoint),
                        credit)
                .run(corpus, job);
        result.model().write(output);

        Report report = describe(corpus);
        LofiModel saved = LofiModel.read(output);
        score(report, "training", result.pieces().training(), saved, job);
        score(report, "validation", result.pieces().validation(), saved, job);
        report.wrote("output", output);
        TrainedLstm course = result.course();
        if (!course.curve().isEmpty()) {
            drawBeside(
                    output,
                    report,
                    png -> TrainingPicture.writeLosses(
                            String.valueOf(output.getFileName()),
                            "Nats a chord or length",
                            course.curveSteps(),
                            course.trainingLosses(),
                            course.validationLosses(),
                            png));
        }
        return report;
    }

    private Corpus read(List<Path> places, Path output, Job job) {
        Corpus corpus = Corpus.read(places, job);
        corpus.skipped().forEach(terminal::skip);
        SafeFiles.requireWritable(output, corpus.files());
        return corpus;
    }

    private static Report describe(Corpus corpus) {
        return new Report()
                .line(
                        "Files: %,d read, %,d skipped. Pieces with chords: %,d. Chords: %,d. Drum patterns: %,d.",
                        corpus.files().size(),
                        corpus.skipped().size(),
                        corpus.charts().size(),
                        corpus.chords(),
                        corpus.drumPatterns())
                .field("files_read", corpus.files().size())
                .skipped(corpus.skipped())
                .field("pieces", corpus.charts().size())
                .field("chords_read", corpus.chords())
                .field("drum_patterns", corpus.drumPatterns());
    }

    private static void score(Report report, String name, List<Chart> charts, LofiModel model, Job job) {
        if (!charts.isEmpty()) {
            double nats = model.natsPerChord(charts, job);
            report.line("%.2f nats a chord on the %s pieces", nats, name).field(name + "_loss", nats);
        }
    }
}
