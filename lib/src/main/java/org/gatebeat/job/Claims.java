package org.gatebeat.job;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps two runs from choosing the same name for files that neither has written yet. A claim is a lock on one byte of
 * an empty file in the temporary folder. The system lifts it when the process ends, however that happens.
 */
final class Claims {
    private static final Map<Long, FileLock> HELD = new HashMap<>();
    private static @Nullable FileChannel register;

    private Claims() {}

    /** Whether no file has the name, and no other process has claimed it. If so, this process now has. */
    static synchronized boolean claim(Path file) {
        try {
            Path place = file.toAbsolutePath().resolveSibling("").toRealPath().resolve(file.getFileName());
            // Names that share a hash only make a run pass over one that was free.
            long position = Integer.toUnsignedLong(
                    place.toString().toLowerCase(Locale.ROOT).hashCode());
            if (!HELD.containsKey(position)) {
                FileLock lock = register().tryLock(position, 1, false);
                if (lock == null) {
                    return false;
                }
                HELD.put(position, lock);
            }
        } catch (IOException _) {
            // Where nothing can be locked, a lone run must still work.
        }
        // Only now, since the name's last holder may have written it and gone.
        return !Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }

    private static FileChannel register() throws IOException {
        if (register == null) {
            String name = "gatebeat-"
                    + Integer.toHexString(System.getProperty("user.name").hashCode()) + ".names";
            register = FileChannel.open(
                    Path.of(System.getProperty("java.io.tmpdir"), name),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE,
                    LinkOption.NOFOLLOW_LINKS);
        }
        return register;
    }
}
