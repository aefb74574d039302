package org.gatebeat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.SafeFiles;

/** Samples in a file. Whatever is of no other kind is opened as this, so it is not in {@link FileKind#all}. */
final class RecordingKind implements FileKind {
    @Override
    public String extension() {
        return "wav";
    }

    @Override
    public boolean recognises(Path file) {
        return AudioFiles.kind(file).isPresent() || AudioFiles.INPUT_EXTENSIONS.contains(SafeFiles.extension(file));
    }

    @Override
    public Sound open(Path file, OpenOptions options) {
        return options.resample(AudioFiles.open(file));
    }

    @Override
    public Map<String, Object> describe(Path file) {
        Sound sound = AudioFiles.open(file);
        long samples = Sounds.frames(sound);
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", "audio");
        facts.put("format", AudioFiles.kind(file).orElseThrow());
        facts.put("rate", sound.format().rate());
        facts.put("channels", sound.format().channels());
        facts.put("sample_bits", sound.format().bits());
        facts.put("samples", samples);
        facts.put("seconds", samples / sound.format().rate());
        return facts;
    }
}
