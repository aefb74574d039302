package org.gatebeat.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.synth.Likeness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LearnPageTest {
    @TempDir
    Path folder;

    @Test
    void aDroppedSoundIsWatchedHeardStoppedAndBent() throws IOException {
        byte[] chirp = new byte[8000];
        for (int time = 0; time < chirp.length; time++) {
            chirp[time] = (byte) (128 + 120 * Math.exp(-time / 6000.0) * Math.sin(time / 9.0 + time * time / 3e5));
        }
        ByteSound target = new ByteSound(chirp, 8000);
        AudioFiles.write(target, folder.resolve("chirp.wav"));
        try (Browser browser = Browser.at("learn", folder)) {
            browser.choose("Method", "gradient");
            browser.type("Gates", 600);
            browser.type("Seconds of work", 60);
            browser.drop(folder.resolve("chirp.wav"));
            browser.awaitText("SNR");
            Object first = score(browser);
            browser.await("the score changes", () -> !score(browser).equals(first));

            browser.reload();
            browser.awaitText("chirp.wav");
            browser.listen("Hear the circuit");
            browser.click("Stop");
            browser.await("it has stopped", () -> !browser.text().matches("(?s).*\\bStop\\b.*"));
            browser.checkFitAndLabels("learn");
            browser.listen("Hear the target");
            Circuit best = GatesFile.read(browser.download("Save"));
            assertThat(score(browser)).isEqualTo(Likeness.of(best, target).toString());

            browser.drop(Files.writeString(folder.resolve("junk.wav"), "no sound"));
            browser.awaitText("junk.wav: ");
            browser.listen("Hear the circuit");
            browser.reload();
            browser.click("Bend it");
            browser.control("Pause");
            assertThat(new Bender(browser, folder).saved()).isEqualTo(best);
        }
    }

    @Test
    void aBadUploadIsNamedAndTheDemoNeedsNoFile() throws IOException {
        try (Browser browser = Browser.at("learn", folder)) {
            browser.run("document.querySelector('main button.primary').click()");
            browser.awaitText("every sample exact");
            browser.click("Bend");
            browser.control("Mutate");
            browser.drop(Files.writeString(folder.resolve("notes.wav"), "no sound"));
            browser.awaitText("notes.wav: ");
            assertThat(browser.text()).doesNotContain("gatebeat-studio");
        }
    }

    private static Object score(Browser browser) {
        return browser.run("return document.querySelector('.figure + p').textContent");
    }
}
