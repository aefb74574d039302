package org.gatebeat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.gatebeat.export.Imports;
import org.gatebeat.gradient.SafetensorsFile;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.table.Table;

/** Collects the facts that {@code info} prints about each kind of file. */
final class Descriptions {

    private static final int LONGEST_FACT = 200;

    private final Map<String, Object> facts = new LinkedHashMap<>();
    private final Path file;

    private Descriptions(Path file) {
        this.file = file;
    }

    static Map<String, Object> of(Path file) {
        Descriptions description = new Descriptions(file);
        try {
            description.describe();
            description.facts.put("bytes", Files.size(file));
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
        return description.facts;
    }

    private void describe() {
        Optional<FileKind> kind = FileKind.of(file);
        if (kind.isPresent()) {
            facts.putAll(kind.get().describe(file));
        } else if (SafetensorsFile.recognises(file)) {
            describeWeights();
        } else if (startsWith("\u0089PNG")) {
            facts.put("kind", "picture");
        } else if (startsWith("<!doctype html>\n<!-- Written by Gatebeat")) {
            facts.put("kind", "page");
        } else if (startsWith("\0asm")) {
            facts.put("kind", "wasm");
        } else if (startsWith("// Written by Gatebeat") || startsWith("; Written by Gatebeat")) {
            facts.put("kind", "source");
        } else if (startsWith("{\"format\":\"gatebeat-logic-network\"")) {
            facts.putAll(CircuitKind.describe(Imports.read(file)));
            facts.put("kind", "model");
        } else if (startsWith(".model") || SafeFiles.extension(file).equals("blif")) {
            facts.put("kind", "blif");
            facts.put("gates", Imports.read(file).gateCount());
        } else if (new RecordingKind().recognises(file)) {
            facts.putAll(new RecordingKind().describe(file));
        } else {
            describeTable();
        }
    }

    private void describeWeights() {
        Map<String, String> metadata = new SafetensorsFile(file).metadata();
        facts.put("kind", Objects.requireNonNullElse(metadata.remove("kind"), "checkpoint"));
        // Loss curves, vocabularies and the record of what was learned from are no reading matter.
        metadata.entrySet()
                .removeIf(entry ->
                        !entry.getKey().endsWith("credit") && entry.getValue().length() > LONGEST_FACT);
        metadata.keySet().removeAll(Set.of("curve", "model.passages"));
        facts.put("metadata", metadata);
    }

    private void describeTable() {
        try (Table table = Table.open(file, Table.Hints.NONE)) {
            long rows = 1;
            while (table.next()) {
                rows++;
            }
            facts.put("kind", table.shape().size() > 1 ? "images" : "table");
            facts.put("rows", rows);
            facts.put("shape", table.shape());
            if (table.hasHeader()) {
                facts.put("columns", table.names());
            }
        }
    }

    private boolean startsWith(String latin1) {
        return Arrays.equals(SafeFiles.head(file, latin1.length()), latin1.getBytes(StandardCharsets.ISO_8859_1));
    }
}
