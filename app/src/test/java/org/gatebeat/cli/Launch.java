package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.gatebeat.testing.Outside;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One finished run of the command line. */
record Launch(int status, String out, String err) {
    /** In this JVM, which is quick. Paths must be absolute. */
    static Launch of(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(err), false);
        int status =
                Main.run(terminal, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Launch(status, out.toString(), err.toString());
    }

    /** Runs a line that must succeed, with {@code --json}. See {@link #line}. */
    static JsonNode result(Path folder, String line) {
        Launch launch = line(folder, line + " --json");
        assertThat(launch.status()).as("%s%n%s", line, launch.err()).isZero();
        return launch.json();
    }

    /** Splits a line at its spaces, and runs it in this JVM. A word such as {@code @a.wav} is a file in the folder. */
    static Launch line(Path folder, String line) {
        return of(Stream.of(line.split(" "))
                .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)) : word)
                .toArray());
    }

    /** As a user does: a shell script in {@code folder}, with the launcher on its PATH. */
    static Launch script(Path folder, String script) throws IOException, InterruptedException {
        Path out = Files.createTempFile("gatebeat-test", ".out");
        Path err = Files.createTempFile("gatebeat-test", ".err");
        // The pipe makes the shell wait for the launcher's filter too.
        ProcessBuilder builder =
                new ProcessBuilder("bash", "-c", "set -eo pipefail; { {\n" + script + "\n} 2>&1 >&3 | cat >&2; } 3>&1");
        builder.environment().merge("PATH", Outside.ROOT.toString(), (path, root) -> root + ":" + path);
        Process process = builder.directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        if (!process.waitFor(5, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
        }
        Launch launch = new Launch(process.waitFor(), Files.readString(out), Files.readString(err));
        Files.delete(out);
        Files.delete(err);
        return launch;
    }

    JsonNode json() {
        return JsonMapper.shared().readTree(out);
    }
}
