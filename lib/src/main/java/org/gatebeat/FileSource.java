package org.gatebeat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.gatebeat.audio.Sound;
import org.gatebeat.bird.BirdFile;
import org.gatebeat.bird.Patch;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;

/** A file of any kind. */
record FileSource(Path path) implements Source {
    @Override
    public String name() {
        return path.toString();
    }

    @Override
    public String stem() {
        return SafeFiles.stem(path);
    }

    @Override
    public Optional<Path> file() {
        return Optional.of(path);
    }

    /** A file that is missing is of no kind, and reading it will say so. */
    @Override
    public void requireSuited(OpenOptions options) {
        if (Files.exists(path)) {
            options.requireOnly(kind().settings(), name());
        }
    }

    @Override
    public Sound open(OpenOptions options) {
        requireSuited(options);
        return BadInputException.naming(path, () -> kind().open(path, options));
    }

    @Override
    public Map<String, Object> describe() {
        return BadInputException.naming(path, () -> Descriptions.of(path));
    }

    @Override
    public Optional<Song> song(OpenOptions options) {
        return kind() instanceof SongKind ? Optional.of(options.applyTo(Song.read(path))) : Optional.empty();
    }

    @Override
    public Optional<Patch> patch(OpenOptions options) {
        return kind() instanceof BirdKind
                ? Optional.of(BadInputException.naming(path, () -> options.applyTo(BirdFile.read(path))))
                : Optional.empty();
    }

    private FileKind kind() {
        return FileKind.of(path).orElseGet(RecordingKind::new);
    }
}
