package org.gatebeat.plot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Bandwidth;
import org.gatebeat.audio.Samples;
import org.gatebeat.audio.Sound;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Checks what shows only in a JVM of its own: the classes that it loads, what it prints, and a lack of fonts. */
class FreshProcessTest {
    @TempDir
    Path folder;

    static final class Program {
        public static void main(String[] arguments) {
            AudioFiles.write(Samples.sine(8000, 100, 440), Path.of("a.wav"));
            Sound sound = AudioFiles.open(Path.of("a.wav"));
            Bandwidth.lowestRateKeeping(sound, 0.95, 8000);
            try {
                SoundPictures.spectrogram(sound, "a", Path.of("a.png"));
            } catch (BadInputException refusal) {
                System.out.println(refusal.getMessage());
            }
        }

        private Program() {}
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aWavNeedsNoCodecAndMissingFontsAreExplained() throws IOException {
        Path noFonts =
                Files.writeString(folder.resolve("fonts.conf"), "<fontconfig><cachedir>cache</cachedir></fontconfig>");
        String printed = Outside.run(
                folder,
                "env",
                "FONTCONFIG_FILE=" + noFonts,
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-Xlog:class+load:file=classes.log",
                "-Djava.awt.headless=true",
                "-Duser.home=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Program.class.getName());
        assertThat(printed).hasLineCount(1).contains("install fontconfig");
        assertThat(Files.readAllLines(folder.resolve("classes.log")))
                .anyMatch(line -> line.contains("PcmDecoder"))
                .noneMatch(line -> line.matches(".*(javazoom|jcraft|jump3r|javaflacencoder).*"));
    }
}
