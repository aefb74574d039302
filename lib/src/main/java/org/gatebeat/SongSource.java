package org.gatebeat;

import java.util.Map;
import java.util.Optional;
import org.gatebeat.audio.Sound;
import org.gatebeat.formula.Song;

/** A bytebeat that is in no file. */
record SongSource(Song written, String name, String stem) implements Source {
    @Override
    public void requireSuited(OpenOptions options) {
        options.requireOnly(new SongKind().settings(), name);
    }

    @Override
    public Sound open(OpenOptions options) {
        requireSuited(options);
        return SongKind.open(written, name, options);
    }

    @Override
    public Map<String, Object> describe() {
        return SongKind.describe(written, name);
    }

    @Override
    public Optional<Song> song(OpenOptions options) {
        return Optional.of(options.applyTo(written));
    }
}
