package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BytebeatCommandsTest {
    @Test
    void aSongSoundsTheSameAsTextCircuitFileAndLink(@TempDir Path folder) {
        Path gates = folder.resolve("song.gates");
        Path js = folder.resolve("song.js");
        Path first = folder.resolve("first.wav");
        Path other = folder.resolve("other.wav");
        assertThat(run(0, "compile", "--expr", "-t&t>>5", "--mode", "signed", "--rate", 11025, "-o", gates, "--json"))
                .contains("\"bits\":32");
        String link = run(0, "export", gates, "--to", "bytebeat", "-o", js)
                .lines()
                .filter(line -> line.startsWith("https://"))
                .findFirst()
                .orElseThrow();
        run(0, "render", "--expr", "-t&t>>5", "--mode", "signed", "--rate", 11025, "--seconds", 1, "-o", first);
        for (Object sound : new Object[] {gates, js, link}) {
            run(0, "render", sound, "--seconds", 1, "-o", other);
            assertThat(other).hasSameBinaryContentAs(first);
        }
        assertThat(run(0, "info", link, "--json"))
                .startsWith("{\"kind\":\"bytebeat\",\"mode\":\"byte\",\"rate\":11025,");
    }

    @Test
    void mistakesAreExplained(@TempDir Path folder) {
        assertThat(run(2, "render", "song:tide", "--expr", "t")).contains("not both");
        assertThat(run(2, "render", "bird:cooer", "--mode", "float", "-o", folder.resolve("a.wav")))
                .contains("--mode is for bytebeats");
        assertThat(run(2, "compile", "--expr", "t", "--bits", 33)).contains("1 to 32");
        assertThat(run(1, "compile", "a.wav")).contains("gatebeat learn");
        assertThat(run(1, "info", "song:none")).contains("lattice");
        assertThat(run(1, "info", "absent.js")).contains("absent.js: cannot read");
    }

    private static String run(int status, Object... arguments) {
        Launch launch = Launch.of(arguments);
        assertThat(launch.status()).as(launch.err()).isEqualTo(status);
        return launch.out() + launch.err();
    }
}
