package org.gatebeat.studio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.circuit.TouchPad;
import org.gatebeat.job.Job;
import org.gatebeat.synth.Synths;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Stages;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.Point;
import org.openqa.selenium.interactions.WheelInput;

/** Plays the served Bend page, and holds what it sounds and saves against the library. */
@SuppressWarnings("NullAway.Init")
class BendTest {
    /** Gate 0 follows clock bit 4, gate 1 bit 12 and gate 2 both. The output is gate 0: 250 Hz, at full scale. */
    private static final Circuit SQUARE = new Circuit(
            InputStage.Clock.ofBits(13, 8000),
            new Netlist(13, new byte[] {3, 3, 6}, new int[] {5, 5, 13, 13, 14, 15}, new int[] {28, 28, 28, 28}),
            List.of(OutputGroup.positional(4)),
            new OutputStage.Audio(false));

    @TempDir
    Path folder;

    private Browser browser;
    private Bender bender;
    private Circuit circuit;
    private int lastGate;
    private int lastWire;

    @BeforeEach
    void open() throws IOException {
        browser = Browser.at("bend", folder);
        bender = new Bender(browser, folder);
        circuit = bender.atBrowserRate(
                Synths.random(InputStage.Clock.ofBits(11, 8000), 60, OutputGroup.Encoding.POSITIONAL, Job.seeded(3)));
        lastGate = circuit.netlist().size() - 1;
        lastWire = circuit.netlist().wireOf(lastGate);
    }

    @AfterEach
    void close() {
        if (browser != null) {
            browser.close();
        }
    }

    @Test
    void oneClickMakesSoundAndThePictureMoves() throws IOException {
        browser.click("Start playing");
        browser.awaitSound();
        for (String canvas : List.of("The circuit", "Scope", "Spectrogram")) {
            Object before = picture(canvas);
            browser.await(canvas + " changes", () -> !picture(canvas).equals(before));
        }
        browser.checkFitAndLabels("bend");
        browser.click("Pause");
        browser.awaitSilence();
        browser.control("The circuit").sendKeys(" ");
        browser.awaitSound();
        browser.click("Latch");
        browser.act().sendKeys(" ").perform();
        browser.awaitSilence();
    }

    @Test
    void everyKindOfSynthSoundsAsRenderDoesAndIsSavedWhole() throws IOException {
        browser.click("Play");
        for (Conformance.Synth synth : Conformance.synths()) {
            Circuit one = bender.atBrowserRate(synth.circuit());
            bender.drop(synth.name(), one);
            assertThat(bender.saved()).isEqualTo(one);
            if (synth.clock().loop() > 1 << 20) {
                browser.type("Loop", 5000);
                one = bender.saved();
            }
            assertThat(bender.plays(one)).as(synth.name()).isTrue();
        }
    }

    @Test
    void aSpectralCircuitSoundsAsRenderDoesBeforeAndAfterABend() throws IOException {
        browser.click("Play");
        for (int hop : new int[] {8, 256}) {
            Circuit bank = bender.atBrowserRate(Stages.bank(hop, 3001));
            bender.drop("bank" + hop, bank);
            assertThat(bender.saved()).isEqualTo(bank);
            assertThat(browser.text()).doesNotContain("Encoding");
            assertThat(browser.hear("circuit", 0.15).isFrom(bank, 1e-4)).isTrue();
            browser.type(
                    "Number",
                    IntStream.range(0, bank.netlist().size())
                            .filter(gate -> !Arrays.equals(start(bank), start(bank.holding(Map.of(gate, true)))))
                            .findFirst()
                            .orElseThrow());
            browser.choose("Hold", "1");
            Heard bent = browser.hear("circuit", 0.15);
            assertThat(List.of(bent.isFrom(bank, 1e-4), bent.isFrom(bender.saved(), 1e-4)))
                    .containsExactly(false, true);
        }
    }

