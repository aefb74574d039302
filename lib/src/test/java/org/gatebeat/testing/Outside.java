package org.gatebeat.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Assumptions;

/** Programs and public data from outside the project. A test that lacks one skips, or fails under CI. */
public final class Outside {
    public static final Path ROOT =
            Path.of(System.getProperty("gatebeat.root", ".")).toAbsolutePath();

    private Outside() {}

    /** A file or folder of the public data. */
    public static Path data(String name) {
        Path file = ROOT.resolve(System.getenv().getOrDefault("GATEBEAT_DATA", "../shared/data"))
                .resolve(name);
        require(Files.exists(file), file + " is absent; set GATEBEAT_DATA");
        return file;
    }

    /** Runs an installed program in {@code folder} and returns all that it printed. It must exit 0. */
    public static String run(Path folder, String program, Object... arguments) {
        require(
                Arrays.stream(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                        .anyMatch(bin -> Files.isExecutable(Path.of(bin, program))),
                program + " is not installed");
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(List.of(program)));
        Arrays.stream(arguments).map(String::valueOf).forEach(builder.command()::add);
        try {
            Path log = Files.createTempFile("gatebeat-test", ".log");
            Process process = builder.directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            process.getOutputStream().close();
            boolean ended = process.waitFor(2, TimeUnit.MINUTES);
            process.destroyForcibly();
            String printed = Files.readString(log);
            Files.delete(log);
            assertThat(ended && process.exitValue() == 0)
                    .as("%s succeeds; it printed:%n%s", builder.command(), printed)
                    .isTrue();
            return printed;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interruption) {
            throw new IllegalStateException(interruption);
        }
    }

    public static void require(boolean present, String reason) {
        if (!present) {
            assertThat(System.getenv("GATEBEAT_NO_SKIPS")).as(reason).isNull();
            System.err.println("Skipped: " + reason);
            Assumptions.abort(reason);
        }
    }
}
