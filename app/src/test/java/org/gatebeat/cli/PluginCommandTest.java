package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginCommandTest {
    @Test
    void writesBelaFoldersWithNoCompiler(@TempDir Path folder) {
        for (String host : List.of("pd", "supercollider", "csound", "logger")) {
            Launch.result(folder, "plugin " + host + " --for bela -o @" + host);
        }
        assertThat(folder.resolve("pd/gatebeat-pd/_main.pd")).content().contains("adc~ 3");
        assertThat(folder.resolve("supercollider/source/Makefile")).isNotEmptyFile();
        assertThat(folder.resolve("csound/melody.gates")).isNotEmptyFile();
        assertThat(folder.resolve("logger/settings.h")).content().contains("analog7");

        assertThat(Launch.line(folder, "plugin pd --for bela -o @pd").out()).contains("make -C source");
        assertThat(Launch.line(folder, "plugin logger -o @logger/settings.h").err())
                .contains("a file is in the way");
    }
}
