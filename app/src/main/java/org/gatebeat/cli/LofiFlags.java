package org.gatebeat.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.gatebeat.OpenOptions;
import org.gatebeat.Source;
import org.gatebeat.audio.Sound;
import org.gatebeat.job.BadInputException;
import org.gatebeat.lofi.Clip;
import org.gatebeat.lofi.Drum;
import org.gatebeat.lofi.DrumLoop;
import org.gatebeat.lofi.LofiModel;
import org.gatebeat.lofi.LofiOptions;
import org.gatebeat.lofi.Mood;
import org.gatebeat.music.Chart;
import org.gatebeat.music.Key;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code lofi make} and {@code lofi radio} ask of each track. */
final class LofiFlags {
    @Option(
            names = "--mood",
            order = 20,
            paramLabel = "KIND",
            description = "chill, happy, sad, dreamy, jazzy or sleepy. Default: any.")
    @Nullable
    Mood mood;

    @Option(
            names = "--key",
            order = 21,
            paramLabel = "KEY",
            description = "Such as Eb or F#m. With --chords or --opening, the key that they are in.")
    @Nullable
    String key;

    @Option(
            names = "--tempo",
            order = 22,
            paramLabel = "BPM",
            converter = Numbers.Positive.class,
            description = "From 40 to 160. Default: 70 to 92, by the mood.")
    @Nullable
    Double tempo;

    @Option(
            names = "--swing",
            order = 23,
            paramLabel = "PERCENT",
            converter = Numbers.NotNegative.class,
            description = "From 50 (straight) to 75; 67 is a triplet. Default: 55 to 62.")
    @Nullable
    Double swing;

    @Option(
            names = "--model",
            order = 24,
            paramLabel = "FILE",
            description = "A style made by lofi train. Default: the bundled one.")
    @Nullable
    Path model;

    @Option(
            names = "--chords",
            order = 25,
            paramLabel = "CHART",
            description = "Play these chords throughout: '| Dm7 G7 | Cmaj7 |', a text file or a MIDI file.")
    @Nullable
    String chords;

    @Option(
            names = "--opening",
            order = 26,
            paramLabel = "CHART",
            description = "Start with these chords, and let the model go on.")
    @Nullable
    String opening;

    @Option(
            names = "--ambience",
            order = 27,
            paramLabel = "SOUND",
            description = "Lay any sound, such as rain or birds, softly under the music.")
    @Nullable
    String ambience;

    @Option(
            names = "--drum-loop",
            order = 28,
            paramLabel = "SOUND",
            description = "Play these whole bars of drums, fitted to the tempo.")
    @Nullable
    String drumLoop;

    @Option(
            names = "--drum-bars",
            order = 29,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "The bars in the drum loop. Default: a guess from its length.")
    @Nullable
    Integer drumBars;

    @Option(names = "--kick", order = 30, paramLabel = "SOUND", description = "Your own bass drum.")
    @Nullable
    String kick;

    @Option(names = "--snare", order = 31, paramLabel = "SOUND", description = "Your own snare.")
    @Nullable
    String snare;

    @Option(names = "--hat", order = 32, paramLabel = "SOUND", description = "Your own hi-hat.")
    @Nullable
    String hat;

    @Mixin
    FreshSeedOption seed;

    private final List<Path> inputs = new ArrayList<>();

    /** Reads all that the flags name. */
    LofiOptions options() {
        BadUsage.notBoth("--chords", chords, "--opening", opening);
        if (drumLoop == null ? drumBars != null : kick != null || snare != null || hat != null) {
            throw new BadUsage(
                    "--drum-bars goes with --drum-loop, which takes the place of --kick, --snare and --hat.");
        }
        OptionalInt bars = drumBars == null ? OptionalInt.empty() : OptionalInt.of(drumBars);
        LofiOptions.Builder options = new LofiOptions.Builder();
        BadUsage.blamingFlags(() -> options.mood(mood)
                .key(key == null ? null : Key.parse(key))
                .tempo(tempo)
                .swing(swing)
                .build());
        return options.model(model == null ? null : LofiModel.read(input(model)))
                .chords(chart("--chords", chords))
                .opening(chart("--opening", opening))
                .ambience(load(ambience, Clip::ambience))
                .drumLoop(load(drumLoop, sound -> DrumLoop.of(sound, bars)))
                .sample(Drum.KICK, load(kick, Clip::stroke))
                .sample(Drum.SNARE, load(snare, Clip::stroke))
                .sample(Drum.HAT, load(hat, Clip::stroke))
                .build();
    }

    /** The files that {@link #options} read. */
    List<Path> inputs() {
        return inputs;
    }

    private @Nullable Chart chart(String flag, @Nullable String text) {
        if (text == null) {
            return null;
        }
        if (text.contains("|") || !(text.matches(".*\\.[A-Za-z]{3,}") || Files.isRegularFile(Path.of(text)))) {
            return BadUsage.blamingFlags(
                    () -> BadInputException.naming(flag, () -> Chart.parse(text).getFirst()));
        }
        return Chart.open(input(Path.of(text)));
    }

    private <T> @Nullable T load(@Nullable String named, Function<Sound, T> take) {
        if (named == null) {
            return null;
        }
        Source source = Source.parse(named);
        source.file().ifPresent(inputs::add);
        return BadInputException.naming(
                source.name(), () -> take.apply(source.open(OpenOptions.PLAIN.withSeed(seed.value))));
    }

    private Path input(Path file) {
        inputs.add(file);
        return file;
    }
}
