package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sounds;
import org.gatebeat.music.Chart;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Part;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LofiCommandTest {
    @TempDir
    Path folder;

    @Test
    void makeWritesEveryOutputThatIsAskedFor() throws IOException {
        Files.writeString(folder.resolve("chords.txt"), "Dm7 G7 | Cmaj7");
        Path wav = folder.resolve("t.wav");
        Path midi = folder.resolve("t.mid");
        Path chart = folder.resolve("t.txt");
        Launch launch = Launch.line(
                folder,
                "lofi make --chords @chords.txt --tempo 80 --seconds 12 --loop --ambience song:drizzle"
                        + " -o @t.wav --midi @t.mid --chart @t.txt --stems @. --json");
        assertThat(launch.json().get("bpm").asInt()).isEqualTo(80);
        assertThat(launch.json().get("seed").isIntegralNumber()).isTrue();
        assertThat(launch.json().get("chords").toString()).startsWith("[\"Dm7\",\"G7\",\"Cmaj7\",\"Dm7\"");
        assertThat(Sounds.frames(AudioFiles.open(folder.resolve("t.bass.wav"))))
                .isEqualTo(Sounds.frames(AudioFiles.open(wav)))
                .isEqualTo(12 * 44_100);
        assertThat(MidiFile.read(midi).parts())
                .extracting(Part::name)
                .containsExactly("Keys", "Melody", "Bass", "Drums");
        assertThat(Chart.read(chart).getFirst().bars()).isEqualTo(4);
        assertThat(Launch.of("lofi", "make", "--chords", midi, "--midi", midi, "-o", wav)
                        .err())
                .contains("overwrite the input");
    }

    @Test
    void badOptionsAreExplainedBeforeAnyWork() {
        Path wav = folder.resolve("t.wav");
        assertThat(Launch.of("lofi", "make", "-o", wav, "--chords", "| C | Hm |")
                        .err())
                .contains("--chords: line 1: 'Hm'");
        assertThat(Launch.of("lofi", "make", "-o", wav, "--swing", 0.6).err()).contains("from 50 to 75");
        assertThat(Launch.of("lofi", "make", "-o", wav, "--seconds", "7:00:00").err())
                .contains(".flac");
        assertThat(Launch.of("lofi", "make", "-o", wav, "--chart", wav).status())
                .isEqualTo(2);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theRadioStreamsNothingButSoundAndStopsWhenTheListenerLeaves() throws IOException, InterruptedException {
        Launch launch = Launch.script(folder, """
                gatebeat lofi radio --seed 1 --stdout --seconds 1 > short.wav
                gatebeat lofi radio --seed 1 --stdout | head -c 176444 > cut.wav
                """);
        assertThat(launch.status()).as(launch.err()).isZero();
        assertThat(launch.err()).contains("seed 1");
        assertThat(folder.resolve("short.wav")).hasBinaryContent(Files.readAllBytes(folder.resolve("cut.wav")));
        assertThat(Sounds.frames(AudioFiles.open(folder.resolve("cut.wav")))).isEqualTo(44_100);
    }
}
