package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SidComposeCommandsTest {
    @TempDir
    Path folder;

    @Test
    void trainsOnAFolderAndReportsWhatItComposes() throws IOException {
        Path tunes = Files.createDirectory(folder.resolve("tunes"));
        assertThat(Launch.of("sid", "pack", "-o", tunes.resolve("demo.sid")).status())
                .isZero();
        Files.writeString(tunes.resolve("broken.sid"), "PSID");
        JsonNode trained = Launch.result(
                folder, "sid train @tunes --as writes --frames 50 --hidden 16 --steps 2 -o @m.safetensors");
        assertThat(trained.get("training_tunes").asInt()).isEqualTo(1);
        assertThat(trained.get("skipped_by_reason").get("unreadable").asInt()).isEqualTo(1);
        assertThat(trained.get("validation_loss").isNull()).isTrue();

        JsonNode made =
                Launch.result(folder, "sid generate @m.safetensors --count 2 --seconds 0.5 --seed 3 --prg -o @tunes");
        assertThat(made.get("seed").asInt()).isEqualTo(3);
        assertThat(made.get("passage_unit").asString()).isEqualTo("frames");
        assertThat(Path.of(made.get("tunes").get(1).get("files").get(1).asString()))
                .hasFileName("tune-2.prg")
                .isNotEmptyFile();
    }

    @Test
    void mistakesAreNamedAndLeaveNothingBehind() throws IOException {
        Path model = folder.resolve("model.safetensors");
        assertThat(Launch.of("sid", "train", folder, "-o", model).err()).contains(folder + ": there is no .sid file");
        Path broken = Files.writeString(folder.resolve("broken.sid"), "PSID");
        assertThat(Launch.of("sid", "train", folder, "-o", model).err())
                .contains("none of the 1 tunes", broken.toString());
        assertThat(Launch.of("sid", "train", folder, "--hidden", 100, "-o", model)
                        .err())
                .contains("a multiple of 16");
        assertThat(Launch.of("sid", "train", folder, "--resume", "-o", model).err())
                .contains("no checkpoint");
        assertThat(Launch.of("sid", "train", folder, "--as", "chords").status()).isEqualTo(2);
        assertThat(Launch.of("sid", "generate", broken, "-o", folder).err()).contains(broken.toString());
        assertThat(Launch.of("sid", "generate", "-o", broken).err()).contains("a file is in the way");
        assertThat(folder.toFile().list()).containsExactly("broken.sid");
    }
}
