package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.gatebeat.SidModels;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.Job;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.compose.Album;
import org.gatebeat.sid.compose.Composer;
import org.gatebeat.sid.compose.Representation;
import org.gatebeat.sid.compose.Request;
import org.gatebeat.sid.compose.Trial;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Compose new Commodore 64 tunes.",
            "Each is tried in the emulator, and compared with the tunes that the model learned from."
        },
        footer = {
            "  gatebeat sid generate",
            "  gatebeat sid generate --count 2 --seconds 10 --seed 7 --prg --wav -o album",
            "  gatebeat sid generate --prime album/tune-1.sid --seconds 10 --temperature 0.8 -o album"
        })
final class SidGenerateCommand extends Subcommand {
    @Parameters(arity = "0..1", paramLabel = "MODEL", description = "What sid train wrote. Default: the bundled model.")
    @Nullable
    Path model;

    @Mixin
    Destination destination = Destination.described("The folder to add them to. Default: tunes.");

    @Option(
            names = "--count",
            order = 2,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "How many. Default: 1.")
    int count = 1;

    @Option(
            names = "--seconds",
            order = 3,
            paramLabel = "SECONDS",
            converter = Numbers.Duration.class,
            description = "The length of each, or how long a program must run. Default: 60, or 5 for samples.")
    @Nullable
    Double seconds;

    @Option(
            names = "--temperature",
            order = 4,
            paramLabel = "T",
            converter = Numbers.NotNegative.class,
            description = "Lower is safer and more repetitive. Default: 1, or less for programs.")
    @Nullable
    Double temperature;

    @Option(
            names = "--top-p",
            order = 5,
            paramLabel = "SHARE",
            converter = Numbers.Share.class,
            description = "Draw only from the likeliest tokens that together have this share.")
    @Nullable
    Double topP;

    @Option(
            names = "--prime",
            order = 6,
            paramLabel = "TUNE",
            description = "Go on from the opening of this .sid file.")
    @Nullable
    Path prime;

    @Option(names = "--allow-copies", order = 7, description = "Keep a tune of notes that copies more than two bars.")
    boolean allowCopies;

    @Option(names = "--prg", order = 8, description = "Also write a program for a real machine, from notes or writes.")
    boolean prg;

    @Option(names = "--wav", order = 9, description = "Also write a recording.")
    boolean wav;

    @Mixin
    FreshSeedOption seed;

    @Mixin
    ThreadsOption threads;

    @Override
    Report run() {
        Composer composer = model == null ? SidModels.bundled() : SidModels.read(model);
        if (prg && !composer.representation().packs()) {
            throw new BadUsage("--prg needs a model of notes or writes.");
        }
        Request request = request(composer.representation());
        Path folder = destination.named().orElse(Path.of("tunes"));
        Job job = terminal.watch(threads.applyTo(Job.seeded(seed.value)));
        List<Album.Track> tracks = new Album(folder, prg, wav).fill(composer, request, count, allowCopies, job);
        return describe(tracks, composer.representation(), request).field("output", folder);
    }

    private Request request(Representation<?> representation) {
        Sampling usual = representation.sampling();
        Optional<Tune> opening = Optional.ofNullable(prime).map(Tune::read);
        return BadUsage.blamingFlags(() -> new Request(
                Objects.requireNonNullElse(seconds, representation.seconds()),
                new Sampling(
                        Objects.requireNonNullElse(temperature, usual.temperature()),
                        Objects.requireNonNullElse(topP, usual.topP())),
                opening));
    }

    private Report describe(List<Album.Track> tracks, Representation<?> representation, Request request) {
        String unit = representation.unit();
        Report report = new Report();
        for (Album.Track track : tracks) {
            report.line(
                    "Wrote %s: %s, %.1f s%s; longest passage shared with training: %,d %s",
                    track.files().getFirst(),
                    name(track.trial()),
                    track.seconds(),
                    track.seconds() < request.seconds() - 1 ? " (no more fits in the machine)" : "",
                    track.sharedPassage(),
                    unit);
        }
        report.line(
                        "%,d of %,d sound. Repeat them with --seed %d",
                        count(tracks, Trial.SOUNDING), tracks.size(), seed.value)
                .field("as", representation.name())
                .field("count", tracks.size());
        List.of(Trial.values()).forEach(trial -> report.field(name(trial), count(tracks, trial)));
        return report.field(
                        "longest_shared_passage",
                        tracks.stream()
                                .mapToInt(Album.Track::sharedPassage)
                                .max()
                                .orElse(0))
                .field("passage_unit", unit)
                .field("tunes", tracks.stream().map(SidGenerateCommand::fields).toList());
    }

    private static Report fields(Album.Track track) {
        return new Report()
                .field("output", track.files().getFirst())
                .field("files", track.files())
                .field("seconds", track.seconds())
                .field("trial", name(track.trial()))
                .field("shared_passage", track.sharedPassage())
                .field("draws", track.draws());
    }

    private static long count(List<Album.Track> tracks, Trial trial) {
        return tracks.stream().filter(track -> track.trial() == trial).count();
    }

    private static String name(Trial trial) {
        return trial.name().toLowerCase(Locale.ROOT);
    }
}
