package org.gatebeat.bird;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BirdExportTest {
    /** The first has echoes, the second partials that fade out below the Nyquist frequency, the third more syllables. */
    private static final List<Patch> PATCHES = List.of(
            Birds.ECHOING,
            Birds.EVERYTHING.transposed(18),
            Aviary.named("warbler").stretched(0.3));

    /** Would end a comment or a document if it were copied into one. */
    private static final String NAME = "7 Wren\n\") </CsInstruments>";

    @TempDir
    Path folder;

    @Test
    void csoundGivesTheSameSamples() throws IOException {
        for (Patch patch : PATCHES) {
            Files.writeString(folder.resolve("bird.csd"), BirdExport.CSOUND.text(patch, NAME));
            Outside.run(folder, "csound", "-d", "-m0", "-W", "-f", "-o", "bird.wav", "bird.csd");
            assertSame(patch);
        }
    }

    @Test
    void sndGivesTheSameSamples() throws IOException {
        Outside.requireFile(Path.of("/usr/bin/snd.nox"));
        Files.writeString(folder.resolve("render.scm"), """
                (load "bird.scm")
                (with-sound (:output "bird.wav" :srate 44100 :channels 1 :header-type mus-riff :sample-type mus-lfloat :play #f)
                  (wren-csinstruments-bird 0 1))
                (exit 0)
                """);
        for (Patch patch : PATCHES) {
            Files.deleteIfExists(folder.resolve("bird.wav"));
            Files.writeString(folder.resolve("bird.scm"), BirdExport.SND.text(patch, NAME));
            // Snd looks for a sound server as it starts. These keep it away from any real one.
            Outside.run(
                    folder,
                    "env",
                    "JACK_NO_START_SERVER=1",
                    "JACK_DEFAULT_SERVER=" + folder.getFileName(),
                    "MUS_ALSA_DEVICE=null",
                    "snd.nox",
                    "-noinit",
                    "render.scm");
            assertSame(patch);
        }
    }

    private void assertSame(Patch patch) {
        float[] expected = patch.tidied().samples();
        float[] error = Arrays.copyOf(Birds.samples(AudioFiles.open(folder.resolve("bird.wav"))), expected.length);
        for (int index = 0; index < error.length; index++) {
            error[index] -= expected[index];
        }
        assertThat(10 * Math.log10(Call.energy(error) / Call.energy(expected))).isLessThan(-60);
    }
}
