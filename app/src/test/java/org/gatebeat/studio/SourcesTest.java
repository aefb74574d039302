package org.gatebeat.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.export.ExportTarget;
import org.gatebeat.job.Job;
import org.gatebeat.synth.Synths;
import org.gatebeat.testing.Conformance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** How circuits come into the served Bend page and leave it. */
class SourcesTest {
    private static final Circuit SMALL =
            Synths.random(InputStage.Clock.ofBits(12, 8000), 24, OutputGroup.Encoding.POSITIONAL, Job.seeded(1));

    @TempDir
    Path folder;

    @Test
    void aTypedBytebeatBecomesItsExactCircuit() throws IOException {
        try (Browser browser = Browser.at("bend", folder)) {
            Bender bender = new Bender(browser, folder);
            browser.type("Bytebeat", "t*5&");
            browser.await(
                    "the fault is shown",
                    () -> !browser.run("return document.querySelector('.formula p').textContent")
                            .equals(""));
            browser.click("Double the loop");
            browser.click("Undo");
            browser.reload();
            assertThat(browser.value("Bytebeat")).isEqualTo("t*5&");
            browser.type("Bytebeat", "t*5&t>>7");
            // On a slow machine the half-typed formulas are compiled too.
            browser.await(
                    "the whole formula is compiled",
                    () -> bender.name().equals("bytebeat")
                            && browser.value("Loop").equals("32768"));
            Circuit circuit = bender.saved();
            var samples = Sounds.toBytes(Sounds.take(new CircuitSound(circuit), 70_000), 70_000);
            for (int t = 0; t < samples.length(); t++) {
                assertThat(samples.at(t)).isEqualTo(t * 5 & t >> 7 & 255);
            }
            assertThat(CircuitSound.clockOf(circuit).bits()).isEqualTo(15);
        }
    }

    @Test
    void oneThatCannotBeCompiledPlaysAndIsLearnedInOneClick() throws IOException {
        try (Browser browser = Browser.at("bend", folder)) {
            browser.click("Play");
            browser.type("Bytebeat", "sin(t*PI/8)*100+128");
            browser.awaitText("has no gates to bend yet");
            browser.await(
                    "it plays", () -> Math.abs(browser.hear("safety", 0.15).hertz() - 500) < 6);
            assertThat(browser.hear("circuit", 0.1).peak()).isZero();
            browser.checkFitAndLabels("guest");
            browser.click("Double the rate");
            browser.await(
                    "it is higher", () -> Math.abs(browser.hear("safety", 0.15).hertz() - 1000) < 12);
            browser.click("Undo");
            browser.reload();
            assertThat(browser.value("Bytebeat")).isEqualTo("sin(t*PI/8)*100+128");
            browser.click("Learn it");
            browser.click("Bend it");
            browser.control("Pause");
            assertThat(browser.hear("circuit", 0.3).hertz()).isBetween(494.0, 506.0);
        }
    }

    @Test
    void presetsAndRandomCircuitsArriveAndEveryTargetIsExported() throws IOException {
        try (Browser browser = Browser.at("bend", folder)) {
            Bender bender = new Bender(browser, folder);
            browser.choose("Presets", "pingpong");
            bender.awaitName("pingpong");
            Circuit preset = bender.saved();
            assertThat(preset.groups()).hasSize(2);
            assertThat(browser.value("Presets")).isEqualTo("pingpong");
            browser.click("Mutate");
            browser.choose("Presets", "pingpong");
            browser.await("the same gates are back", () -> bender.saved().equals(preset));
            browser.choose("Size of a random", "≤ 200 gates");
            browser.click("New random");
            browser.awaitText("random-");
            assertThat(bender.saved().gateCount()).isBetween(100, 200);

            bender.drop("small", SMALL);
            for (ExportTarget target : ExportTarget.all()) {
                browser.choose("Export target", target.name());
                Path saved = browser.download("Export");
                assertThat(saved).isNotEmptyFile();
                assertThat(saved.getFileName().toString()).startsWith("small." + target.extension());
                if (target.isFolder()) {
                    try (ZipFile zip = new ZipFile(saved.toFile())) {
                        assertThat(zip.stream().map(ZipEntry::getName))
                                .isNotEmpty()
                                .allMatch(name -> name.startsWith("small." + target.extension()));
                    }
                }
            }
        }
    }

    @Test
    void theNamedFileOpensOnceAndBadFilesOrAStoppedStudioLoseNothing() throws IOException {
        Path named = folder.resolve("<b>named.gates");
        GatesFile.write(SMALL, named);
        try (Browser browser = Browser.at("bend", Optional.of(named), folder)) {
            Bender bender = new Bender(browser, folder);
            browser.awaitText("<b>named");
            browser.click("Mutate");
            Circuit mutated = bender.saved();
            browser.reload();

            byte[] bytes = Files.readAllBytes(named);
            browser.drop(Files.write(folder.resolve("cut.gates"), Arrays.copyOf(bytes, bytes.length - 9)));
            browser.awaitText("cut.gates: it is cut short");
            browser.driver
                    .findElement(By.cssSelector("input[type=file]"))
                    .sendKeys(Files.write(
                                    folder.resolve("table.GATES"),
                                    GatesFile.encode(
                                            Conformance.logic().getFirst().circuit()))
                            .toString());
            browser.awaitText("table.GATES: this circuit has no clock");

            browser.stopStudio();
            browser.click("New random");
            browser.awaitText("The studio has stopped");
            assertThat(browser.errors()).singleElement().asString().contains("bend/random");
            assertThat(GatesFile.read(browser.download("Save"))).isEqualTo(mutated);
            browser.click("Learn");
            browser.awaitText("The studio has stopped");
            assertThat(browser.errors()).singleElement().asString().contains("learn/page.js");
            browser.click("Play");
            browser.awaitSound();
        }
    }
}
