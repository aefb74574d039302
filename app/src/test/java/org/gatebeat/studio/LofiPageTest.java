package org.gatebeat.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.Job;
import org.gatebeat.lofi.LofiOptions;
import org.gatebeat.lofi.Mix;
import org.gatebeat.lofi.Mood;
import org.gatebeat.music.MidiFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LofiPageTest {
    @TempDir
    Path folder;

    @Test
    void theRadioPlaysWhatItShowsAndHandsItOver() throws IOException {
        Mix mix = Mix.compose(
                new LofiOptions.Builder().mood(Mood.HAPPY).build(), OptionalDouble.empty(), false, Job.seeded(5));
        try (Browser browser = Browser.at("lofi", folder)) {
            browser.awaitText("BPM");
            browser.choose("Mood", "happy");
            browser.awaitText("BPM, happy");
            browser.type("Seed", 5);
            browser.awaitText(mix.tracks().getFirst().summary());
            browser.click("Play");
            browser.awaitSound();
            String second = mix.tracks().getFirst().chords().get(1);
            browser.await(
                    "the second chord sounds",
                    () -> second.equals(browser.run("return document.querySelector('.lofi .figure').textContent")));
            browser.checkFitAndLabels("lofi");
            // Moves the playhead into the second track, to spare the wait.
            browser.run(
                    "import('/frame/playback.js').then(({Playback}) => Object.defineProperty(Playback.prototype, 'seconds', {value: 150}))");
            String next = String.valueOf(mix.tracks().getFirst().nextSeed());
            browser.await("the next track is shown", () -> browser.value("Seed").equals(next));
            browser.click("Play");
            browser.awaitSilence();
            browser.type("Seed", 5);
            browser.awaitText(mix.tracks().getFirst().summary());

            browser.choose("Format", "MIDI");
            assertThat(browser.download("Save")).hasBinaryContent(MidiFile.bytes(mix.score()));
            browser.choose("Format", "WAV");
            browser.type("Seconds", 3);
            Path wav = browser.download("Save");
            assertThat(Sounds.frames(AudioFiles.open(wav))).isEqualTo(3L * Mix.RATE);
            browser.choose("Format", "Stems");
            try (ZipFile stems = new ZipFile(browser.download("Save").toFile())) {
                assertThat(stems.stream().map(ZipEntry::getName)).hasSize(5).contains("bass.flac");
            }

            browser.drop(wav);
            browser.awaitText("Ambience: lofi-5.wav");
            browser.click("Next track");
            browser.await("the seed moves on", () -> browser.value("Seed").equals(next));
            browser.type("Your chords", "| F#ø | B7alt |");
            browser.awaitText("B7alt");
            browser.reload();
            browser.awaitText("B7alt");
            browser.drop(Files.writeString(folder.resolve("mine.safetensors"), "no model"));
            browser.awaitText("mine.safetensors: ");
            assertThat(browser.errors()).singleElement().asString().contains("400");
        }
    }
}
