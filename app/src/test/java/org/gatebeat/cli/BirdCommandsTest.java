package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class BirdCommandsTest {
    @TempDir
    Path folder;

    @Test
    void aFolderIsFittedPastItsBadFiles() throws IOException {
        Path calls = Files.createDirectory(folder.resolve("calls"));
        Path patch = folder.resolve("whistler.bird");
        Launch.of("bird", "export", "bird:whistler", "-o", patch);
        Launch.of("render", patch, "--seconds", 0.4, "--transpose", -5, "-o", calls.resolve("good.FLAC"));
        Launch.of("render", patch, "--seconds", 0.015, "-o", calls.resolve("empty.wav"));
        Files.writeString(calls.resolve("broken.wav"), "RIFF");
        Files.writeString(calls.resolve("notes.txt"), "Recorded at dawn");

        Launch launch = Launch.of(
                "bird", "fit", calls, "--parameters", 30, "--time", 0.3, "-o", folder.resolve("out"), "--json");

        assertThat(launch.status()).isEqualTo(1);
        assertThat(launch.err()).contains("broken.wav: ", "empty.wav: The sound is silent", "2 of 3");
        assertThat(launch.json().get("reasons")).hasSize(2);
        assertThat(launch.json().at("/patches/0/parameters").asInt()).isBetween(8, 30);
        assertThat(folder.resolve("out/good.bird.wav")).isNotEmptyFile();
        assertThat(folder.resolve("out/good.bird.png")).isNotEmptyFile();
        assertThat(Launch.of("info", folder.resolve("out/good.bird"), "--json")
                        .json()
                        .get("kind")
                        .asString())
                .isEqualTo("bird");
    }

    @Test
    void aSecondBroodReplacesNothingAndIsToldFromTheFirst() {
        for (String parent : new String[] {"bird:cooer", "bird:triller"}) {
            assertThat(Launch.of("bird", "breed", parent, "--count", 3, "--seed", 1, "-o", folder)
                            .status())
                    .isZero();
        }
        JsonNode groups = Launch.of("bird", "cluster", folder, "--groups", 2, "--json")
                .json()
                .get("groups");
        assertThat(groups).hasSize(2).allSatisfy(group -> assertThat(group).hasSize(3));
        Path chorus = folder.resolve("chorus.flac");
        assertThat(Launch.of("bird", "chorus", folder, "--seconds", 1, "-o", chorus)
                        .status())
                .isZero();
        assertThat(Launch.of("info", chorus, "--json").json().get("channels").asInt())
                .isEqualTo(2);
    }

    @Test
    void misuseIsExplained() {
        assertThat(Launch.of("bird", "fit", "--expr", "t", "--loss", "envelope", "-o", folder.resolve("a.bird"))
                        .err())
                .contains("compares two patches");
        assertThat(Launch.of("bird", "fit", "-o", folder.resolve("a.wav")).status())
                .isEqualTo(2);
        assertThat(Launch.of("bird", "breed", "bird:cooer", "--morph", "-o", folder)
                        .status())
                .isEqualTo(2);
        assertThat(Launch.of("bird", "chorus", "bird:dodo", "-o", folder.resolve("a.wav"))
                        .err())
                .contains("whistler");
    }
}
