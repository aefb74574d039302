package org.gatebeat.bird;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.gatebeat.job.BadInputException;

/** The patches that come with Gatebeat. They are invented birds, not portraits of any species. */
public final class Aviary {
    /** Put before a patch's name wherever the bird commands take a file. */
    public static final String PREFIX = "bird:";

    /** Their names, for help texts. */
    public static final String LISTED = "whistler, warbler, triller, fluter, cooer, croaker";

    public static final List<String> NAMES = List.of(LISTED.split(", "));

    private Aviary() {}

    /** One of {@link #NAMES}. */
    public static Patch named(String name) {
        if (!NAMES.contains(name)) {
            throw new BadInputException("%s%s: there is no such bird. Choose from %s.", PREFIX, name, LISTED);
        }
        return BirdFile.parse(resource(name + "." + BirdFile.EXTENSION).getBytes(StandardCharsets.UTF_8));
    }

    public static List<Patch> all() {
        return NAMES.stream().map(Aviary::named).toList();
    }

    /** The patch that {@code source} names: {@code bird:NAME}, or a file. */
    public static Patch open(String source) {
        return source.startsWith(PREFIX) ? named(source.substring(PREFIX.length())) : BirdFile.read(Path.of(source));
    }

    static String resource(String name) {
        try (InputStream text = Objects.requireNonNull(Aviary.class.getResourceAsStream(name))) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
