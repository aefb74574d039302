package org.gatebeat;

import java.nio.file.Path;
import java.util.Map;
import org.gatebeat.audio.Sound;

/** The front door: opens any file as a sound, and describes any file. {@link Source} also takes what is no file. */
public final class Gatebeat {
    private Gatebeat() {}

    /** A recording or a machine as a sound, at its own rate. */
    public static Sound open(Path file) {
        return open(file, OpenOptions.PLAIN);
    }

    /** As {@link #open(Path)}. An option that the file has no use for is refused. */
    public static Sound open(Path file, OpenOptions options) {
        return Source.of(file).open(options);
    }

    /** Facts about any file that Gatebeat reads or writes, by name and in a fixed order. The first is its "kind". */
    public static Map<String, Object> describe(Path file) {
        return Source.of(file).describe();
    }
}
