package org.gatebeat.cli;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Opens an address that holds a secret. Other users of a machine can read every command line, so the browser is
 * given a private file that leads on to the address. The file lasts until this is closed.
 */
final class BrowserOpener implements AutoCloseable {
    private static final String PAGE = """
            <!doctype html>
            <meta http-equiv="refresh" content="0; url=ADDRESS">
            <title>Gatebeat</title>
            <a href="ADDRESS">Open the studio</a>
            """;

    private final Terminal terminal;
    private @Nullable Path page;

    BrowserOpener(Terminal terminal) {
        this.terminal = terminal;
    }

    void open(URI address) {
        try {
            // Only its owner can read a temporary file.
            page = Files.createTempFile("gatebeat-studio", ".html");
            Files.writeString(page, PAGE.replace("ADDRESS", address.toString()));
            var _ = new ProcessBuilder(command(page.toString()))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start()
                    .onExit()
                    .thenAccept(opener -> {
                        if (opener.exitValue() != 0) {
                            apologise();
                        }
                    });
        } catch (IOException _) {
            apologise();
        }
    }

    @Override
    public void close() {
        if (page != null) {
            page.toFile().delete();
        }
    }

    /** Not java.awt.Desktop, which a headless JVM refuses. */
    private static List<String> command(String file) {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        if (system.startsWith("windows")) {
            return List.of("rundll32", "url.dll,FileProtocolHandler", file);
        }
        // On Linux in a session of its own, or Ctrl-C would also end a browser that it starts.
        return system.startsWith("mac") ? List.of("open", file) : List.of("setsid", "xdg-open", file);
    }

    private void apologise() {
        terminal.warn("no browser could be started. Open the address yourself.");
    }
}