    @Test
    void aHoldLastsForTheMomentOrIsLatchedAndUndone() throws IOException {
        play(circuit);
        Circuit low = circuit.holding(Map.of(lastGate, false));
        Circuit high = circuit.holding(Map.of(lastGate, true));
        assertThat(bender.playsRatherThan(circuit, low)).isTrue();
        bender.over(circuit, lastWire).clickAndHold().perform();
        assertThat(bender.playsRatherThan(low, circuit)).isTrue();
        browser.act().release().perform();
        assertThat(bender.plays(circuit)).isTrue();

        browser.click("Latch");
        browser.click("Hold 1");
        bender.over(circuit, lastWire).click().perform();
        assertThat(bender.plays(high)).isTrue();
        browser.click("Undo");
        assertThat(bender.plays(circuit)).isTrue();
        browser.click("Redo");
        assertThat(bender.saved()).isEqualTo(high);
        bender.over(circuit, lastWire).click().perform();
        assertThat(bender.saved()).isEqualTo(circuit);

        Point end = bender.place(circuit, lastWire - 2);
        bender.over(circuit, lastWire)
                .clickAndHold()
                .moveToLocation(end.x, end.y)
                .release()
                .perform();
        assertThat(bender.saved().holds()).isEqualTo(Map.of(lastGate, true, lastGate - 1, true, lastGate - 2, true));
        browser.click("Release all");
        assertThat(bender.plays(circuit)).isTrue();
    }

    @Test
    void gatesChangeFunctionAndWires() throws IOException {
        play(circuit);
        browser.type("Number", lastGate);
        browser.choose("Function", "a OR NOT b");
        browser.type("Input a", "T2");
        browser.click("Rewire");
        Point target = bender.place(circuit, lastWire);
        bender.over(circuit, 6)
                .clickAndHold()
                .moveToLocation(target.x, target.y + 5)
                .release()
                .perform();
        Circuit edited = bender.saved();
        assertThat(edited.netlist().function(lastGate)).isEqualTo(GateFunction.A_OR_NOT_B);
        assertThat(List.of(edited.netlist().a(lastGate), edited.netlist().b(lastGate)))
                .containsExactly(3, 6);
        assertThat(bender.plays(edited)).isTrue();

        browser.type("Input b", lastGate);
        browser.awaitText("no signal runs in a circle");
        browser.choose("Hold", "1");
        assertThat(bender.saved()).isEqualTo(edited.holding(Map.of(lastGate, true)));
        browser.click("Mutate");
        assertThat(bender.saved().netlist()).isNotEqualTo(edited.netlist());
    }

    @Test
    void twoFingersOnThePadHoldWhatTheyWouldOnTheSensor() throws IOException {
        play(circuit);
        TouchPad pad = new TouchPad(circuit);
        Circuit touched = circuit.holding(pad.touched(0.9, 0.2, 0.3).holds())
                .holding(pad.touched(0.5, 0.75, 0.3).holds());
        bender.touch("XY pad", 0.9, 0.2, 0.5, 0.75);
        assertThat(bender.playsRatherThan(touched, circuit)).isTrue();
        bender.touch("XY pad");
        assertThat(bender.plays(circuit)).isTrue();
        browser.click("Latch");
        browser.control("XY pad").sendKeys(Keys.ARROW_RIGHT, Keys.ARROW_UP, Keys.ENTER);
        assertThat(bender.saved()).isEqualTo(pad.touched(0.54, 0.46, 0.3));
    }

    @Test
    void theKeyboardAloneChoosesAndHoldsAGate() throws IOException {
        bender.drop("square", SQUARE);
        browser.control("Latch").sendKeys(Keys.ENTER);
        browser.control("The circuit").sendKeys(Keys.ARROW_DOWN, Keys.ARROW_RIGHT, Keys.ARROW_DOWN, Keys.ENTER);
        assertThat(bender.saved().holds()).isEqualTo(Map.of(1, false));
        browser.control("The circuit").sendKeys(Keys.chord(Keys.CONTROL, "z"));
        assertThat(bender.saved()).isEqualTo(SQUARE);
    }

