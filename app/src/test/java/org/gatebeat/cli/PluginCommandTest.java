package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginCommandTest {
    @Test
    void writesBelaFoldersWithNoCompiler(@TempDir Path folder) {
        StringWriter printed = new StringWriter();
        Terminal terminal = new Terminal(new PrintWriter(printed), new PrintWriter(printed), false);
        for (String host : new String[] {"pd", "supercollider", "csound", "logger"}) {
            assertThat(Main.run(terminal, "plugin", host, "--for", "bela", "-o", "" + folder.resolve(host)))
                    .isZero();
        }
        assertThat(folder.resolve("pd/gatebeat-pd/_main.pd")).content().contains("adc~ 3");
        assertThat(folder.resolve("supercollider/source/Makefile")).isNotEmptyFile();
        assertThat(folder.resolve("csound/melody.gates")).isNotEmptyFile();
        assertThat(folder.resolve("logger/settings.h")).content().contains("analog7");

        assertThat(Main.run(terminal, "plugin", "logger", "-o", "" + folder.resolve("logger/settings.h")))
                .isOne();
        assertThat(printed.toString()).contains("make -C source", "it is a file");
    }
}
