package org.gatebeat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.bytebeat.BytebeatSound;
import org.gatebeat.bytebeat.Presets;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.formula.ShareLinks;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;

/** The front door: opens any file as a sound, and describes any file. */
public final class Gatebeat {
    private Gatebeat() {}

    /** A recording or a machine as a sound, at its own rate. */
    public static Sound open(Path file) {
        return open(file, OptionalDouble.empty());
    }

    /** As {@link #open(Path)}. A {@code rate} sets a machine's clock; a recording, which has none, is resampled. */
    public static Sound open(Path file, OptionalDouble rate) {
        if (isCircuit(file)) {
            Circuit circuit = GatesFile.read(file);
            try {
                return new CircuitSound(
                        circuit, rate.orElse(CircuitSound.clockOf(circuit).rate()));
            } catch (BadInputException fault) {
                throw fault.in(file);
            }
        }
        if (isSong(file)) {
            Song song = Song.read(file);
            return new BytebeatSound(song.withRate(rate.orElse(song.rate())), file.toString(), 1);
        }
        Sound recording = AudioFiles.open(file);
        return Sounds.resample(recording, rate.orElse(recording.format().rate()));
    }

    /** Facts about any file that Gatebeat reads or writes, by name and in a fixed order. The first is its "kind". */
    public static Map<String, Object> describe(Path file) {
        return Descriptions.of(file);
    }

    /** Facts about a bytebeat, which messages call {@code name}. It is played briefly to find its channels. */
    public static Map<String, Object> describe(Song song, String name) {
        return SongFacts.of(song, name);
    }

    /** The bytebeat that {@code source} names, if it names one: a share link, {@code song:NAME} or a .js file. */
    public static Optional<Song> song(String source) {
        if (source.startsWith(Presets.PREFIX)) {
            return Optional.of(Presets.named(source.substring(Presets.PREFIX.length())));
        }
        if (ShareLinks.recognises(source)) {
            try {
                return Optional.of(ShareLinks.decode(source));
            } catch (BadInputException fault) {
                throw fault.in(ShareLinks.shortened(source));
            }
        }
        return Optional.of(Path.of(source)).filter(Gatebeat::isSong).map(Song::read);
    }

    static boolean isSong(Path file) {
        return SafeFiles.extension(file).equals(Song.EXTENSION);
    }

    /** An empty or mangled file that is named as a circuit gets the circuit reader's message. */
    static boolean isCircuit(Path file) {
        return Files.isRegularFile(file)
                && (GatesFile.recognises(file)
                        || (SafeFiles.extension(file).equals(GatesFile.EXTENSION)
                                && AudioFiles.kind(file).isEmpty()));
    }
}
