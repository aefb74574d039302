package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class OscCommandTest {
    @Test
    void itListensOnLoopbackAndExplainsWhatStopsIt(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("examples.csv"), "input_1,output_1\n0.5,1\n");
        try (DatagramSocket own = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            int port = own.getLocalPort();
            JsonNode started = Launch.of(
                            "osc", "--port", 0, "--send", port, "--folder", folder, "--time", 0.1, "--json")
                    .json();
            assertThat(started.get("address").asString()).isEqualTo("127.0.0.1");
            assertThat(started.get("port").asInt()).isPositive();
            assertThat(started.get("examples").asInt()).isOne();

            Launch taken = Launch.of("osc", "--port", port, "--send", port, "--folder", folder);
            assertThat(taken.status()).isOne();
            assertThat(taken.err()).contains("Cannot listen on 127.0.0.1 port " + port);
            assertThat(Launch.of("osc", folder.resolve("absent.gates"), "--port", 0, "--send", port, "--folder", folder)
                            .err())
                    .contains("absent.gates: cannot read");
            assertThat(Launch.of("osc", "--port", 0, "--send", "there").status())
                    .isEqualTo(2);
            assertThat(Launch.of("osc", "--port", 70_000, "--send", port).status())
                    .isEqualTo(2);
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("examples.csv", ".lock");
    }
}
