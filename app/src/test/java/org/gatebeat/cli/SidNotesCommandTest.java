package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Note;
import org.gatebeat.music.Part;
import org.gatebeat.music.Score;
import org.gatebeat.sid.Tune;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SidNotesCommandTest {
    @TempDir
    Path folder;

    @Test
    void aMidiFileComesBackFromATune() {
        List<Integer> pitches = List.of(62, 66, 69, 74, 73, 71, 69, 67, 66, 64, 62, 69, 66, 64, 61, 62);
        List<Note> notes = IntStream.range(0, 16)
                .mapToObj(note -> new Note(note / 2.0, 0.5, pitches.get(note), 90))
                .toList();
        Path midi = folder.resolve("in.mid");
        Path tune = folder.resolve("tune.sid");
        Path out = folder.resolve("out.mid");
        MidiFile.write(Score.of(List.of(new Part("Tune", 0, 80, notes)), 125), midi);
        assertThat(Launch.of("sid", "pack", midi, "--title", "Scale", "-o", tune)
                        .status())
                .isZero();

        JsonNode found = Launch.of(
                        "sid", "notes", tune, "--seconds", 5, "-o", out, "--sid", folder.resolve("again.sid"), "--json")
                .json();
        assertThat(MidiFile.read(out).pitchedNotes().map(Note::pitch)).containsExactlyElementsOf(pitches);
        assertThat(found.get("key").asString()).isEqualTo("D major");
        assertThat(found.get("bpm").asDouble()).isBetween(124.0, 126.0);
        assertThat(found.get("pitch_kept").asDouble()).isGreaterThan(0.97);
        assertThat(Tune.read(folder.resolve("again.sid")).header().credits().title())
                .isEqualTo("Scale");
    }

    @Test
    void refusesWhatItCannotDo() throws IOException {
        Path tune = folder.resolve("silent.sid");
        Path out = folder.resolve("out.mid");
        Launch.of("sid", "pack", Files.writeString(folder.resolve("writes.txt"), "poke 0x18 0xf\nframe\n"), "-o", tune);
        assertThat(Launch.of("sid", "notes", tune, "-o", out).err()).contains("silent.sid", "no notes");
        assertThat(Launch.of("sid", "notes", tune, "--seconds", 1e6, "-o", out).err())
                .contains("at most 5,229");
        assertThat(Launch.of("sid", "notes", tune, "--sid", tune, "-o", out).err())
                .contains("overwrite the input");
        assertThat(Launch.of("sid", "notes", tune, "-o", folder.resolve("out.wav"))
                        .err())
                .contains(".mid");
        assertThat(out).doesNotExist();
    }
}
