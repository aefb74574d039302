package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;

/** A fault in the command line itself, and not in a file. It ends in exit status 2. */
final class BadUsage extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadUsage(String message) {
        super(message);
    }

    /** Makes something of flags alone, so that whatever the library refuses is a fault of theirs. */
    static <T> T blamingFlags(Supplier<T> make) {
        try {
            return make.get();
        } catch (BadInputException fault) {
            throw new BadUsage(String.valueOf(fault.getMessage()));
        }
    }

    /** Refuses two flags that exclude each other. One that was not given is null. */
    static void notBoth(String flag, @Nullable Object value, String otherFlag, @Nullable Object otherValue) {
        if (value != null && otherValue != null) {
            throw new BadUsage("Give " + flag + " or " + otherFlag + ", not both.");
        }
    }

    /** Refuses a flag's file, if one was given, unless it has one of these extensions. */
    static void requireEnding(String flag, @Nullable Path file, List<String> extensions) {
        if (file != null && !extensions.contains(SafeFiles.extension(file))) {
            throw new BadUsage(flag + " is " + file + ", but must end in " + HelpLists.endings(extensions) + ".");
        }
    }
}
