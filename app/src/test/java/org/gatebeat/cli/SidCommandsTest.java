package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SidCommandsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void packTheDemonstration() {
        assertThat(Launch.of("sid", "pack", "-o", file("demo.sid"), "--author", "Zoë", "--chip-model", 8580)
                        .status())
                .isZero();
    }

    @Test
    void aDumpPacksIntoATuneWithTheSameStates() {
        Launch.of("sid", "dump", file("demo.sid"), "--frames", 200, "--format", "writes", "-o", file("a.txt"));
        JsonNode packed = Launch.of("sid", "pack", file("a.txt"), "-o", file("a.sid"), "--json")
                .json();
        assertThat(packed.get("frames").asInt()).isEqualTo(200);
        assertThat(file("a.sid.prg")).exists();
        Launch states = Launch.of("sid", "dump", file("a.sid"), "--frames", 200);
        assertThat(states.out())
                .hasSize(200 * 75)
                .isEqualTo(Launch.of("sid", "dump", file("demo.sid"), "--frames", 200)
                        .out());
        assertThat(states.err()).isEmpty();
        assertThat(Launch.of("sid", "dump", file("a.sid"), "--frames", 200, "--json")
                        .json()
                        .get("text")
                        .asString())
                .isEqualTo(states.out());
        assertThat(Launch.of("info", file("a.txt")).out()).contains("sid writes", "200");
    }

    @Test
    void aTuneIsASoundAndInfoShowsItsHeader() {
        JsonNode rendered = Launch.of("render", file("demo.sid"), "--seconds", 1, "-o", file("a.wav"), "--json")
                .json();
        assertThat(rendered.get("samples").asInt()).isEqualTo(44_100);
        assertThat(Launch.of("info", file("demo.sid")).out()).contains("PSID", "Zoë", "8580 at $D400", "PAL", "$0801");
        assertThat(Launch.of("info", file("demo.sid.prg")).out()).contains("prg");
        assertThat(Launch.of("render", file("demo.sid"), "--subtune", 2, "-o", file("b.wav"))
                        .err())
                .contains("no subtune 2");
    }

    @Test
    void aFolderIsDumpedAndWhatCannotPlayIsCounted() throws IOException {
        Files.copy(file("demo.sid"), Files.createDirectory(file("more")).resolve("Copy.SID"));
        Files.writeString(file("empty.sid"), "");
        JsonNode result = Launch.of("sid", "dump", folder, "--frames", 9, "-o", file("out"), "--json")
                .json();
        assertThat(result.get("dumped").asInt()).isEqualTo(2);
        assertThat(result.get("reasons").get(0).asString()).contains("empty.sid");
        String one = Launch.of("sid", "dump", file("demo.sid"), "--frames", 9).out();
        assertThat(file("out").resolve("more").resolve("Copy.SID.txt")).hasContent(one);
        assertThat(Launch.of("sid", "dump", folder, "--frames", 9).out())
                .isEqualTo("# demo.sid\n" + one + "# " + Path.of("more", "Copy.SID") + "\n" + one);
    }

    @Test
    void mistakesAreExplained() {
        assertThat(Launch.of("sid", "dump", file("demo.sid"), "--chip", 2).err())
                .contains("no chip 2");
        assertThat(Launch.of("sid", "dump", file("demo.sid"), "-o", file("demo.sid"))
                        .err())
                .contains("overwrite");
        assertThat(Launch.of("sid", "pack", file("demo.sid"), "-o", file("b.sid"))
                        .err())
                .contains("a tune already");
        assertThat(Launch.of("sid", "pack", "-o", file("b.wav")).status()).isEqualTo(2);
        assertThat(Launch.of("sid", "pack", "--chip-model", 6582, "-o", file("b.sid"))
                        .status())
                .isEqualTo(2);
    }

    private Path file(String name) {
        return folder.resolve(name);
    }
}
