package org.gatebeat.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.zip.CRC32;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.TouchPad;
import org.gatebeat.export.Html;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.synth.Synths;
import org.gatebeat.testing.Conformance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page as one file on disk, and through it the browser's reader and pad. */
class HtmlTest {
    private static final String NAME = "</script><!-- $1 \"é\\";

    @TempDir
    Path folder;

    @Test
    void itBendsSavesAndRecordsFromDisk() throws IOException {
        try (Browser browser = new Browser(folder)) {
            Bender bender = new Bender(browser, folder);
            Circuit circuit = bender.atBrowserRate(random(60, 3));
            open(browser, circuit);
            browser.awaitText(NAME);
            browser.click("Start playing");
            browser.click("Record");
            assertThat(bender.plays(circuit)).isTrue();
            int gate = circuit.netlist().size() - 1;
            Circuit bent = circuit.holding(Map.of(gate, false));
            browser.click("Latch");
            bender.over(circuit, circuit.netlist().wireOf(gate)).click().perform();
            assertThat(bender.playsRatherThan(bent, circuit)).isTrue();
            assertThat(Sounds.frames(AudioFiles.open(browser.download("Record"))))
                    .isGreaterThan(10_000);
            browser.checkFitAndLabels("alone");
            browser.reload();
            assertThat(GatesFile.read(browser.download("Save"))).isEqualTo(bent);
            assertThat(
                            browser.run(
                                    "return performance.getEntriesByType('resource').filter(({ name }) => !name.startsWith('data:')).length"))
                    .isEqualTo(0L);

            Circuit newer = random(60, 4);
            open(browser, newer);
            assertThat(bender.saved()).isEqualTo(newer);
        }
    }

    @Test
    void theBrowserAcceptsExactlyTheFilesThatJavaDoes() throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        List<String> files = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int trial = 0; trial < 1500; trial++) {
            byte[] bytes = GatesFile.encode(
                    trial % 2 == 0
                            ? random(10, trial % 20).holding(Map.of(0, true))
                            : Conformance.synths()
                                    .get(trial % Conformance.synths().size())
                                    .circuit());
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 4 : 256);
            mendChecksums(bytes);
            files.add(Base64.getEncoder().encodeToString(bytes));
            try {
                expected.add(Base64.getEncoder().encodeToString(GatesFile.encode(GatesFile.decode(bytes))));
            } catch (BadInputException _) {
                expected.add("refused");
            }
        }
        try (Browser browser = new Browser(folder)) {
            open(browser, random(10, 1));
            assertThat(browser.run("""
                    const { decode, encode } = await import("gatebeat/bend/gates-file.js");
                    return Promise.all(arguments[0].map(async (file) => {
                        try {
                            return (await encode(decode(Uint8Array.fromBase64(file))).bytes()).toBase64();
                        } catch (fault) {
                            return fault.name === "Error" ? "refused" : fault.stack;
                        }
                    }));""", files)).isEqualTo(expected);
        }
        assertThat(expected).filteredOn("refused"::equals).hasSizeBetween(300, 1200);
    }

    @Test
    void thePadChoosesTheGatesThatJavaDoes() throws IOException {
        SplittableRandom random = new SplittableRandom(2);
        Circuit circuit = Conformance.synths().getFirst().circuit();
        List<List<Double>> fingers = new ArrayList<>();
        List<List<Long>> expected = new ArrayList<>();
        while (fingers.size() < 300) {
            List<Double> finger = random.doubles(3, -0.1, 1.1).boxed().toList();
            fingers.add(finger);
            expected.add(Arrays.stream(new TouchPad(circuit).gates(finger.get(0), finger.get(1), finger.get(2)))
                    .asLongStream()
                    .boxed()
                    .toList());
        }
        try (Browser browser = new Browser(folder)) {
            open(browser, circuit);
            assertThat(browser.run("""
                    const [{ Layout }, { decode }, { settings }] = await Promise.all(
                        ["bend/layout", "bend/gates-file", "frame/settings"].map((name) => import(`gatebeat/${name}.js`)));
                    const layout = new Layout(decode(Uint8Array.fromBase64(settings.circuit)));
                    return arguments[0].map((finger) => layout.touched(...finger));""", fingers)).isEqualTo(expected);
        }
    }

    @Test
    void aCircuitThatNoBrowserCouldPlayIsRefused() {
        Path file = folder.resolve("no.html");
        Circuit fast =
                Synths.random(InputStage.Clock.ofBits(16, 4e6), 9000, OutputGroup.Encoding.POSITIONAL, Job.seeded(1));
        assertThatThrownBy(() -> Html.write(fast, file, "x")).hasMessageContaining("too large");
        assertThatThrownBy(() -> Html.write(Conformance.logic().getFirst().circuit(), file, "x"))
                .hasMessageContaining("no clock");
        assertThat(file).doesNotExist();
    }

    private void open(Browser browser, Circuit circuit) {
        Path file = folder.resolve("a page.html");
        Html.write(circuit, file, NAME);
        browser.visit(file.toUri().toString());
    }

    private static Circuit random(int gates, int seed) {
        return Synths.random(
                InputStage.Clock.ofBits(11, 8000), gates, OutputGroup.Encoding.POSITIONAL, Job.seeded(seed));
    }

    /** So that a changed byte reaches the checks behind the checksum. */
    private static void mendChecksums(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (long at = 12, length; at + 12 <= bytes.length; at += length + 12) {
            length = Integer.toUnsignedLong(file.getInt((int) at + 4));
            if (at + length + 12 <= bytes.length) {
                CRC32 checksum = new CRC32();
                checksum.update(bytes, (int) at, (int) length + 8);
                file.putInt((int) (at + length + 8), (int) checksum.getValue());
            }
        }
    }
}
