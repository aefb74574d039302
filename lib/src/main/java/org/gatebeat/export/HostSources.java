package org.gatebeat.export;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files of {@code hosts/}, which are packaged into the library. */
final class HostSources {
    private static final Pattern RUNTIME_INCLUDE = Pattern.compile("(?m)^#include \"(gatebeat\\w*\\.h)\"\n");

    private HostSources() {}

    static String text(String path) {
        try (InputStream in = HostSources.class.getResourceAsStream("/org/gatebeat/hosts/" + path)) {
            return new String(Objects.requireNonNull(in, path).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** A header of the runtime, made to stand alone. */
    static String runtime(String header) {
        return withRuntime(text("runtime/" + header), new HashSet<>(Set.of(header)));
    }

    /** C source with the runtime's headers in place of the lines that include them. */
    static String withRuntime(String source) {
        return withRuntime(source, new HashSet<>());
    }

    private static String withRuntime(String source, Set<String> included) {
        return RUNTIME_INCLUDE
                .matcher(source)
                .replaceAll(line -> included.add(line.group(1))
                        ? Matcher.quoteReplacement(withRuntime(text("runtime/" + line.group(1)), included))
                        : "");
    }
}
