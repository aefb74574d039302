package org.gatebeat;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gatebeat.audio.Sound;
import org.gatebeat.bird.Aviary;
import org.gatebeat.bird.Patch;
import org.gatebeat.bytebeat.Presets;
import org.gatebeat.formula.ShareLinks;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;

/**
 * Whatever a command takes as a sound: a file, a bytebeat, or something that comes with Gatebeat.
 *
 * <pre>{@code
 * Sound fast = Source.parse("song:lantern").open(OpenOptions.PLAIN.withRate(11_025));
 * }</pre>
 */
public sealed interface Source permits FileSource, SongSource, BirdSource {
    /** A share link, {@code song:NAME}, {@code bird:NAME}, or else the name of a file, which is not yet read. */
    static Source parse(String text) {
        if (text.startsWith(Presets.PREFIX)) {
            String name = text.substring(Presets.PREFIX.length());
            return new SongSource(Presets.named(name), text, name);
        }
        if (text.startsWith(Aviary.PREFIX)) {
            String name = text.substring(Aviary.PREFIX.length());
            return new BirdSource(Aviary.named(name), text, name);
        }
        if (ShareLinks.recognises(text)) {
            String name = ShareLinks.shortened(text);
            return of(BadInputException.naming(name, () -> ShareLinks.decode(text)), name);
        }
        try {
            return of(Path.of(text));
        } catch (InvalidPathException fault) {
            throw new BadInputException("%s: no file can have this name. Check it for stray characters.", text)
                    .causedBy(fault);
        }
    }

    static Source of(Path file) {
        return new FileSource(file);
    }

    /** A bytebeat, which messages call {@code name}. */
    static Source of(Song song, String name) {
        return new SongSource(song, name, "bytebeat");
    }

    /** The usual extension of each kind of file that makes sound without being a recording. */
    static List<String> machineExtensions() {
        return FileKind.all().stream().map(FileKind::extension).toList();
    }

    /** What messages and pictures call it. */
    String name();

    /** The start of a name for a file that is made from it. */
    String stem();

    /** The file that it is read from, if there is one. */
    default Optional<Path> file() {
        return Optional.empty();
    }

    /** Refuses an option that this kind of sound has no use for, as {@link #open} does. */
    void requireSuited(OpenOptions options);

    Sound open(OpenOptions options);

    /** Facts by name, in a fixed order. The first is its "kind". A bytebeat is played briefly to find its channels. */
    Map<String, Object> describe();

    /** If it is a bytebeat, that, in the mode and at the rate that the options give. */
    default Optional<Song> song(OpenOptions options) {
        return Optional.empty();
    }

    /** If it is a bird patch, that, performed as the options say. */
    default Optional<Patch> patch(OpenOptions options) {
        return Optional.empty();
    }
}
