package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.gatebeat.Source;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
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
    private static final String PICTURE = "png";

    @Mixin
    SoundOptions sound;

    @Mixin
    Destination destination =
            Destination.endingIn(Stream.concat(AudioFiles.OUTPUT_EXTENSIONS.stream(), Stream.of(PICTURE))
                    .toList());

    @Option(
            names = "--out-rate",
            order = 2,
            paramLabel = "HZ",
            converter = Numbers.Positive.class,
            description = "Resample what is written. --samples then counts at this rate.")
    @Nullable
    Double outRate;

    @Mixin
    SeedOption seed;

    @Override
    Report run() {
        Source named = sound.source();
        Path output = destination.choose(named.stem(), SourceOptions.inputs(named));
        Job job = terminal.watch(Job.seeded(seed.value));
        Sound opened = sound.open(named, job);
        Sound source = outRate == null ? opened : Sounds.resample(opened, outRate);
        double rate = source.format().rate();
        long samples =
                sound.length(rate).orElse(source.isEndless() ? Math.round(ENDLESS_SECONDS * rate) : Long.MAX_VALUE);
        if (source.isEndless()) {
            Limits.within("The length in seconds", (long) (samples / rate), 0, Limits.RENDERED_SECONDS);
        }
        Sound stretch = Sounds.take(source, samples);
        Sound watched = Sounds.watched(stretch, samples == Long.MAX_VALUE ? 0 : samples, "rendering", job);
        Report report = new Report()
                .field("rate", rate)
                .field("channels", source.format().channels());
        if (destination.format().equals(PICTURE)) {
            SoundPictures.spectrogram(watched, named.name(), output);
        } else {
            long written = AudioFiles.write(watched, output);
            report.line("Rendered %.2f s at %,.0f Hz", written / rate, rate)
                    .field("samples", written)
                    .field("seconds", written / rate);
        }
        return report.wrote("output", output);
    }
}
