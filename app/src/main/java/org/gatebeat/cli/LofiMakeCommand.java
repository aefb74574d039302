package org.gatebeat.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.lofi.LofiOptions;
import org.gatebeat.lofi.Mix;
import org.gatebeat.lofi.Section;
import org.gatebeat.lofi.Stem;
import org.gatebeat.lofi.Track;
import org.gatebeat.music.MidiFile;
import org.gatebeat.plot.PianoRoll;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Compose a track, and write it as stereo sound.",
            "It lasts about two minutes. Over 200 seconds, it is a mix of tracks. What it makes is yours to use."
        },
        footer = {
            "  gatebeat lofi make -o track.wav --midi track.mid",
            "  gatebeat lofi make --mood sad --key Fm --seconds 24 --loop -o loop.flac",
            "  gatebeat lofi make --chords '| Dm7 G7 | Cmaj7 |' --tempo 80 --seconds 15 --stems stems"
        })
final class LofiMakeCommand extends Subcommand {

    @Mixin
    Destination destination = Destination.endingIn(AudioFiles.OUTPUT_EXTENSIONS);

    @Option(
            names = "--midi",
            order = 2,
            paramLabel = "FILE",
            description = "Also write the notes, with a track for each instrument.")
    @Nullable
    Path midi;

    @Option(
            names = "--stems",
            order = 3,
            paramLabel = "DIR",
            description = "Also write keys, melody, bass, drums and ambience apart.")
    @Nullable
    Path stems;

    @Option(names = "--chart", order = 4, paramLabel = "FILE", description = "Also write the chord chart as text.")
    @Nullable
    Path chart;

    @Option(names = "--roll", order = 5, paramLabel = "FILE", description = "Also draw the piano roll as a PNG.")
    @Nullable
    Path roll;

    @Option(
            names = "--seconds",
            order = 10,
            paramLabel = "SECONDS",
            converter = Numbers.Duration.class,
            description = "Last exactly this long, up to 12:00:00.")
    @Nullable
    Double seconds;

    @Option(names = "--loop", order = 12, description = "Make the end run seamlessly into the start.")
    boolean loop;

    @Mixin
    LofiFlags flags;

    @Override
    Report run() {
        String format = destination.format();
        BadUsage.requireEnding("--midi", midi, MidiFile.EXTENSIONS);
        BadUsage.requireEnding("--roll", roll, List.of("png"));
        if (loop && format.equals("mp3")) {
            throw new BadUsage(
                    "Many players leave a gap between the repeats of an MP3. Write a loop as .wav or .flac.");
        }
        OptionalDouble length = seconds == null ? OptionalDouble.empty() : OptionalDouble.of(seconds);
        LofiOptions options = flags.options();
        Path output = destination.choose("lofi-" + flags.seed.value, flags.inputs());
        Map<Stem, Path> stemFiles = stems == null ? Map.of() : stemFiles(stems, output);
        Stream.concat(Stream.of(midi, chart, roll), stemFiles.values().stream())
                .forEach(file -> destination.reserve(file, flags.inputs()));

        Job job = terminal.watch(Job.seeded(flags.seed.value));
        Mix mix = Mix.compose(options, length, loop, job);
        Report report = describe(mix);
        long frames = mix.write(output, job);
        if (stems != null) {
            mix.writeStems(stem -> Objects.requireNonNull(stemFiles.get(stem)), job);
        }
        report.field("seconds", (double) frames / Mix.RATE).wrote("output", output);
        if (stems != null && !job.isCancelled()) {
            report.wrote("stems", stems);
        }
        return saveNotes(mix, output, report);
    }

    private Report saveNotes(Mix mix, Path output, Report report) {
        if (midi != null) {
            MidiFile.write(mix.score(), midi);
            report.wrote("midi", midi);
        }
        if (chart != null) {
            SafeFiles.write(chart, draft -> Files.writeString(draft, mix.chart()));
            report.wrote("chart", chart);
        }
        if (roll != null) {
            PianoRoll.write(
                    mix.score(),
                    output.getFileName() + ": " + mix.tracks().getFirst().summary(),
                    roll);
            report.wrote("picture", roll);
        }
        return report;
    }

    private static Map<Stem, Path> stemFiles(Path folder, Path output) {
        SafeFiles.requireFolder(folder);
        return Stream.of(Stem.values())
                .collect(Collectors.toMap(
                        stem -> stem,
                        stem -> folder.resolve(
                                SafeFiles.stem(output) + "." + stem + "." + SafeFiles.extension(output))));
    }

    private Report describe(Mix mix) {
        Track first = mix.tracks().getFirst();
        Report report = new Report();
        List<Map<String, Object>> tracks = new ArrayList<>();
        double start = 0;
        for (Track track : mix.tracks()) {
            if (mix.tracks().size() > 1) {
                long at = Math.round(start);
                report.line(
                        "%d:%02d:%02d  %s, --seed %d", at / 3600, at / 60 % 60, at % 60, track.summary(), track.seed());
            }
            Map<String, Object> facts = track.facts();
            facts.put("start", start);
            tracks.add(facts);
            start += track.seconds();
        }
        if (tracks.size() == 1) {
            report.line("%s, %.0f s, --seed %d", first.summary(), first.seconds(), first.seed());
            loops(first).forEach(line -> report.line("%s", line));
        }
        return report.fields(first.facts()).field("tracks", tracks);
    }

    /** The different lines of a track's A and B. */
    static List<String> loops(Track track) {
        return track.sections().stream()
                .filter(section -> section.kind() == Section.Kind.A || section.kind() == Section.Kind.B)
                .flatMap(section -> track.lines(section).stream()
                        .map(line -> "  " + section.kind().label() + " " + line))
                .distinct()
                .toList();
    }
}
