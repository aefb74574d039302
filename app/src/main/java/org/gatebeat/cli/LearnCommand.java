package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.gatebeat.Source;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.export.Html;
import org.gatebeat.gradient.Checkpoint;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.plot.SoundPictures;
import org.gatebeat.synth.LearnOptions;
import org.gatebeat.synth.Likeness;
import org.gatebeat.synth.Synths;
import org.gatebeat.synth.Target;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Learn a sound as a logic circuit.",
            "Beside the circuit it leaves a WAV of one loop, a picture of target and result, and a page that bends it. With no SOUND it learns"
                    + " the samples of the bytebeat ((t>>10)&42)*t."
        },
        footer = {
            "  gatebeat learn -o demo.gates",
            "  gatebeat learn demo.gates.wav --gates 30 -o rough.gates",
            "  gatebeat learn demo.gates.wav --method gradient --time 2 -o trained.gates",
            "  gatebeat learn demo.gates.wav --method spectral --gates 200 --seconds 1 -o bank.gates"
        })
final class LearnCommand extends Subcommand {

    private static final String DEMO = "demo";
    private static final String HTML = ".html";

    @Mixin
    TargetOptions sound;

    @Mixin
    JobOptions work;

    @Mixin
    Destination destination = Destination.circuit();

    @Option(
            names = "--gates",
            order = 2,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "Use at most N gates. Default: 8000, or 1016 for gradient descent.")
    @Nullable
    Integer gates;

    @Option(
            names = "--method",
            order = 3,
            paramLabel = "KIND",
            description =
                    "search (decompose the samples, then shrink), gradient (gradient descent alone) or spectral (the circuit"
                            + " plays a bank of partials and noise; best for recordings). Default: search.")
    LearnOptions.Method method = LearnOptions.Method.SEARCH;

    @Mixin
    EncodingOption encoding;

    @Mixin
    WiringOption wiring;

    @Mixin
    ResumeOption resume;

    @Option(
            names = "--save-target",
            order = 105,
            paramLabel = "FILE",
            description = "Also write the 8-bit samples that are learned, as WAV or FLAC.")
    @Nullable
    Path savedTarget;

    @Override
    Report run() {
        if ((resume.wanted || wiring.kind != null) && method != LearnOptions.Method.GRADIENT) {
            throw new BadUsage("--resume and --wiring need --method gradient.");
        }
        BadUsage.requireEnding("--save-target", savedTarget, List.of("wav", "flac"));
        Job job = work.start(terminal);
        Optional<Source> source = sound.isGiven() ? Optional.of(sound.source()) : Optional.empty();
        List<Path> inputs = source.flatMap(Source::file).stream().toList();
        Path output =
                destination.choose(source.map(Source::stem).orElse(DEMO), inputs, WAV, PNG, HTML, Checkpoint.SUFFIX);
        destination.reserve(savedTarget, inputs);
        LearnOptions options = options(output);
        ByteSound target = source.isPresent()
                ? sound.samples(source.get(), job)
                : sound.samples(sound.fromStart(Target.demo(), job), DEMO);
        if (savedTarget != null) {
            AudioFiles.write(target, savedTarget);
        }
        return save(Synths.learn(target, options, job), target, output);
    }

    private Report save(Circuit circuit, ByteSound target, Path output) {
        GatesFile.write(circuit, output);
        Sound loop = Sounds.take(new CircuitSound(circuit), target.length());
        AudioFiles.write(loop, SafeFiles.beside(output, WAV));
        Likeness score = Likeness.of(circuit, target);
        String summary = String.format(Locale.ROOT, "%,d gates, %s", circuit.gateCount(), score);
        Report report = new Report()
                .line(
                        "Learned %,d samples at %,.0f Hz: %s",
                        target.length(), target.format().rate(), summary)
                .field("gates", circuit.gateCount())
                .field("exact_share", score.exactShare())
                .field("snr_db", score.snrDb())
                .field("samples", target.length())
                .field("rate", target.format().rate());
        if (circuit.bank().isPresent()) {
            double distance = Likeness.spectralDb(circuit, target);
            report.field("spectral_db", distance)
                    .field("voices", circuit.groups().size())
                    .line(
                            "Its %,d voices come within %.2f dB of the spectrogram, on average",
                            circuit.groups().size(), distance);
        }
        report.wrote("output", output).wrote("wav", SafeFiles.beside(output, WAV));
        if (Html.fits(circuit)) {
            Html.write(circuit, SafeFiles.beside(output, HTML), SafeFiles.stem(output));
            report.wrote("page", SafeFiles.beside(output, HTML));
        }
        drawBeside(
                output,
                report,
                png -> SoundPictures.comparison(target, loop, output.getFileName() + ": " + summary, png));
        return report;
    }

    private LearnOptions options(Path output) {
        LearnOptions options = LearnOptions.of(method)
                .withEncoding(encoding.value())
                .withLearnedWiring(wiring.isLearned())
                .withCheckpoint(resume.checkpoint(destination, output));
        return gates == null ? options : options.withGates(gates);
    }
}
