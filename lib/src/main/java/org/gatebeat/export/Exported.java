package org.gatebeat.export;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What an export has to tell.
 *
 * @param notes lines for a person
 * @param fields facts for a program, by their JSON names
 */
public record Exported(List<String> notes, Map<String, Object> fields) {
    /** The start of every chain of {@link #note} and {@link #field}. */
    public static final Exported NOTHING = new Exported(List.of(), Map.of());

    public Exported {
        notes = List.copyOf(notes);
        fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
    }

    /** With one more line, formatted as {@link String#format} does in any locale. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency for users.
    public Exported note(String format, Object... arguments) {
        String note = String.format(Locale.ROOT, format, arguments);
        return new Exported(Stream.concat(notes.stream(), Stream.of(note)).toList(), fields);
    }

    /** With one more fact. */
    public Exported field(String name, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(fields);
        more.put(name, value);
        return new Exported(notes, more);
    }
}