    @Test
    void keysAndMidiPlayPitchesAndRecallSnapshots() throws IOException {
        bender.drop("square", SQUARE);
        browser.act().keyDown("k").perform();
        assertThat(browser.hear("circuit", 0.15).hertz()).isCloseTo(500, within(5.0));
        browser.act().keyUp("k").sendKeys("z").perform();
        browser.act().clickAndHold(browser.control("C3")).perform();
        assertThat(browser.hear("circuit", 0.15).hertz()).isCloseTo(125, within(5.0));
        browser.act().release().perform();
        browser.click("MIDI");
        browser.awaitText("Listening to Test keys");
        midi(0x90, 67, 127);
        assertThat(browser.hear("circuit", 0.15).hertz()).isCloseTo(374.6, within(5.0));
        midi(0x90, 67, 0);
        assertThat(browser.hear("circuit", 0.1).peak()).isZero();

        browser.click("Snapshot 1");
        bender.drop("other", circuit);
        browser.act().sendKeys("2", "1").perform();
        assertThat(bender.saved()).isEqualTo(SQUARE);
        midi(0xc0, 1, 0);
        assertThat(bender.saved()).isEqualTo(circuit);
        browser.click("Store");
        browser.click("Snapshot 1");
        browser.click("Mutate");
        midi(0x99, 36, 100);
        assertThat(bender.saved()).isEqualTo(circuit);
    }

    @Test
    void hoveringTellsPitchOrPeriodAndShiftHearsItAlone() throws IOException {
        bender.drop("square", SQUARE);
        browser.click("Bytebeat");
        bender.over(SQUARE, 14).perform();
        browser.awaitText("250 Hz, near B3");
        bender.over(SQUARE, 15).perform();
        browser.awaitText("repeats every 1.02 s");
        bender.over(SQUARE, 3).keyDown(Keys.SHIFT).perform();
        assertThat(browser.hear("circuit", 0.15).hertz()).isCloseTo(1000, within(5.0));
        browser.act().keyUp(Keys.SHIFT).perform();
        browser.awaitSilence();
        browser.type("Number", 0);
        browser.click("Hear alone");
        assertThat(browser.hear("circuit", 0.1).peak()).isEqualTo(0.25);
    }

    @Test
    void aLargeCircuitZoomsAndPans() throws IOException {
        bender.drop(
                "large",
                Synths.random(InputStage.Clock.ofBits(16, 8000), 2000, OutputGroup.Encoding.POSITIONAL, Job.seeded(1)));
        browser.click("Play");
        browser.click("Select");
        int whole = gatesBetweenTwoPoints();
        browser.act()
                .scrollFromOrigin(WheelInput.ScrollOrigin.fromElement(browser.control("The circuit")), 0, -600)
                .perform();
        browser.click("Zoom in");
        assertThat(gatesBetweenTwoPoints()).isBetween(1, whole / 4);
        int before = gateAt(0);
        browser.act().dragAndDropBy(browser.control("The circuit"), 0, -150).perform();
        assertThat(gateAt(0)).isGreaterThan(before);
        browser.click("Fit");
        assertThat(gatesBetweenTwoPoints()).isEqualTo(whole);
        browser.checkFitAndLabels("large");
    }

