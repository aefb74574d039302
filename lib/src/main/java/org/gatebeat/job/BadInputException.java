package org.gatebeat.job;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A fault that the user can mend. The message names the file, the place in it, the cause and the cure. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Formats the message as {@link String#format} does, whatever the user's locale. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency for users.
    public BadInputException(String format, @Nullable Object... arguments) {
        super(String.format(Locale.ROOT, format, arguments));
    }

    /** Explains a failure to read {@code file}. */
    public static BadInputException reading(Path file, IOException cause) {
        return new BadInputException("%s: cannot read it: %s", file, explain(cause)).causedBy(cause);
    }

    /** Explains a failure to write {@code file}. */
    public static BadInputException writing(Path file, IOException cause) {
        return new BadInputException("%s: cannot write it: %s", file, explain(cause)).causedBy(cause);
    }

    /** Does {@code work}, and puts {@code place} in front of any fault that it meets, as {@link #in} does. */
    public static <T> T naming(Object place, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException fault) {
            throw fault.in(place);
        }
    }

    /** Any failure in words for the user. */
    public static String describe(Throwable fault) {
        return switch (fault) {
            case BadInputException _ -> String.valueOf(fault.getMessage());
            case OutOfMemoryError _ -> "out of memory. Make the job smaller, or raise -Xmx in GATEBEAT_JAVA_OPTIONS.";
            default -> "a fault in Gatebeat itself: " + fault + ". Set GATEBEAT_DEBUG=1 to see where.";
        };
    }

    /** The same fault, with the file or place where it was met put in front, unless it is there already. */
    public BadInputException in(Object place) {
        String message = String.valueOf(getMessage());
        return message.startsWith(place + ": ") || message.startsWith(place + ", ")
                ? this
                : new BadInputException("%s: %s", place, message).causedBy(this);
    }

    /** Records the underlying failure, for programs that log it. */
    public BadInputException causedBy(Throwable cause) {
        initCause(cause);
        return this;
    }

    private static String explain(IOException cause) {
        return switch (cause) {
            case NoSuchFileException _ -> "no such file or folder. Check the path.";
            case AccessDeniedException _ -> "permission denied. Change the permissions or use another path.";
            case FileAlreadyExistsException _ -> "a file is in the way. Move it, or choose another name.";
            case FileSystemException failure when failure.getReason() != null -> failure.getReason() + ".";
            default -> Objects.requireNonNullElse(cause.getMessage(), "the file ends too soon") + ".";
        };
    }
}
