package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.gatebeat.Source;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.GatesFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Every kind of sound in every command that takes one. */
class JoinUpTest {
    @TempDir
    static Path folder;

    @BeforeAll
    static void makeOneOfEach() throws IOException {
        Files.writeString(folder.resolve("a.js"), "t*5&t>>2");
        result("random --seed 7 -o @a.gates");
        result("evolve --expr t*9 --samples 512 --first -o @a.bits");
        result("bird export bird:whistler -o @a.bird");
        result("sid pack -o @a.sid");
        result("sid notes @a.sid --seconds 4 -o @a.mid");
        result("render @a.bird -o @a.mp3");
    }

    /** A new kind of sound fails here until it has a sample above. */
    static Stream<String> sounds() {
        return Stream.concat(
                Source.machineExtensions().stream().map(extension -> "@a." + extension),
                Stream.of("@a.mp3", "bird:fluter"));
    }

    @ParameterizedTest
    @MethodSource("sounds")
    void itIsDescribedRenderedLearnedEvolvedAndFitted(String sound) {
        String start = sound + " --seconds 0.4";
        assertThat(result("info " + sound).has("kind")).isTrue();
        assertThat(result("render " + start + " -o @o.wav").get("seconds").asDouble())
                .isBetween(0.39, 0.41);
        assertThat(result("learn " + start + " --normalize --gates 200 --time 0.1 -o @o.gates")
                        .get("gates")
                        .asInt())
                .isBetween(0, 200);
        assertThat(result("evolve " + start + " --normalize --evaluations 200 -o @o.bits")
                        .has("bytebeat"))
                .isTrue();
        assertThat(result("bird fit " + start + " --parameters 40 --time 0.1 -o @o.bird")
                        .get("parameters")
                        .asInt())
                .isBetween(1, 40);
    }

    @Test
    void anySoundLiesUnderALofiTrack() {
        result(
                "lofi make --seconds 10 --ambience bird:fluter --kick @a.sid --snare song:march --hat @a.bits -o @track.wav");
        assertThat(Sounds.frames(AudioFiles.open(folder.resolve("track.wav")))).isEqualTo(441_000);
    }

    @Test
    void aSidTuneIsLearnedBentAndExported() {
        result("learn @a.sid --seconds 0.3 --normalize --gates 300 --time 0.5 -o @tune.gates");
        result("bend @tune.gates --hold 5=1 -o @bent.gates");
        assertThat(GatesFile.read(folder.resolve("bent.gates")).holds()).containsEntry(5, true);
        assertThat(result("export @bent.gates -o @bent.html").get("target").asString())
                .isEqualTo("html");
    }

    @ParameterizedTest
    @CsvSource({
        "@a.gates, --subtune 2",
        "@a.mp3, --mode float",
        "@a.js, --vary 1",
        "song:march, --stretch 2",
        "bird:fluter, --subtune 2"
    })
    void aFlagForAnotherKindOfSoundIsBadUsage(String sound, String flag) {
        Launch launch = Launch.line(folder, "render " + sound + " " + flag + " -o @refused.wav");
        assertThat(launch.status()).isEqualTo(2);
        assertThat(launch.err()).contains(sound.replace("@", "") + ": ", flag.split(" ", 2)[0]);
        assertThat(folder.resolve("refused.wav")).doesNotExist();
    }

    private static JsonNode result(String line) {
        return Launch.result(folder, line);
    }
}
