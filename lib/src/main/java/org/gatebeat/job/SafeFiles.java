package org.gatebeat.job;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads and writes files so that no failure loses one. */
public final class SafeFiles {
    /** Fills a file. */
    @FunctionalInterface
    public interface Content {
        /** Writes to {@code draft}, which exists and is empty. */
        void writeTo(Path draft) throws IOException;
    }

    private SafeFiles() {}

    /** Writes beside {@code target} and renames into place, so that a crash or a full disk leaves the old file. */
    public static void write(Path target, Content content) {
        try {
            Path place = followLink(target);
            Path draft = Drafts.createBeside(place);
            try {
                content.writeTo(draft);
                try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                    written.force(true);
                }
                keepPermissions(place, draft);
                Files.move(draft, place, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            throw BadInputException.writing(target, failure);
        }
    }

    /** Refuses, before any work is spent on it, a target that cannot be written or is one of the inputs. */
    public static void requireWritable(Path target, Collection<Path> inputs) {
        try {
            for (Path input : inputs) {
                if (Files.exists(target) && Files.exists(input) && Files.isSameFile(target, input)) {
                    throw new BadInputException(
                            "%s: writing it would overwrite the input. Choose another name.", target);
                }
            }
            Files.delete(Drafts.createBeside(followLink(target)));
        } catch (IOException failure) {
            throw BadInputException.writing(target, failure);
        }
    }

    /** Creates {@code folder} if it is not there, and returns it. One that cannot be written in is refused. */
    public static Path requireFolder(Path folder) {
        try {
            Files.delete(Drafts.createBeside(Files.createDirectories(folder).resolve("any")));
            return folder;
        } catch (IOException failure) {
            throw BadInputException.writing(folder, failure);
        }
    }

    /** Whether something is there that is no file: a folder, a pipe or a device. */
    public static boolean isSpecial(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    /** Starts reading a file. A pipe is refused, since most files are read twice, and so is a device with no end. */
    public static InputStream open(Path file) {
        if (isSpecial(file)) {
            throw new BadInputException("%s: it is a folder, a pipe or a device. Name a file.", file);
        }
        try {
            return Files.newInputStream(file);
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
    }

    /** A whole file of at most {@code limit} bytes. */
    public static byte[] read(Path file, int limit) {
        try (InputStream in = open(file)) {
            int size = Limits.within(file + ": its size in bytes", Files.size(file), 0, limit);
            Limits.requireHeap(file + ": reading it", 3L * size);
            byte[] bytes = new byte[size];
            new DataInputStream(in).readFully(bytes);
            return bytes;
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
    }

    /** The first {@code bytes} of a file, or all of a shorter one. */
    public static byte[] head(Path file, int bytes) {
        try (InputStream in = open(file)) {
            return in.readNBytes(bytes);
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
    }

    /** Deletes what it can of a temporary folder. Links are not followed. */
    public static void deleteTree(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        } catch (IOException failure) {
            throw BadInputException.reading(folder, failure);
        }
    }

    /** The side file of {@code output} whose name goes on with {@code suffix}. */
    public static Path beside(Path output, String suffix) {
        return output.resolveSibling(output.getFileName() + suffix);
    }

    /**
     * {@code stem.extension}, or {@code stem-2.extension} and so on: the first that no file's name starts with and that
     * no other running Gatebeat has been given.
     */
    public static Path unusedName(Path folder, String stem, String extension) {
        List<String> taken;
        try (Stream<Path> files = Files.list(folder)) {
            taken = files.map(file -> file.getFileName().toString().toLowerCase(Locale.ROOT))
                    .toList();
        } catch (IOException failure) {
            throw BadInputException.reading(folder.toAbsolutePath(), failure);
        }
        for (int number = 1; ; number++) {
            String name = stem + (number == 1 ? "" : "-" + number) + "." + extension;
            String lower = name.toLowerCase(Locale.ROOT);
            if (taken.stream().noneMatch(other -> other.startsWith(lower)) && claim(folder.resolve(name))) {
                return folder.resolve(name);
            }
        }
    }

    /** Whether a name is free: no file has it, and no other running Gatebeat has claimed it. This one then has. */
    public static boolean claim(Path file) {
        return Claims.claim(file);
    }

    /** What follows the last dot of the file's name, in lower case; empty if it has none. */
    public static String extension(Path file) {
        String name = String.valueOf(file.getFileName());
        int dot = name.lastIndexOf('.');
        return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
    }

    /** The file's name without its last extension. A name that only starts with a dot is kept whole. */
    public static String stem(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "");
    }

    private static Path followLink(Path target) throws IOException {
        if (!Files.exists(target)) {
            return target;
        }
        // Renaming over a device such as /dev/null would replace the device.
        if (!Files.isRegularFile(target)) {
            throw new FileSystemException(target.toString(), null, "it is a folder or a device. Name a file");
        }
        if (!Files.isWritable(target)) {
            throw new FileSystemException(target.toString(), null, "it is read-only. Choose another name");
        }
        return target.toRealPath();
    }

    private static void keepPermissions(Path old, Path draft) throws IOException {
        if (Files.exists(old) && Files.getFileAttributeView(old, PosixFileAttributeView.class) != null) {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(old));
        }
    }
}
