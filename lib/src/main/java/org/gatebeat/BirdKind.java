package org.gatebeat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.gatebeat.audio.Sound;
import org.gatebeat.bird.BirdFile;
import org.gatebeat.bird.Patch;

/** A synth patch in a {@code .bird} file. */
final class BirdKind implements FileKind {
    @Override
    public String extension() {
        return BirdFile.EXTENSION;
    }

    @Override
    public Set<OpenOptions.Setting> settings() {
        return Set.of(OpenOptions.Setting.PERFORMANCE);
    }

    @Override
    public boolean recognises(Path file) {
        return BirdFile.recognises(file);
    }

    @Override
    public Sound open(Path file, OpenOptions options) {
        return open(BirdFile.read(file), options);
    }

    static Sound open(Patch patch, OpenOptions options) {
        return options.applyTo(patch).sound(options.rate().orElse(Patch.RATE));
    }

    @Override
    public Map<String, Object> describe(Path file) {
        return describe(BirdFile.read(file));
    }

    static Map<String, Object> describe(Patch patch) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", "bird");
        facts.putAll(patch.facts());
        return facts;
    }
}
