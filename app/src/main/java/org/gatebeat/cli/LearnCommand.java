package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.Locale;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.export.ExportOptions;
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
    private static final String WAV = ".wav";
    private static final String HTML = ".html";

    @Mixin
    SoundOptions sound;

    @Mixin
    JobOptions work;

    @Mixin
    CircuitOutput destination;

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
            paramLabel = "METHOD",
            description =
                    "search (decompose the samples, then shrink; the default), gradient (gradient descent alone) or spectral (the circuit plays a bank of partials and noise; best for recordings).")
    LearnOptions.Method method = LearnOptions.Method.SEARCH;

    @Option(names = "--output", order = 4, paramLabel = "KIND", description = OutputEncoding.HELP)
    OutputEncoding encoding = OutputEncoding.POSITIONAL;

    @Option(
            names = "--wiring",
            order = 5,
            paramLabel = "KIND",
            description = "For gradient descent: learned (the default) or fixed.")
    @Nullable
    Wiring wiring;

    @Option(names = "--resume", order = 6, description = "Go on with gradient descent from the checkpoint beside -o.")
    boolean resume;

    @Option(names = "--normalize", order = 104, description = "Raise the peak to full scale before rounding to 8 bits.")
    boolean normalise;

    @Option(
            names = "--save-target",
            order = 105,
            paramLabel = "FILE",
            description = "Also write the 8-bit samples that are learned, as WAV or FLAC.")
    @Nullable
    Path savedTarget;

    @Override
    Report run() {
        if ((resume || wiring != null) && method != LearnOptions.Method.GRADIENT) {
            throw badUsage("--resume and --wiring need --method gradient.");
        }
        if (resume && destination.named == null) {
            throw badUsage("--resume needs the -o of the run to go on with.");
        }
        Job job = work.start(terminal);
        Sound source = sound.isGiven() ? sound.open(job.seed()) : sound.fromStart(Target.demo());
        Path output = destination.choose(
                sound.isGiven() ? sound.stem() : "demo", sound.inputs(), WAV, PNG, HTML, Checkpoint.SUFFIX);
        ByteSound target = sound.target(source, normalise);
        if (savedTarget != null) {
            SafeFiles.requireWritable(savedTarget, sound.inputs());
            AudioFiles.write(target, savedTarget);
        }
        Circuit circuit = Synths.learn(target, options(output), job);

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
                .field("rate", target.format().rate())
                .field("seed", job.seed());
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
            Html.write(circuit, SafeFiles.beside(output, HTML), ExportOptions.named(Outputs.stem(output)));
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
                .withEncoding(encoding.encoding())
                .withLearnedWiring(wiring != Wiring.FIXED)
                .withCheckpoint(new Checkpoint(SafeFiles.beside(output, Checkpoint.SUFFIX), resume));
        return gates == null ? options : options.withGates(gates);
    }
}
