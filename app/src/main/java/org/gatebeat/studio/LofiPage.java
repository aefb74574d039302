package org.gatebeat.studio;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.Gatebeat;
import org.gatebeat.audio.Sound;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.lofi.Clip;
import org.gatebeat.lofi.Drum;
import org.gatebeat.lofi.DrumLoop;
import org.gatebeat.lofi.LofiModel;
import org.gatebeat.lofi.LofiOptions;
import org.gatebeat.lofi.Mix;
import org.gatebeat.lofi.Mood;
import org.gatebeat.lofi.Radio;
import org.gatebeat.lofi.Stem;
import org.gatebeat.lofi.Track;
import org.gatebeat.music.Chart;
import org.gatebeat.music.Key;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.PitchClass;
import org.gatebeat.plot.NoteTimes;
import org.jspecify.annotations.Nullable;

/** The radio, with what it is playing, and downloads. */
final class LofiPage implements Page {
    /** What a user's file can be. */
    private enum Role {
        AMBIENCE,
        LOOP,
        KICK,
        SNARE,
        HAT,
        MODEL
    }

    private enum Format {
        WAV,
        FLAC,
        MP3,
        MIDI,
        CHART,
        STEMS
    }

    private record Loaded(String name, Consumer<LofiOptions.Builder> use) {}

    private final Map<Role, Loaded> loaded = new ConcurrentHashMap<>();

    @Override
    public String name() {
        return "lofi";
    }

    @Override
    public String title() {
        return "Lo-fi";
    }

    @Override
    public Map<String, ?> settings() {
        return Map.of(
                "moods",
                Stream.of(Mood.values()).map(Mood::toString).toList(),
                "keys",
                IntStream.range(0, 2 * PitchClass.COUNT)
                        .mapToObj(index -> new Key(index, index >= PitchClass.COUNT).toString())
                        .toList());
    }

    @Override
    public Map<String, Route> routes() {
        return Map.of(
                "track", this::track,
                "radio",
                        request -> Reply.sound(
                                new Radio(options(request), request.job().seed())),
                "download", this::download,
                "files", this::files);
    }

    private Reply track(Request request) {
        Track track = Mix.compose(options(request), OptionalDouble.empty(), false, request.job())
                .tracks()
                .getFirst();
        Map<String, Object> facts = track.facts();
        facts.put("summary", track.summary());
        facts.put("next", track.nextSeed());
        facts.put("roll", NoteTimes.of(track.score()));
        return Reply.json(facts);
    }

    /** Gives a role the file that is sent, or none, and replies with the names of all that are in use. */
    private Reply files(Request request) {
        if (request.has("file")) {
            Role role = request.choice("role", Role.class);
            Path file = request.upload();
            loaded.put(role, new Loaded(request.text("file"), BadInputException.naming(file, () -> read(role, file))));
        } else if (request.has("role")) {
            loaded.remove(request.choice("role", Role.class));
        }
        return Reply.json(loaded.entrySet().stream()
                .collect(Collectors.toMap(
                        entry -> entry.getKey().name().toLowerCase(Locale.ROOT),
                        entry -> entry.getValue().name())));
    }

    private static Consumer<LofiOptions.Builder> read(Role role, Path file) {
        if (role == Role.MODEL) {
            LofiModel model = LofiModel.read(file);
            return options -> options.model(model);
        }
        Sound sound = Gatebeat.open(file);
        if (role == Role.LOOP) {
            DrumLoop loop = DrumLoop.of(sound, OptionalInt.empty());
            return options -> options.drumLoop(loop);
        }
        Clip clip = role == Role.AMBIENCE ? Clip.ambience(sound) : Clip.stroke(sound);
        return options -> {
            if (role == Role.AMBIENCE) {
                options.ambience(clip);
            } else {
                options.sample(Drum.valueOf(role.name()), clip);
            }
        };
    }

    private LofiOptions options(Request request) {
        Chart chart = request.optional("chords")
                .filter(text -> !text.isBlank())
                .map(text -> Chart.parse(text).getFirst())
                .orElse(null);
        LofiOptions.Builder options = new LofiOptions.Builder()
                .mood(request.has("mood") ? request.choice("mood", Mood.class) : null)
                .key(request.optional("key").map(Key::parse).orElse(null))
                .tempo(number(request, "tempo"))
                .swing(number(request, "swing"))
                .chords(request.flag("continued") ? null : chart)
                .opening(request.flag("continued") ? chart : null);
        loaded.values().forEach(file -> file.use().accept(options));
        return options.build();
    }

    private static @Nullable Double number(Request request, String name) {
        return request.has(name) ? request.number(name) : null;
    }

    private Reply download(Request request) {
        LofiOptions options = options(request);
        Format format = request.choice("format", Format.class);
        OptionalDouble seconds = request.has("length")
                ? OptionalDouble.of(request.whole("length", 1, Limits.STUDIO_MIX_SECONDS))
                : OptionalDouble.empty();
        return request.start(task -> {
            Job job = task.job();
            Mix mix = Mix.compose(options, seconds, request.flag("loop"), job);
            task.offer(
                    "file",
                    switch (format) {
                        case MIDI -> Reply.bytes(MidiFile.bytes(mix.score()));
                        case CHART -> Reply.bytes(mix.chart().getBytes(StandardCharsets.UTF_8));
                        case STEMS -> Reply.file(stems(mix, request, job));
                        default -> Reply.file(record(mix, request.file("mix." + format), job));
                    });
            task.show(Map.of("ready", !job.isCancelled()));
        });
    }

    private static Path stems(Mix mix, Request request, Job job) {
        Path folder = request.folder("stems");
        Function<Stem, Path> place = stem -> folder.resolve(stem + ".flac");
        mix.writeStems(place, job);
        // A job that was stopped leaves some out.
        List<Path> files =
                Stream.of(Stem.values()).map(place).filter(Files::exists).toList();
        return Zip.write(folder, files, request.file("stems.zip"));
    }

    private static Path record(Mix mix, Path file, Job job) {
        mix.write(file, job);
        return file;
    }
}
