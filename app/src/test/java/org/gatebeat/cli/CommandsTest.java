package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.gatebeat.Source;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;
import org.gatebeat.synth.Target;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

class CommandsTest {
    @TempDir
    Path folder;

    private Path seven = Path.of("");

    @BeforeEach
    void drawACircuit() {
        seven = file("seven.gates");
        assertThat(Launch.of("random", "--seed", 7, "-o", seven).status()).isZero();
    }

    private Path file(String name) {
        return folder.resolve(name);
    }

    private byte[] rendered(Path sound) throws IOException {
        assertThat(Launch.of("render", sound, "--samples", 65_536, "-o", file("r.wav"))
                        .status())
                .isZero();
        return Files.readAllBytes(file("r.wav"));
    }

    @Test
    void learningLeavesAnExactCircuitItsSoundAndAPicture() {
        JsonNode report =
                Launch.of("learn", "-o", file("a.gates"), "--time", 1, "--json").json();
        assertThat(report.get("exact_share").asDouble()).isEqualTo(1);
        assertThat(report.get("snr_db").isNull()).isTrue();
        assertThat(report.get("gates").asInt()).isLessThanOrEqualTo(160);
        assertThat(Sounds.toBytes(AudioFiles.open(file("a.gates.wav")), 1 << 16))
                .isEqualTo(Target.demo());
        assertThat(Arrays.stream(new String[] {"", ".wav", ".png"})
                        .map(side -> Launch.of("info", file("a.gates" + side), "--json")
                                .json()
                                .get("kind")
                                .asString()))
                .containsExactly("circuit", "audio", "picture");
    }

    @Test
    void infoDescribesATable() throws IOException {
        Path table = Files.writeString(file("t.csv"), "x;Label\n1,5;a\n2;b\n");
        assertThat(Launch.of("info", table, "--json").out())
                .contains("\"kind\":\"table\",\"rows\":2,\"shape\":[2],\"columns\":[\"x\",\"Label\"]");
    }

    @Test
    void bendingIsHeardUndoneAndFoldedIn() throws IOException {
        int last = Launch.of("info", seven, "--json").json().get("listed_gates").asInt() - 1;
        Launch.of("bend", seven, "--hold", "12=0," + last + "=1", "-o", file("b.gates"));
        Launch.of("simplify", file("b.gates"), "-o", file("c.gates"));
        Launch.of("bend", file("b.gates"), "--release", "12," + last, "-o", file("d.gates"));
        assertThat(rendered(file("b.gates"))).isNotEqualTo(rendered(seven)).isEqualTo(rendered(file("c.gates")));
        assertThat(file("d.gates")).hasSameBinaryContentAs(seven);
    }

    @Test
    void rateSetsTheClockAndOutRateResamples() {
        assertThat(Launch.of("render", seven, "--rate", 11_025, "-o", file("a.wav"), "--json")
                        .json()
                        .get("samples")
                        .asInt())
                .isEqualTo(30 * 11_025);
        Launch.of("render", seven, "--seconds", 0.5, "--out-rate", 48_000, "-o", file("a.FLAC"));
        assertThat(Sounds.frames(AudioFiles.open(file("a.FLAC")))).isEqualTo(24_000);
    }

    @Test
    void badInputExitsOneAndNamesTheFile() throws IOException {
        Path cut = Files.write(file("cut.gates"), Arrays.copyOf(Files.readAllBytes(seven), 60));
        Path wav = file("x.gates.wav");
        Launch.of("render", seven, "--samples", 100, "-o", wav);
        assertFails(1, "cut.gates: it is truncated", "info", cut);
        assertFails(1, "none.wav: cannot read it", "learn", file("none.wav"));
        assertFails(1, "x.gates.wav: it is not a circuit", "simplify", wav);
        assertFails(1, "would overwrite the input", "learn", wav, "-o", file("x.gates"));
        assertFails(1, "cannot write it", "learn", "-o", file("no/such/x.gates"));
        assertFails(1, "seven.gates: There is no gate 9999", "bend", seven, "--hold", "9999=1", "-o", file("y.gates"));
        assertFails(1, "length in seconds", "render", seven, "--seconds", "25:00:00", "-o", file("y.wav"));
    }

    @Test
    void badUsageExitsTwo() {
        assertFails(2, "Did you mean", "lern");
        assertFails(2, "--gates", "learn", "--gates", 0);
        assertFails(2, "SOUND", "render");
        assertFails(2, "12=0,40=1", "bend", seven, "--hold", "12=2");
        assertFails(2, "not both", "render", seven, "--seconds", 1, "--samples", 5, "-o", file("y.wav"));
        assertFails(2, ".flac", "render", seven, "-o", file("y.txt"));
    }

    @Test
    void skippingToTheStartIsShownAndCanBeStopped() {
        SoundOptions flags = CommandLine.populateCommand(new SoundOptions(), "--start", "23:00:00");
        Job job = Job.seeded(1);
        Sound late = flags.open(Source.of(seven), job.withListener(progress -> {
            assertThat(progress.stage()).isEqualTo("skipping");
            job.cancel();
        }));
        assertThat(Sounds.frames(Sounds.take(late, 100))).isZero();
    }

    @Test
    void aScreenGetsABarThatIsClearedAndNoEscapesFromNames() throws InterruptedException {
        StringWriter screen = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(screen), new PrintWriter(screen), true);
        Job job = terminal.watch(Job.seeded(1));
        job.report(new Progress("training", 0, 0, "rows", ""));
        Thread.sleep(150);
        job.report(new Progress("training", 0.5, 1000, "rows", "97%"));
        terminal.note("a\033[31mb");
        assertThat(screen.toString())
                .containsPattern("training \\[#{8}-{8}] 50%, \\d+ rows/s, \\d+:\\d\\d left, 97%\r\033\\[Ka\\?\\[31mb");
    }

    private static void assertFails(int status, String message, Object... arguments) {
        Launch launch = Launch.of(arguments);
        assertThat(launch.err()).contains(message).doesNotContain("\tat ", "Exception");
        assertThat(launch.out()).isEmpty();
        assertThat(launch.status()).isEqualTo(status);
    }
}
