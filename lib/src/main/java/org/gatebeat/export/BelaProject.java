package org.gatebeat.export;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.job.SafeFiles;

/** Writes project folders for Bela's IDE. */
public final class BelaProject {
    private static final String SOURCES = "bela";

    private BelaProject() {}

    /** Writes the project that logs every analog input to a table for training. */
    public static void writeLogger(Path folder) {
        logger(AnalogInput.allUnscaled()).write(folder);
    }

    static Exported write(Circuit circuit, Path folder) {
        if (circuit.input() instanceof InputStage.Clock) {
            synth(circuit).write(folder);
            return Exported.NOTHING.note("A Trill Square bends it: position chooses the gates, and size how many");
        }
        if (circuit.input() instanceof InputStage.Columns table && table.mel().isPresent()) {
            project(circuit, "listener.cpp").sources(SOURCES, "hits.h").write(folder);
            return Exported.NOTHING.note("It classifies each hit on audio input 0; hits.h says what counts as one");
        }
        List<AnalogInput> inputs = AnalogInput.of(circuit.input());
        withSensors(project(circuit, "predictor.cpp"), inputs).write(folder);
        Exported exported = Exported.NOTHING.field(
                "pins", inputs.stream().map(AnalogInput::pin).toList());
        for (AnalogInput input : inputs) {
            exported = exported.note(
                    "Analog input %d gives %s, from %s to %s",
                    input.pin(), Listing.quoted(input.name()), input.low(), input.high());
        }
        // Bela compiles every source under a project, so the companion cannot go inside it.
        Path companion = SafeFiles.beside(folder.toAbsolutePath().normalize(), "-logger");
        if (Files.exists(companion)) {
            return exported;
        }
        logger(inputs.stream().map(input -> AnalogInput.unscaled(input.pin())).toList())
                .write(companion);
        return exported.note("%s logs those inputs for `gatebeat train`", companion.getFileName())
                .field("logger", companion.toString());
    }

    /** Its samples come from the class in {@code voice.h}. Replace that file to take them from elsewhere. */
    static Folder synth(Circuit circuit) {
        return project(circuit, "synth.cpp").sources(SOURCES, "voice.h");
    }

    private static Folder project(Circuit circuit, String render) {
        return rendering(render)
                .sources(SOURCES, "open.h")
                .runtime("gatebeat_file.h")
                .circuit("circuit.gates", circuit);
    }

    private static Folder logger(List<AnalogInput> inputs) {
        return withSensors(rendering("logger.cpp"), inputs);
    }

    private static Folder rendering(String source) {
        return new Folder().text("render.cpp", HostSources.text(SOURCES + "/" + source));
    }

    private static Folder withSensors(Folder project, List<AnalogInput> inputs) {
        String lines = inputs.stream()
                .map(input -> "{" + input.pin() + ", " + input.low() + ", " + input.high() + "}, // "
                        + Listing.quoted(input.name()))
                .collect(Collectors.joining("\n    "));
        return project.sources(SOURCES, "sensors.h")
                .text("settings.h", HostSources.text(SOURCES + "/settings.h").replace("{0, 0, 1}, // INPUTS", lines));
    }
}
