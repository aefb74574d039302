package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** A command's result, both as lines for a person and as fields for {@code --json}. */
final class Report {
    /** The result of a command that has {@link Subcommand#announce announced} all that it had to say. */
    static final Report ANNOUNCED = new Report();

    private final List<String> lines = new ArrayList<>();
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency.
    Report line(String format, Object... arguments) {
        lines.add(String.format(Locale.ROOT, format, arguments));
        return this;
    }

    /** A value may be a list or a map, and another report stands for its fields. */
    Report field(String name, Object value) {
        fields.put(name, plain(value));
        return this;
    }

    Report fields(Map<String, ?> more) {
        more.forEach(this::field);
        return this;
    }

    boolean has(String name) {
        return fields.containsKey(name);
    }

    /** Records the files of a folder that were passed over, each as a message that names it. */
    Report skipped(List<String> reasons) {
        return field("skipped", reasons.size()).field("reasons", reasons);
    }

    /** Records a file that was written. */
    Report wrote(String name, Path file) {
        return field(name, file).line("Wrote %s", file);
    }

    String text() {
        return String.join("\n", lines);
    }

    String json() {
        return JsonMapper.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .writeValueAsString(fields);
    }

    /** JSON has no infinity, so such a number is null. A whole one has no fraction. */
    private static @Nullable Object plain(Object value) {
        return switch (value) {
            case Path path -> path.toString();
            case Double number when !Double.isFinite(number) -> null;
            case Double number when number == number.longValue() -> number.longValue();
            case Report inner -> inner.fields;
            case List<?> items -> items.stream().map(Report::plain).toList();
            case Map<?, ?> entries -> {
                Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
                entries.forEach((key, entry) -> copy.put(key, plain(entry)));
                yield copy;
            }
            default -> value;
        };
    }
}
