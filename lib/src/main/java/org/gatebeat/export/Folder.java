package org.gatebeat.export;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.job.SafeFiles;

/** Files gathered to be written as one folder. A name that is added again replaces the earlier file. */
final class Folder {
    private final Map<String, byte[]> files = new LinkedHashMap<>();

    Folder text(String name, String text) {
        files.put(name, text.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    Folder circuit(String name, Circuit circuit) {
        files.put(name, GatesFile.encode(circuit));
        return this;
    }

    /** Adds files of one folder of {@code hosts/} under their own names. */
    Folder sources(String folder, String... names) {
        for (String name : names) {
            text(name, HostSources.text(folder + "/" + name));
        }
        return this;
    }

    Folder runtime(String header) {
        return text(header, HostSources.runtime(header));
    }

    /** Other files in {@code folder} stay. Nothing is replaced unless everything can be. */
    void write(Path folder) {
        for (String name : files.keySet()) {
            Path file = folder.resolve(name);
            SafeFiles.requireFolder(file.resolveSibling(""));
            SafeFiles.requireWritable(file, List.of());
        }
        files.forEach((name, bytes) -> SafeFiles.write(folder.resolve(name), draft -> Files.write(draft, bytes)));
    }
}
