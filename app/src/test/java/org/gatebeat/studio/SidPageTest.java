package org.gatebeat.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.gatebeat.Gatebeat;
import org.gatebeat.SidModels;
import org.gatebeat.audio.Sounds;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.Job;
import org.gatebeat.music.MidiFile;
import org.gatebeat.sid.compose.Composition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SidPageTest {
    @Test
    void aTuneIsComposedHeardSavedAndOpenedAgain(@TempDir Path folder) throws IOException {
        var wish = new org.gatebeat.sid.compose.Request(20, Sampling.PLAIN, Optional.empty());
        Composition expected = SidModels.bundled().compose(wish, false, Job.seeded(7));
        try (Browser browser = Browser.at("sid", folder)) {
            browser.type("Seconds", 20);
            browser.type("Seed", 7);
            browser.click("Compose");
            browser.awaitText("Voice 3");
            browser.awaitSound();
            browser.checkFitAndLabels("sid");
            browser.click("Play");
            browser.awaitSilence();
            Path tune = save(browser, "SID");
            assertThat(tune).hasBinaryContent(expected.bytes());
            assertThat(save(browser, "C64 program"))
                    .hasBinaryContent(expected.packed().orElseThrow().prg());
            assertThat(Sounds.frames(Gatebeat.open(save(browser, "WAV")))).isEqualTo(20 * 44_100);
            Path midi = save(browser, "MIDI");
            assertThat(MidiFile.read(midi).pitchedNotes()).hasSizeGreaterThan(20);

            browser.drop(midi);
            browser.awaitText("Arranged for three voices");
            browser.drop(tune);
            browser.awaitText("Generated tune");
            browser.drop(Files.writeString(folder.resolve("broken.sid"), "no tune"));
            browser.awaitText("broken.sid: ");
            browser.type("Seed", 8);
            browser.click("Go on from this tune");
            browser.awaitText("Seed 8");
            browser.reload();
            browser.awaitText("Seed 8");
        }
    }

    private static Path save(Browser browser, String format) throws IOException {
        browser.choose("Format", format);
        return browser.download("Save");
    }
}
