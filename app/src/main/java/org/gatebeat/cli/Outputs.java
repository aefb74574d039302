package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;

/** Settles where a command writes, before it starts work. */
final class Outputs {
    private Outputs() {}

    /**
     * The file that the user named, or else an unused name in the working folder. It and its side files can be
     * written, and none is an input.
     */
    static Path choose(@Nullable Path named, String stem, String extension, List<Path> inputs, String... sideSuffixes) {
        Path output = named != null ? named : SafeFiles.unusedName(Path.of(""), stem, extension);
        SafeFiles.requireWritable(output, inputs);
        for (String suffix : sideSuffixes) {
            SafeFiles.requireWritable(SafeFiles.beside(output, suffix), inputs);
        }
        return output;
    }

    /** A file's name without its folder or its last extension. */
    static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }
}
