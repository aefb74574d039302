package org.gatebeat.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.gatebeat.Source;
import org.gatebeat.job.Limits;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server's guards, through a plain socket, since HTTP clients will not send a wrong Host. */
class ServerTest {
    private static final String RANDOM = "POST /api/bend/random?bits=12&rate=8000&gates=24&output=positional";

    private final Studio studio = Studio.start(Optional.empty(), 0, false);
    private final int port = studio.address().getPort();
    private final String host = "Host: 127.0.0.1:" + port;
    private final String token = "Studio-Token: " + studio.address().getQuery().substring("token=".length());

    @AfterEach
    void close() {
        studio.close();
    }

    @Test
    void workNeedsTheRightHostOriginMethodAndToken() throws IOException {
        assertThat(ask(RANDOM, "", host, token, "Origin: http://127.0.0.1:" + port))
                .contains(" 200 ", "GATEBEAT");
        assertThat(ask(RANDOM, "", host)).contains(" 403 ", "printed");
        assertThat(ask(RANDOM, "", host, token + "0")).contains(" 403 ");
        assertThat(ask(RANDOM, "", host, token, "Origin: http://example.org")).contains(" 403 ");
        assertThat(ask(RANDOM, "", host, token, "Origin: null")).contains(" 403 ");
        assertThat(ask("GET /", "", "Host: example.org:" + port)).contains(" 403 ");
        assertThat(ask(RANDOM.replace("POST", "GET"), "", host, token)).contains(" 405 ");
        assertThat(ask("POST /api/opened", "", host)).contains(" 403 ");
        assertThat(ask("GET /", "", host)).contains(" 200 ").doesNotContain(token.substring(token.length() - 32));
    }

    @Test
    void onlyThePagesOwnFilesAreServed() throws IOException {
        assertThat(ask("GET /bend/page.js", "", host)).contains(" 200 ", "text/javascript");
        for (String path : new String[] {
            "/Studio.class", "/../bytebeat/bells.js", "/%2e%2e/%2e%2e/bytebeat/bells.js", "/bend/", "/pom.xml"
        }) {
            assertThat(ask("GET " + path, "", host)).as(path).contains(" 404 ");
        }
    }

    @Test
    void badValuesAndLargeUploadsAreRefusedInWords() throws IOException {
        assertThat(ask(RANDOM + "&gates=1e99", "", host, token)).contains(" 400 ", "whole number");
        assertThat(ask(RANDOM + "&rate=NaN", "", host, token)).contains(" 400 ", "must be a number");
        assertThat(ask(RANDOM + "&output=loud", "", host, token)).contains(" 400 ", "no output called 'loud'");
        assertThat(ask("POST /api/bend/export?file=../../x.gates&name=x&target=c", "junk", host, token))
                .contains(" 400 ", "{\"error\":\"__.._x.gates: ");
        assertThat(ask("POST /api/learn/start", "", host, token, "Content-Length: " + (Limits.STUDIO_UPLOAD_BYTES + 1)))
                .contains(" 413 ");
    }

    @Test
    void jobsAreBoundedAndStopWhenAsked() throws IOException {
        String learn = "POST /api/learn/start?file=a.js&name=a&method=gradient&gates=40&time=600&length=0.1";
        String id = "";
        for (int task = 0; task < Limits.STUDIO_TASKS; task++) {
            id = ask(learn, "t*t", host, token).replaceFirst("(?s).*\"id\":\"(.*?)\".*", "$1");
        }
        assertThat(ask(learn, "t*t", host, token)).contains(" 400 ", "running already");
        ask("POST /api/task/stop?id=" + id, "", host, token);
        assertThat(ask(learn, "t*t", host, token)).contains(" 200 ");
        assertThat(ask("POST /api/task/status?seen=0&id=" + id, "", host, token))
                .contains("\"done\":true");
    }

    @Test
    void aTakenPortIsRefusedOrExplainedOnThePage(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> Studio.start(Optional.empty(), port, false)).hasMessageContaining("--port");
        Path junk = Files.writeString(folder.resolve("junk.gates"), "junk");
        assertThatThrownBy(() -> Studio.start(Optional.of(Source.of(junk)), 0, false))
                .hasMessageContaining("junk.gates");
        try (Studio second = Studio.start(Optional.empty(), port, true);
                Browser browser = new Browser(folder)) {
            browser.visit(second.address().toString());
            assertThat(browser.text()).contains("Port " + port + " is taken");
        }
    }

    private String ask(String line, String body, String... headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            String length = body.isEmpty() ? "" : "Content-Length: " + body.length() + "\r\n";
            socket.getOutputStream()
                    .write((line + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n" + length + "\r\n" + body)
                            .getBytes(UTF_8));
            socket.shutdownOutput();
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
