package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked in a path with spaces. scripts/check-install.sh has the slower checks. */
class PackageTest {
    @TempDir
    static Path folder;

    private static Path home = Path.of("");

    @BeforeAll
    static void buildAndUnpack() throws IOException, InterruptedException {
        Launch built = Launch.script(folder, "gatebeat package -o archive.zip --json");
        assertThat(built.status()).as(built.err()).isZero();
        Outside.run(folder, "unzip", "-q", "archive.zip", "-d", "my music tools");
        home = folder.resolve("my music tools")
                .resolve(built.json().get("folder").asString());
    }

    @Test
    void itRunsThroughALinkWithNothingOnStderrAndStartsAChildJvm() throws IOException, InterruptedException {
        Files.createSymbolicLink(folder.resolve("linked"), home.resolve("bin/gatebeat"));
        Launch launch = Launch.script(folder, "./linked render --expr 'sin(t/9)*99+128' --samples 99 -o 'a b.wav'");
        assertThat(launch.err()).isEmpty();
        assertThat(folder.resolve("a b.wav")).isNotEmptyFile();
    }

    @Test
    void everyLibraryHasItsLicence() throws IOException {
        String index = Files.readString(home.resolve("licences/README.md"));
        try (Stream<Path> files = Files.list(home.resolve("lib"))) {
            assertThat(files.map(file -> file.getFileName().toString()))
                    .filteredOn(name -> name.endsWith(".jar") && !name.startsWith("gatebeat"))
                    .isNotEmpty()
                    .allSatisfy(jar -> assertThat(index).contains(":" + jar.replaceFirst("-\\d.*", "") + "`"));
        }
        assertThat(Pattern.compile("]\\((.*?)\\)").matcher(index).results())
                .isNotEmpty()
                .allSatisfy(link -> assertThat(home.resolve("licences").resolve(link.group(1)))
                        .isNotEmptyFile());
        assertThat(home.resolve("LICENSE")).hasSameTextualContentAs(Outside.ROOT.resolve("LICENSE"));
    }

    @Test
    void bashCompletesCommandsAndFlags() throws IOException, InterruptedException {
        assertThat(completions("gatebeat le")).containsExactly("learn");
        assertThat(completions("gatebeat learn --ga")).containsExactly("--gates");
        assertThat(completions("gatebeat sid du")).containsExactly("dump");
        assertThat(completions("gatebeat export --to ver")).containsExactly("verilog");
    }

    @Test
    void theWindowsLauncherHasWindowsLineEnds() throws IOException {
        // With bare line feeds, cmd misses labels.
        assertThat(Files.readString(home.resolve("bin/gatebeat.cmd")))
                .contains("\r\n")
                .doesNotContainPattern("[^\r]\n");
    }

    @Test
    void itIsRefusedOutsideACheckoutOrUnderAnotherExtension() {
        assertThat(Launch.of("package").err()).contains("in a checkout");
        assertThat(Launch.of("package", "-o", folder.resolve("x.tar")).status()).isEqualTo(2);
    }

    private static List<String> completions(String typed) throws IOException, InterruptedException {
        return Launch.script(home, """
                        set +e
                        source completion/gatebeat.bash
                        COMP_LINE='%s'; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                        _complete_gatebeat
                        printf '%%s\\n' "${COMPREPLY[@]}"
                        """.formatted(typed)).out().lines().toList();
    }
}