    @Test
    void theClockAndOutputChangeAndAReloadLosesNothing() throws IOException {
        play(circuit);
        browser.click("Snapshot 3");
        browser.type("Loop", 5000);
        browser.choose("Encoding", "GroupSum");
        Circuit changed = bender.saved();
        assertThat(CircuitSound.clockOf(changed).bits()).isEqualTo(13);
        assertThat(changed.groups()).containsExactly(OutputGroup.sum(8));
        assertThat(bender.plays(changed)).isTrue();
        browser.type("Rate", 0);
        browser.awaitText("must be from 1");
        browser.type("Rate", 1000.5);
        browser.click("Double the rate");
        browser.control("Volume").sendKeys(Keys.ARROW_LEFT, "x");
        browser.click("Latch");
        Circuit last = bender.saved();
        assertThat(CircuitSound.clockOf(last).rate()).isEqualTo(2001);

        browser.reload();
        assertThat(bender.saved()).isEqualTo(last);
        assertThat(browser.value("Volume")).isEqualTo("49");
        assertThat(browser.control("Latch").getDomAttribute("aria-pressed")).isEqualTo("true");
        assertThat(browser.text()).contains("C5 to C6");
        browser.click("Snapshot 3");
        assertThat(bender.saved()).isEqualTo(circuit);
        browser.click("Undo");
        browser.click("Undo");
        assertThat(bender.saved().groups()).containsExactly(OutputGroup.sum(8));
    }

    @Test
    void aSecondTabSharesTheWork() throws IOException {
        bender.drop("square", SQUARE);
        browser.inAnotherTab(() -> {
            browser.click("Snapshot 1");
            browser.click("Double the rate");
            browser.reload();
        });
        browser.await("the edit arrives", () -> browser.value("Rate").equals("16000"));
        browser.click("Mutate");
        browser.reload();
        browser.click("Snapshot 1");
        assertThat(bender.saved()).isEqualTo(SQUARE);
    }

    @Test
    void theOutputIsFreeOfOffsetLimitedAndRecorded() throws IOException {
        play(SQUARE);
        assertThat(browser.hear("circuit", 0.2).peak()).isEqualTo(1);
        browser.click("Record");
        Heard safe = browser.hear("safety", 0.4);
        assertThat(safe.peak()).isBetween(0.8, 0.9);
        assertThat(safe.mean()).isCloseTo(0, within(0.01));
        Sound recorded = AudioFiles.open(browser.download("Record"));
        float[] samples = Sounds.monoSamples(recorded, 1 << 24);
        Heard kept = new Heard(
                (int) recorded.format().rate(),
                IntStream.range(0, 2 * samples.length)
                        .mapToDouble(at -> samples[at / 2])
                        .toArray());
        assertThat(samples.length).isGreaterThan(safe.samples().length / 2);
        assertThat(kept.hertz()).isCloseTo(250, within(5.0));
        browser.type("Number", 0);
        browser.choose("Hold", "1");
        browser.awaitSilence();
    }

    private void play(Circuit wanted) throws IOException {
        bender.drop("test", wanted);
        browser.click("Play");
    }

    private static float[] start(Circuit synth) {
        return Sounds.monoSamples(Sounds.take(new CircuitSound(synth), 3000), 3000);
    }

    private void midi(int... message) {
        browser.run(
                "spy.midi.onmidimessage({ data: Uint8Array.from(arguments) })",
                IntStream.of(message).boxed().toArray());
    }

    private Object picture(String canvas) {
        return browser.run("spy.draw(); return spy.control(arguments[0]).toDataURL()", canvas);
    }

    private int gatesBetweenTwoPoints() {
        return gateAt(120) - gateAt(0);
    }

    /** Sweeps right from the middle until a gate is under the pointer. */
    private int gateAt(int down) {
        String name = (String) browser.run("""
                spy.draw();
                const canvas = spy.control("The circuit"), box = canvas.getBoundingClientRect(), tip = document.querySelector(".tip");
                for (let clientX = box.x + box.width / 2; clientX < box.right; clientX += 4) {
                    canvas.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY: box.y + box.height / 2 + arguments[0] }));
                    if (!tip.hidden) return tip.textContent;
                }""", down);
        return Integer.parseInt(name.replaceFirst("Gate (\\d+):.*", "$1"));
    }
}
