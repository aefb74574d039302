package org.gatebeat.bytebeat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;

/** The songs that come with Gatebeat. */
public final class Presets {
    /** Put before a song's name wherever a file could be named. */
    public static final String PREFIX = "song:";

    /** The first eight compile to circuits. */
    public static final String LISTED =
            "lattice, ladder, tinsel, march, clockwork, lantern, pingpong, engine, bells, drizzle, pluck, tide";

    public static final List<String> NAMES = List.of(LISTED.split(", "));

    private Presets() {}

    public static Song named(String name) {
        if (!NAMES.contains(name)) {
            throw new BadInputException("%s%s: there is no such song. Choose from %s.", PREFIX, name, LISTED);
        }
        try (InputStream in = Objects.requireNonNull(Presets.class.getResourceAsStream(name + ".js"))) {
            return Song.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
