package org.gatebeat.audio;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/**
 * Reads WAV, AIFF, FLAC, MP3 and Ogg Vorbis files, and writes WAV, FLAC and MP3.
 *
 * <pre>{@code
 * AudioFiles.write(AudioFiles.open(Path.of("robin.ogg")), Path.of("robin.flac"));
 * }</pre>
 */
public final class AudioFiles {
    /** The extensions that {@link #write} knows. */
    public static final List<String> OUTPUT_EXTENSIONS = List.of("wav", "flac", "mp3");

    /** The extensions that mark a file as a recording, among them some that {@link #open} refuses by name. */
    public static final Set<String> INPUT_EXTENSIONS = Set.of(
            "wav", "wave", "aif", "aiff", "aifc", "flac", "mp3", "ogg", "oga", "opus", "m4a", "caf", "au", "wma");

    private AudioFiles() {}

    /**
     * Opens a file by its content, whatever its name. It is decoded as it is read, so damage far into it is refused
     * only when reading gets there.
     */
    public static Sound open(Path file) {
        return FileSound.of(file);
    }

    /** One of "wav", "aiff", "flac", "mp3" and "ogg", going by the file's content; empty if it is none of them. */
    public static Optional<String> kind(Path file) {
        if (SafeFiles.isSpecial(file)) {
            return Optional.empty();
        }
        try (ByteSource source = new ByteSource(SafeFiles.open(file))) {
            return Codec.of(source).map(Codec::label);
        } catch (EOFException _) {
            return Optional.empty();
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
    }

    /**
     * Writes a finite sound in the format that the extension of {@code file} names.
     *
     * @return the frames in the file, which for an MP3 are counted after any resampling
     */
    public static long write(Sound sound, Path file) {
        String extension = SafeFiles.extension(file);
        if (!OUTPUT_EXTENSIONS.contains(extension)) {
            throw new BadInputException(
                    "%s: its name says no format that sound is written in. End it in .%s.",
                    file, String.join(", .", OUTPUT_EXTENSIONS));
        }
        Blocks.requireFinite(sound);
        AtomicLong frames = new AtomicLong();
        SafeFiles.write(
                file,
                draft -> frames.set(
                        switch (extension) {
                            case "wav" -> WavWriter.write(sound, draft, Limits.WAV_BYTES);
                            case "flac" -> FlacWriter.write(sound, draft);
                            default -> Mp3Writer.write(sound, draft);
                        }));
        return frames.get();
    }
}
