package org.gatebeat.cli;

import java.nio.file.Path;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.plot.SoundPictures;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Write a sound as WAV, FLAC, MP3 or a PNG spectrogram.",
            "A sound with no end, such as a circuit, gives 30 seconds."
        },
        footer = {
            "  gatebeat random --seed 7 -o seven.gates",
            "  gatebeat render seven.gates --seconds 10 --out-rate 44100 -o seven.flac",
            "  gatebeat render seven.gates -o seven.png",
            "  gatebeat render --expr 't*5&t>>7' -o fifths.wav"
        })
final class RenderCommand extends Subcommand {
    private static final int ENDLESS_SECONDS = 30;

    @Mixin
    SoundOptions sound;

    @Option(
            names = "-o",
            order = 1,
            paramLabel = "FILE",
            description = "Where to save; the extension chooses the format. Default: a new WAV in this folder.")
    @Nullable
    Path named;

    @Option(
            names = "--out-rate",
            order = 2,
            paramLabel = "HZ",
            converter = Numbers.Positive.class,
            description = "Resample what is written. --samples then counts at this rate.")
    @Nullable
    Double outRate;

    @Option(names = "--seed", order = 901, paramLabel = "N", description = SourceOptions.SEED_HELP)
    long seed = 1;

    @Override
    Report run() {
        String format = named == null ? "wav" : SafeFiles.extension(named);
        if (!format.equals("png") && !AudioFiles.OUTPUT_EXTENSIONS.contains(format)) {
            throw badUsage(named + ": the name must end in .wav, .flac, .mp3 or .png.");
        }
        Sound source = outRate == null ? sound.open(seed) : Sounds.resample(sound.open(seed), outRate);
        Path output = Outputs.choose(named, sound.stem(), format, sound.inputs());
        double rate = source.format().rate();
        long samples =
                sound.length(rate).orElse(source.isEndless() ? Math.round(ENDLESS_SECONDS * rate) : Long.MAX_VALUE);
        if (source.isEndless()) {
            Limits.within("The length in seconds", (long) (samples / rate), 0, Limits.RENDERED_SECONDS);
        }
        Sound stretch = Sounds.take(source, samples);
        Sound watched = Sounds.watched(stretch, samples == Long.MAX_VALUE ? 0 : samples, "rendering", plainJob());
        Report report = new Report()
                .field("rate", rate)
                .field("channels", source.format().channels());
        if (format.equals("png")) {
            SoundPictures.spectrogram(watched, sound.name(), output);
        } else {
            long written = AudioFiles.write(watched, output);
            report.line("Rendered %.2f s at %,.0f Hz", written / rate, rate)
                    .field("samples", written)
                    .field("seconds", written / rate);
        }
        return report.wrote("output", output);
    }
}
