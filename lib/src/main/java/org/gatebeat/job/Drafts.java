package org.gatebeat.job;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The hidden files that outputs are written to before they are renamed. A draft's name holds its writer's process. */
final class Drafts {
    private static final Pattern NAME = Pattern.compile("\\.gatebeat-(\\d{1,18})-[-0-9a-f]{36}\\.part");

    /** In a shared folder the writer may be on another machine, where only its writing shows that it lives. */
    private static final Duration ABANDONED = Duration.ofHours(1);

    /** Listing a folder for each file would make writing many files quadratic. */
    private static final Set<Path> SWEPT = ConcurrentHashMap.newKeySet();

    private Drafts() {}

    /** Not a JDK temporary file, whose private permissions the result would inherit. */
    static Path createBeside(Path place) throws IOException {
        Path folder = place.toAbsolutePath().resolveSibling("");
        if (SWEPT.add(folder)) {
            sweep(folder);
        }
        long process = ProcessHandle.current().pid();
        // UUID.randomUUID would start the security providers, which takes longer than a small command's work.
        UUID unique = new UUID(ThreadLocalRandom.current().nextLong(), System.nanoTime());
        return Files.createFile(place.resolveSibling(".gatebeat-" + process + "-" + unique + ".part"));
    }

    /** Deletes what a killed process or a power cut left. */
    private static void sweep(Path folder) {
        Instant longAgo = Instant.now().minus(ABANDONED);
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
                if (name.matches()
                        && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                        && Files.getLastModifiedTime(file).toInstant().isBefore(longAgo)) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException | DirectoryIteratorException _) {
            // Tidying must not stop the work. If the folder is at fault, creating the draft says so.
        }
    }
}
