package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.bird.Chorus;
import org.gatebeat.bird.Patch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Render a stereo soundscape of birds, near and far, that never repeat exactly.",
            "With no PATCH, the bundled birds sing."
        },
        footer = "  gatebeat bird chorus bird:fluter bird:cooer --birds 5 --seconds 10 -o wood.flac")
final class BirdChorusCommand extends Subcommand {
    @Parameters(paramLabel = "PATCH", description = BirdFiles.PATCH_HELP)
    List<String> sources = new ArrayList<>();

    @Mixin
    Destination destination = Destination.endingIn(AudioFiles.OUTPUT_EXTENSIONS);

    @Option(
            names = "--seconds",
            order = 2,
            paramLabel = "SECONDS",
            converter = Numbers.Duration.class,
            description = "How long it lasts. Default: 30.")
    double seconds = 30;

    @Option(
            names = "--birds",
            order = 3,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "How many sing. Default: 8, or one for each patch if that is more.")
    @Nullable
    Integer birds;

    @Option(
            names = "--out-rate",
            order = 4,
            paramLabel = "HZ",
            converter = Numbers.Positive.class,
            description = "Resample what is written. Default: 44100.")
    double rate = Patch.RATE;

    @Mixin
    FreshSeedOption seed;

    @Override
    Report run() {

        List<String> names = BirdFiles.expanded(sources);
        Path output = destination.choose("chorus-" + seed.value, BirdFiles.inputs(names));
        List<Patch> patches = BirdFiles.open(names);
        int count = birds != null ? birds : Chorus.usualBirds(names.size());
        Sound chorus = Sounds.resample(Chorus.of(patches, count, seed.value).lasting(seconds), rate);
        AudioFiles.write(Sounds.watched(chorus, Math.round(seconds * rate), "rendering", plainJob()), output);
        return new Report()
                .line("Rendered %d birds with --seed %d", count, seed.value)
                .field("birds", count)
                .field("parameters", BirdFiles.parameters(patches))
                .field("seconds", seconds)
                .wrote("output", output);
    }
}
