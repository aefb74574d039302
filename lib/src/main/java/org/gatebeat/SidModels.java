package org.gatebeat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.job.BadInputException;
import org.gatebeat.sid.compose.Composer;
import org.gatebeat.sid.compose.ProgramBytes;
import org.gatebeat.sid.compose.Representation;
import org.gatebeat.sid.compose.Samples;
import org.gatebeat.sid.compose.writes.FlatWrites;
import org.gatebeat.sid.compose.writes.WritesRepresentation;
import org.gatebeat.sid.notes.NotesRepresentation;

/** The representations of Commodore 64 tunes, and the models that compose in them. */
public final class SidModels {
    private static final List<Representation<?>> ALL = List.of(
            new NotesRepresentation(), new WritesRepresentation(), new FlatWrites(), new ProgramBytes(), new Samples());

    private SidModels() {}

    public static List<String> names() {
        return ALL.stream().map(Representation::name).toList();
    }

    public static Optional<Representation<?>> representation(String name) {
        return ALL.stream().filter(one -> one.name().equalsIgnoreCase(name)).findFirst();
    }

    /** The model that comes with Gatebeat. */
    public static Composer bundled() {
        return composer(Lstm.resource(SidModels.class, "sid/notes/notes.safetensors"));
    }

    /** A model that {@code sid train} wrote. */
    public static Composer read(Path file) {
        Lstm model = Lstm.read(file);
        try {
            return composer(model);
        } catch (BadInputException fault) {
            throw fault.in(file);
        }
    }

    private static Composer composer(Lstm model) {
        return new Composer(
                representation(model.metadata().getOrDefault(Composer.REPRESENTATION, ""))
                        .orElseThrow(() ->
                                new BadInputException("it is no model of SID tunes. Give one that sid train wrote.")),
                model);
    }
}
