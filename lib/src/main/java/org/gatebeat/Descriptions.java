package org.gatebeat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.export.Imports;
import org.gatebeat.formula.Song;
import org.gatebeat.gradient.SafetensorsFile;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.table.Table;

/** Collects the facts that {@code info} prints about each kind of file. */
final class Descriptions {
    /** A file so named that is no readable sound gets the sound reader's message, and not the table reader's. */
    private static final Set<String> SOUND_EXTENSIONS =
            Set.of("wav", "aif", "aiff", "aifc", "flac", "mp3", "ogg", "opus", "m4a", "caf", "au", "wma");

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

    private void describe() throws IOException {
        if (Gatebeat.isCircuit(file)) {
            describe(GatesFile.read(file));
        } else if (Gatebeat.isSong(file)) {
            facts.putAll(SongFacts.of(Song.read(file), file.toString()));
        } else if (SafetensorsFile.recognises(file)) {
            facts.put("kind", "checkpoint");
            facts.putAll(new SafetensorsFile(file).metadata());
            facts.remove("curve");
        } else if (startsWith("\u0089PNG")) {
            facts.put("kind", "picture");
        } else if (startsWith("\0asm")) {
            facts.put("kind", "wasm");
        } else if (startsWith("// Written by Gatebeat") || startsWith("; Written by Gatebeat")) {
            facts.put("kind", "source");
        } else if (startsWith("{\"format\":\"gatebeat-logic-network\"")) {
            describe(Imports.read(file));
            facts.put("kind", "model");
        } else if (startsWith(".model") || SafeFiles.extension(file).equals("blif")) {
            facts.put("kind", "blif");
            try (Stream<String> lines = Files.lines(file, StandardCharsets.ISO_8859_1)) {
                facts.put(
                        "gates",
                        lines.filter(line -> line.matches("\\.names( +\\S+){3} *"))
                                .count());
            }
        } else if (AudioFiles.kind(file).isPresent() || SOUND_EXTENSIONS.contains(SafeFiles.extension(file))) {
            describe(AudioFiles.open(file));
        } else {
            describeTable();
        }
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

    private void describe(Sound sound) {
        long samples = Sounds.frames(sound);
        facts.put("kind", "audio");
        facts.put("format", AudioFiles.kind(file).orElseThrow());
        facts.put("rate", sound.format().rate());
        facts.put("channels", sound.format().channels());
        facts.put("bits", sound.format().bits());
        facts.put("samples", samples);
        facts.put("seconds", samples / sound.format().rate());
    }

    private void describe(Circuit circuit) {
        facts.put("kind", "circuit");
        facts.put("role", circuit.role());
        facts.put("gates", circuit.gateCount());
        facts.put("listed_gates", circuit.netlist().size());
        facts.put("layers", Arrays.stream(circuit.netlist().layers()).max().orElseThrow());
        facts.put(
                "holds",
                circuit.holds().entrySet().stream()
                        .map(hold -> hold.getKey() + (hold.getValue() ? "=1" : "=0"))
                        .toList());
        facts.put("input_bits", circuit.input().bits());
        switch (circuit.input()) {
            case InputStage.Bits _ -> {}
            case InputStage.Clock clock -> {
                facts.put("rate", clock.rate());
                facts.put("loop_samples", clock.loop());
                facts.put("loop_seconds", clock.loop() / clock.rate());
            }
            case InputStage.Columns table -> {
                facts.put("columns", table.columns().stream().map(Column::name).toList());
                facts.put("window", table.window());
            }
        }
        facts.put("output_bits", circuit.netlist().outputCount());
        facts.put(
                "output",
                circuit.groups().getFirst().encoding().name().replace("_", "").toLowerCase(Locale.ROOT));
        switch (circuit.output()) {
            case OutputStage.Words _ -> facts.put("words", circuit.groups().size());
            case OutputStage.Audio audio -> {
                facts.put("channels", circuit.groups().size());
                facts.put("signed", audio.signed());
            }
            case OutputStage.Classes classes -> facts.put("classes", classes.names());
            case OutputStage.Numbers numbers ->
                facts.put(
                        "quantities",
                        numbers.quantities().stream()
                                .map(OutputStage.Quantity::name)
                                .toList());
        }
        facts.put("parameters", circuit.parameters());
    }
}
