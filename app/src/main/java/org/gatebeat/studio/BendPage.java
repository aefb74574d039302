package org.gatebeat.studio;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gatebeat.bytebeat.BytebeatSound;
import org.gatebeat.bytebeat.Compiler;
import org.gatebeat.bytebeat.Presets;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.export.ExportTarget;
import org.gatebeat.export.Exported;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.ShareLinks;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.synth.Synths;

/** What Bend asks of the library: new circuits, bytebeats and exports. The bending itself happens in the browser. */
final class BendPage implements Page {

    @Override
    public String name() {
        return "bend";
    }

    @Override
    public String title() {
        return "Bend";
    }

    @Override
    public Map<String, ?> settings() {
        return Map.of(
                "presets",
                        Presets.NAMES.stream()
                                .map(name -> Map.of("name", name, "song", facts(Presets.named(name))))
                                .toList(),
                "targets",
                        ExportTarget.all().stream()
                                .map(target -> Map.of("name", target.name(), "summary", target.summary()))
                                .toList());
    }

    @Override
    public Map<String, Route> routes() {
        return Map.of(
                "random", BendPage::random,
                "compile", BendPage::compile,
                "play", request -> Reply.sound(sound(song(request))),
                "export", BendPage::export);
    }

    /** The bytebeat or share link in a call's body. */
    static Song song(Request request) {
        String text = request.bodyText(Limits.SONG_BYTES);
        if (ShareLinks.recognises(text.strip())) {
            return ShareLinks.decode(text.strip());
        }
        return request.has("mode")
                ? new Song(text, request.choice("mode", Mode.class), request.number("rate"))
                : Song.parse(text);
    }

    static BytebeatSound sound(Song song) {
        return new BytebeatSound(song, "The bytebeat", 1);
    }

    private static Map<String, ?> facts(Song song) {
        return Map.of("code", song.code(), "mode", song.mode().toString(), "rate", song.rate());
    }

    private static Reply random(Request request) {
        InputStage.Clock clock =
                InputStage.Clock.ofBits(request.whole("bits", 1, InputStage.Clock.MAX_BITS), request.number("rate"));
        int gates = request.whole("gates", 1, Limits.STUDIO_GATES);
        return Reply.bytes(GatesFile.encode(
                Synths.random(clock, gates, request.choice("output", OutputGroup.Encoding.class), request.job())));
    }

    /** Half-typed text is to be expected, so its fault is part of a normal reply. */
    private static Reply compile(Request request) {
        try {
            return Reply.json(circuitOrRefusal(song(request), request));
        } catch (BadInputException fault) {
            return Reply.json(Map.of("fault", request.explain(fault)));
        }
    }

    private static Map<String, ?> circuitOrRefusal(Song song, Request request) {
        try {
            return Map.of("song", facts(song), "circuit", GatesFile.encode(Compiler.quick(song)));
        } catch (BadInputException refusal) {
            sound(song).open().close();
            return Map.of("song", facts(song), "refusal", request.explain(refusal));
        }
    }

    private static Reply export(Request request) {
        Circuit circuit = GatesFile.read(request.upload());
        String name = request.text("name");
        ExportTarget target = ExportTarget.named(request.text("target"))
                .orElseThrow(() -> new BadInputException("There is no target called '%s'.", request.text("target")));
        Path folder = request.folder("exported");
        Path output =
                folder.resolve(request.file(name + "." + target.extension()).getFileName());
        return request.start(task -> {
            Exported exported = target.write(circuit, output, name);
            Path download = oneFile(folder, request.file(output.getFileName() + ".zip"));
            task.offer("file", Reply.file(download));
            task.show(Map.of(
                    "file",
                    String.valueOf(download.getFileName()),
                    "notes",
                    exported.notes().stream()
                            .map(note ->
                                    note.replace(folder + folder.getFileSystem().getSeparator(), ""))
                            .collect(Collectors.joining("\n"))));
        });
    }

    /** The folder's only file, or else all of them as {@code archive}. */
    private static Path oneFile(Path folder, Path archive) {
        try (Stream<Path> all = Files.walk(folder)) {
            List<Path> files = all.filter(Files::isRegularFile).sorted().toList();
            return files.size() == 1 ? files.getFirst() : Zip.write(folder, files, archive);
        } catch (IOException failure) {
            throw BadInputException.reading(folder, failure);
        }
    }
}
