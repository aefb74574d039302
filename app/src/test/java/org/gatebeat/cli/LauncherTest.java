package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the real launcher in real shells. */
class LauncherTest {
    /** The sound card is the one thing that a test machine may lack. */
    private static final String NO_SOUND_CARD = "sound card";

    @TempDir
    Path folder;

    @BeforeAll
    static void twoLaunchesAtOnceShareOneBuild(@TempDir Path empty) throws IOException, InterruptedException {
        Launch both = Launch.script(empty, "gatebeat --version & gatebeat --version; wait $!");
        assertThat(both.out().lines()).hasSize(2).allMatch(line -> line.startsWith("Gatebeat 0."));
        assertThat(both.err()).isIn("", "gatebeat: building\n");
    }

    static Stream<String> commands() {
        return Commands.leaves().map(Commands::words);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void helpEndsWithExamplesThatRun(String command) throws IOException, InterruptedException {
        String examples = Launch.of((Object[]) (command + " --help").split(" "))
                .out()
                .lines()
                .dropWhile(line -> !line.equals("Examples:"))
                .skip(1)
                .collect(Collectors.joining("\n"));
        assertThat(examples).contains("gatebeat " + command);
        Launch launch = Launch.script(folder, examples);
        Outside.require(launch.status() == 0 || !launch.err().contains("apt install"), launch.err());
        assertThat(launch.err()).doesNotContain("WARNING", "\033");
        assertThat(launch.status() == 0 || launch.err().contains(NO_SOUND_CARD))
                .as(launch.err())
                .isTrue();
    }

    @Test
    void aChosenNameNeverReplacesAFileOrASideFile() throws IOException, InterruptedException {
        Files.writeString(folder.resolve("random-7.gates"), "mine");
        Files.writeString(folder.resolve("random-7-2.gates.wav"), "mine too");
        Launch launch = Launch.script(
                folder, "LC_ALL=C gatebeat random --seed 7 --json; LC_ALL=C gatebeat random -o 'süß ♪.gates' >&2");
        assertThat(launch.json().get("output").asString()).isEqualTo("random-7-3.gates");
        assertThat(folder.resolve("random-7.gates")).hasContent("mine");
        assertThat(launch.err()).contains("Wrote süß ♪.gates");
    }

    @Test
    void theBrowserIsOpenedThroughAPrivateFile() throws IOException, InterruptedException {
        Outside.require(System.getProperty("os.name").equals("Linux"), "xdg-open is for Linux");
        Launch launch = Launch.script(folder, """
                printf '#!/bin/sh\\necho "$@" > opened; stat -c %%a "$1" > mode; cp "$1" page\\n' > xdg-open
                chmod +x xdg-open
                PATH=$PWD:$PATH gatebeat studio --port 0 --time 1
                """);
        assertThat(folder.resolve("page"))
                .content()
                .contains("url=" + launch.out().strip());
        assertThat(folder.resolve("mode")).hasContent("600");
        String opened = Files.readString(folder.resolve("opened")).strip();
        assertThat(opened).doesNotContain("token");
        assertThat(Path.of(opened)).doesNotExist();
    }

    @Test
    void ctrlCSavesTheBestSoFarAndTrainingResumes() throws IOException, InterruptedException {
        // Job control gives the job its own process group, which the signal reaches whole, as from a keyboard.
        Launch launch = Launch.script(folder, """
                printf 'x,y\\n1,a\\n2,b\\n3,a\\n' > t.csv
                train='gatebeat train t.csv --layers 2 --width 8 --temperature 1 --epochs 999999999 -o t.gates --json'
                set -m
                $train 2>log &
                until grep -q training log; do sleep 0.1; done
                kill -INT -- -$!
                wait $! || echo "exit $?" >&2
                $train --resume --time 1 >&2
                """);
        assertThat(launch.err()).contains("exit 130", "\"gates\"");
        assertThat(launch.json().get("interrupted").asBoolean()).isTrue();
        assertThat(GatesFile.read(folder.resolve("t.gates")).role()).isEqualTo("classifier");
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".part"));
        }
    }
}
