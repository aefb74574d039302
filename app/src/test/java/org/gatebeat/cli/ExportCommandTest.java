package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportCommandTest {
    @TempDir
    Path folder;

    @Test
    void infoKnowsWhatExportWrites() {
        Launch.result(folder, "random --seed 7 -o @seven.gates");
        for (String extension : List.of("v", "dsp", "s", "wasm")) {
            Launch.result(folder, "export @seven.gates -o @seven." + extension);
            assertThat(Launch.result(folder, "info @seven." + extension)
                            .get("kind")
                            .asString())
                    .isEqualTo(extension.equals("wasm") ? "wasm" : "source");
        }
    }

    @Test
    void guessesNoTargetAndNamesTheCircuitThatItRefuses() {
        Launch.result(folder, "random --seed 7 --gates 5000 -o @large.gates");
        assertThat(Launch.line(folder, "export @large.gates -o @large.txt").status())
                .isEqualTo(2);
        assertThat(Launch.line(folder, "export @large.gates --to vhdl").err()).contains("must be one of blif,");
        Launch refused = Launch.line(folder, "export @large.gates --to scorecard -o @card.png");
        assertThat(refused.status()).isOne();
        assertThat(refused.err()).containsPattern("large.gates: it is [\\d,]+ bytes too large");
        assertThat(folder.toFile().list()).containsExactly("large.gates");
    }
}
