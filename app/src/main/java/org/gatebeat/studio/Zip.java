package org.gatebeat.studio;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.gatebeat.job.BadInputException;

/** Several files as one download. */
final class Zip {
    private Zip() {}

    /** Writes the files, named as they are below {@code folder}, and returns the archive. */
    static Path write(Path folder, List<Path> files, Path archive) {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
            // It only crosses the loopback.
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Path file : files) {
                zip.putNextEntry(
                        new ZipEntry(folder.toUri().relativize(file.toUri()).getPath()));
                Files.copy(file, zip);
            }
        } catch (IOException failure) {
            throw BadInputException.writing(archive, failure);
        }
        return archive;
    }
}
