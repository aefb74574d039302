package org.gatebeat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.Front;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.LogMel;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.SafeFiles;

/** A {@code .gates} file. */
final class CircuitKind implements FileKind {
    @Override
    public String extension() {
        return GatesFile.EXTENSION;
    }

    @Override
    public boolean recognises(Path file) {
        return Files.isRegularFile(file)
                && (GatesFile.recognises(file)
                        || (SafeFiles.extension(file).equals(GatesFile.EXTENSION)
                                && AudioFiles.kind(file).isEmpty()));
    }

    @Override
    public Sound open(Path file, OpenOptions options) {
        Circuit circuit = GatesFile.read(file);
        return new CircuitSound(
                circuit, options.rate().orElse(CircuitSound.clockOf(circuit).rate()));
    }

    @Override
    public Map<String, Object> describe(Path file) {
        return describe(GatesFile.read(file));
    }

    static Map<String, Object> describe(Circuit circuit) {
        Map<String, Object> facts = new LinkedHashMap<>();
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
        describeInput(circuit, facts);
        describeOutput(circuit, facts);
        facts.put("parameters", circuit.parameters());
        return facts;
    }

    private static void describeInput(Circuit circuit, Map<String, Object> facts) {
        facts.put("input_bits", circuit.input().bits());
        switch (circuit.input()) {
            case InputStage.Bits _ -> {}
            case InputStage.Clock clock -> {
                facts.put("rate", clock.rate());
                facts.put("loop_samples", clock.loop());
                facts.put("loop_seconds", clock.loop() / clock.rate());
            }
            case InputStage.Columns table -> {
                table.mel().ifPresentOrElse(mel -> describe(mel, facts), () -> {
                    facts.put(
                            "columns",
                            table.columns().stream().map(Column::name).toList());
                    facts.put("window", table.window());
                });
                table.front()
                        .ifPresent(front -> facts.put(
                                "front",
                                front.layers().stream().map(Front.Layer::units).toList()));
            }
        }
    }

    private static void describeOutput(Circuit circuit, Map<String, Object> facts) {
        facts.put("output_bits", circuit.netlist().outputCount());
        facts.put(
                "encoding",
                circuit.groups().getFirst().encoding().name().replace("_", "").toLowerCase(Locale.ROOT));
        switch (circuit.output()) {
            case OutputStage.Words _ -> facts.put("words", circuit.groups().size());
            case OutputStage.Audio audio -> {
                facts.put("channels", circuit.results());
                facts.put("signed", audio.signed());
                audio.bank().ifPresent(bank -> {
                    facts.put("voices", bank.voices().size());
                    facts.put("hop", bank.hop());
                });
            }
            case OutputStage.Classes classes -> facts.put("classes", classes.names());
            case OutputStage.Numbers numbers ->
                facts.put(
                        "quantities",
                        numbers.quantities().stream()
                                .map(OutputStage.Quantity::name)
                                .toList());
        }
    }

    private static void describe(LogMel mel, Map<String, Object> facts) {
        facts.put("mel_bands", mel.bands());
        facts.put("mel_slices", mel.slices());
        facts.put("highest_hz", mel.highHz());
        facts.put("longest_seconds", mel.longest());
    }
}
