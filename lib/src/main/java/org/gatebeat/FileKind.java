package org.gatebeat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.gatebeat.audio.Sound;

/** A kind of file that makes sound. To add one, list it in {@link #all}. A fault need not name the file. */
interface FileKind {
    static List<FileKind> all() {
        return List.of(
                new CircuitKind(), new SongKind(), new ProgramKind(), new BirdKind(), new SidKind(), new MidiKind());
    }

    static Optional<FileKind> of(Path file) {
        return all().stream().filter(kind -> kind.recognises(file)).findFirst();
    }

    /** The usual one, which the help lists. */
    String extension();

    /** What it takes beside a rate and a seed. */
    default Set<OpenOptions.Setting> settings() {
        return Set.of();
    }

    /** By its first bytes or its name, so that a mangled file still gets its own reader's message. */
    boolean recognises(Path file);

    Sound open(Path file, OpenOptions options);

    /** Facts by name, in a fixed order. The first is the "kind". */
    Map<String, Object> describe(Path file);
}
