package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Stages;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CSourceTest {
    private static final String MAIN = """
            #include <stdio.h>
            #define RUN(name, NAME, steps, is_synth) { \\
                static double values[steps * NAME##_INPUTS], results[steps * NAME##_OUTPUTS]; \\
                static float samples[steps * NAME##_OUTPUTS]; \\
                name *circuit = name##_open(); \\
                if (is_synth) { \\
                    name##_play(circuit, 8000, 1, samples, steps); \\
                    for (int at = 0; at < steps * NAME##_OUTPUTS; at++) results[at] = samples[at]; \\
                } else if (fread(values, sizeof values, 1, fopen(#name ".in", "rb"))) { \\
                    name##_predict(circuit, values, steps, results); \\
                    puts(name##_name(circuit, NAME##_GROUPS - 1)); \\
                } \\
                name##_close(circuit); \\
                fwrite(results, sizeof results, 1, fopen(#name ".out", "wb")); \\
            }
            int main() {
            """;

    @TempDir
    Path folder;

    /** Every export is linked into one program, so none of their names may clash. */
    @Test
    void conforms() throws IOException {
        StringBuilder includes = new StringBuilder("#define GATEBEAT_DECLARATIONS_ONLY\n");
        StringBuilder calls = new StringBuilder();
        List<Object> sources = new ArrayList<>(List.of("-O0", "main.c"));
        for (HostCase sample : HostCase.all()) {
            String name = export(sample);
            Files.write(folder.resolve(name + ".in"), HostCase.raw(sample.values()));
            includes.append("#include \"" + name + ".c\"\n");
            calls.append("RUN(" + name + ", " + name.toUpperCase(Locale.ROOT) + ", " + sample.steps() + ", "
                    + (sample.inputs() == 0 ? 1 : 0) + ")\n");
            sources.add(name + ".c");
        }
        Files.writeString(folder.resolve("main.c"), includes + MAIN + calls + "}\n");
        Path program = folder.resolve("program");
        CBuild.NATIVE.compile(folder, program, sources.toArray());
        assertThat(CBuild.NATIVE.run(folder, program)).contains(Conformance.AWKWARD_NAME, "shake");
        for (HostCase sample : HostCase.all()) {
            assertThat(HostCase.takeDoubles(folder.resolve(export(sample) + ".out")))
                    .as("%s", sample)
                    .isEqualTo(sample.results());
        }
    }

    @Test
    void anExportListens() throws IOException {
        CSource.write(Stages.drummer(folder), folder.resolve("drums.c"), "drums");
        assertThat(folder.resolve("drums.c")).content().startsWith("// Written by Gatebeat");
        Files.write(folder.resolve("hit"), HostCase.raw(Stages.hit("tom", 50, 48_000)));
        Files.writeString(folder.resolve("main.c"), """
                #include "drums.c"
                int main(void) {
                    static float clip[48000];
                    double winner = 0;
                    gatebeat_drums *drums = gatebeat_drums_open();
                    gatebeat_drums_listen(drums, clip, fread(clip, sizeof *clip, 48000, fopen("hit", "rb")), 48000, &winner);
                    return puts(gatebeat_drums_name(drums, (uint32_t)winner)) < 0;
                }
                """);
        CBuild.NATIVE.compile(folder, folder.resolve("program"), "-O0", "main.c");
        assertThat(CBuild.NATIVE.run(folder, folder.resolve("program"))).isEqualTo("tom\n");
    }

    @Test
    void compilesAsCppUnderAnyName() {
        Exported exported =
                CSource.write(ExampleCircuits.corners(), folder.resolve("any.cpp"), Conformance.AWKWARD_NAME);
        assertThat(exported.fields()).containsEntry("prefix", "gatebeat_a_b_c_s_d_error_");
        CBuild.NATIVE_CPP.compile(folder, folder.resolve("any.o"), "-c", "any.cpp");
    }

    private String export(HostCase sample) {
        String name = "gatebeat_" + sample.toString().replace('-', '_');
        CSource.write(sample.source().circuit(), folder.resolve(name + ".c"), sample.toString());
        return name;
    }
}
