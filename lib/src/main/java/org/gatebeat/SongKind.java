package org.gatebeat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.gatebeat.audio.Sound;
import org.gatebeat.bytebeat.BytebeatSound;
import org.gatebeat.formula.Song;
import org.gatebeat.job.SafeFiles;

/** A bytebeat in a {@code .js} file. */
final class SongKind implements FileKind {
    @Override
    public String extension() {
        return Song.EXTENSION;
    }

    @Override
    public Set<OpenOptions.Setting> settings() {
        return Set.of(OpenOptions.Setting.MODE);
    }

    @Override
    public boolean recognises(Path file) {
        return SafeFiles.extension(file).equals(Song.EXTENSION);
    }

    @Override
    public Sound open(Path file, OpenOptions options) {
        return open(Song.read(file), file.toString(), options);
    }

    static Sound open(Song song, String name, OpenOptions options) {
        return new BytebeatSound(options.applyTo(song), name, options.seed());
    }

    @Override
    public Map<String, Object> describe(Path file) {
        return describe(Song.read(file), file.toString());
    }

    static Map<String, Object> describe(Song song, String name) {
        Sound sound = open(song, name, OpenOptions.PLAIN);
        // This ends the process that found the channels.
        sound.open().close();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", "bytebeat");
        facts.put("mode", song.mode().toString());
        facts.put("rate", song.rate());
        facts.put("channels", sound.format().channels());
        facts.put("characters", song.code().length());
        facts.put("code", song.code().replace("\r\n", "\n"));
        return facts;
    }
}
