package org.gatebeat.osc;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.table.Cells;

/** The one folder where teaching reads and writes. It is made when it is first written to. */
record Folder(Path path) {
    /** The file of this name, which may not be a link to somewhere else. */
    Path file(String name) {
        Path file = path.resolve(name);
        if (Files.isSymbolicLink(file)) {
            throw new BadInputException(
                    "%s: it is a link, which could lead out of the folder. Put a copy there.", file);
        }
        return file;
    }

    /** The circuit that a message names. Patches give whole paths, of which only the last part is used. */
    Path circuit(String sent) {
        String name = sent.substring(1 + Math.max(sent.lastIndexOf('/'), sent.lastIndexOf('\\')));
        try {
            if (name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N} ._()+-]{0,99}")) {
                boolean complete = SafeFiles.extension(Path.of(name)).equals(GatesFile.EXTENSION);
                return file(complete ? name : name + "." + GatesFile.EXTENSION);
            }
        } catch (InvalidPathException _) {
            // Explained below.
        }
        throw new BadInputException(
                "'%s' cannot name a circuit. Use letters and digits, as in waving.gates.", Cells.brief(sent));
    }

    Folder made() {
        SafeFiles.requireFolder(path);
        return this;
    }

    Path unused(String stem, String extension) {
        return SafeFiles.unusedName(made().path, stem, extension);
    }

    static void writeCsv(Path file, Columns columns, List<Example> examples) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(columns.header());
            for (Example example : examples) {
                out.write(columns.line(example));
            }
        }
    }
}
