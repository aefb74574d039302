package org.gatebeat.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import org.gatebeat.Source;
import org.gatebeat.audio.Sound;
import org.gatebeat.bird.Aviary;
import org.gatebeat.bird.BirdFile;
import org.gatebeat.bird.Fit;
import org.gatebeat.bird.FitOptions;
import org.gatebeat.bird.FitPicture;
import org.gatebeat.bird.Fitting;
import org.gatebeat.bird.Loss;
import org.gatebeat.bird.Patch;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Fit a small, editable synth patch to a recorded call.",
            "Beside the patch it leaves its WAV, and a picture of both spectrograms, the envelopes and the loss. SOUND may"
                    + " also be a folder of recordings, each of which gets the whole --time. With no SOUND it fits the sound of bird:warbler."
        },
        footer = {
            "  gatebeat bird fit --time 1 -o demo.bird",
            "  gatebeat bird fit demo.bird.wav --seconds 0.5 --parameters 40 --time 0.5 -o small.bird",
            "  gatebeat render small.bird --transpose -12 --stretch 3 --vary 0.3 -o slow.wav"
        })
final class BirdFitCommand extends Subcommand {

    @Mixin
    SoundOptions sound;

    @Mixin
    JobOptions work;

    @Mixin
    Destination destination = Destination.described(
            "The .bird file, or for a folder a folder. Default: a new name in this folder, or patches.");

    @Option(
            names = "--parameters",
            order = 2,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Use at most N numbers. Default: 400 for up to three seconds, and more in proportion.")
    @Nullable
    Integer parameters;

    @Option(
            names = "--loss",
            order = 3,
            paramLabel = "KIND",
            description =
                    "What is compared: spectral (multi-scale), mel (with chroma), image (of the spectrogram), or, when SOUND is a"
                            + " patch, envelope. Default: spectral.")
    Loss loss = Loss.SPECTRAL;

    @Option(
            names = "--from",
            order = 4,
            paramLabel = "KIND",
            description =
                    "Where the search starts: analysis, or random, the baseline of one oscillator and 91 random genes."
                            + " Default: analysis.")
    FitOptions.Start start = FitOptions.Start.ANALYSIS;

    @Override
    Report run() {
        FitOptions chosen = FitOptions.DEFAULT.withLoss(loss).from(start);
        Integer most = parameters;
        FitOptions options = most == null ? chosen : BadUsage.blamingFlags(() -> chosen.withParameters(most));
        Source source = sound.isGiven() ? sound.source() : Source.parse(Aviary.PREFIX + "warbler");
        Optional<Path> folder = source.file().filter(Files::isDirectory);
        if (folder.isPresent()) {
            return fitFolder(folder.get(), options);
        }
        BadUsage.requireEnding("-o", destination.named().orElse(null), List.of(BirdFile.EXTENSION));
        return fit(
                source,
                options,
                destination.chooseAs(BirdFile.EXTENSION, source.stem(), SourceOptions.inputs(source), WAV, PNG));
    }

    /** Each file is owed a patch, so one that is skipped fails the command, once the result has been printed. */
    private Report fitFolder(Path folder, FitOptions options) {
        List<Path> files = loss == Loss.ENVELOPE
                ? BirdFiles.in(folder, BirdFile::recognises, ".bird files")
                : BirdFiles.in(folder, BirdFiles::isRecording, "recordings");
        Path into = destination.folder("patches");
        List<Report> fits = new ArrayList<>();
        List<String> skipped = BirdFiles.each(
                files,
                terminal,
                file -> fits.add(fit(
                        Source.of(file),
                        options,
                        SafeFiles.unusedName(into, SafeFiles.stem(file), BirdFile.EXTENSION))));
        Report report = new Report().field("patches", fits).skipped(skipped).field("output", into);
        fits.forEach(fit -> report.line("%s", fit.text()));
        if (!skipped.isEmpty()) {
            announce(report);
            throw new BadInputException(
                    "%s: %d of %d files could not be used, for the reasons above.",
                    folder, skipped.size(), files.size());
        }
        return report;
    }

    private Report fit(Source source, FitOptions options, Path output) {
        Job job = work.start(terminal);
        // Not this job, since the call is read again for its picture after Ctrl-C.
        Sound whole = sound.open(source, Job.seeded(job.seed()));
        double rate = whole.format().rate();
        OptionalLong samples = sound.length(rate);
        Sound call =
                Fitting.stretch(whole, 0, samples.isPresent() ? samples.getAsLong() / rate : Double.POSITIVE_INFINITY);
        Optional<Patch> model =
                loss == Loss.ENVELOPE ? source.patch(sound.asked().withSeed(job.seed())) : Optional.empty();
        if (model.isPresent() && (sound.start > 0 || samples.isPresent())) {
            throw new BadUsage(
                    "--loss envelope looks for the whole patch. Leave out --start, --seconds and --samples.");
        }
        Fit fit = BadInputException.naming(
                source.name(),
                () -> model.isPresent() ? Fitting.fit(model.get(), options, job) : Fitting.fit(call, options, job));
        String summary = String.format(
                Locale.ROOT,
                "%,d numbers, spectral convergence %.3f",
                fit.patch().parameters(),
                fit.mismatch().convergence());
        Report report = BirdFiles.save(fit.patch(), output, new Report().line("Fitted %s: %s", source.name(), summary))
                .field("spectral_convergence", fit.mismatch().convergence())
                .field("loss", fit.last().loss())
                .field("evaluations", fit.last().evaluations())
                .field("input", source.name());
        drawBeside(output, report, png -> FitPicture.write(call, fit, output.getFileName() + ": " + summary, png));
        return report;
    }
}
