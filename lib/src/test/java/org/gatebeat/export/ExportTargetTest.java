package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Circuits;
import org.gatebeat.testing.Stages;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTargetTest {
    @TempDir
    Path folder;

    @Test
    void anOutputsExtensionNamesItsTarget() {
        assertThat(Stream.of("a.LIB", "a.dsp", "a.cpp", "a.bela", "a.gates", "a"))
                .map(name -> ExportTarget.forOutput(Path.of(name))
                        .map(ExportTarget::name)
                        .orElse(""))
                .containsExactly("faust", "faust", "c", "bela", "", "");
    }

    @Test
    void aBanksGatesRunOnceAHopInTheBrowser() {
        Circuit bank = Examples.withClock(Stages.bank(64, 1000), 1000, 4e6);
        Circuit large = bank.withNetlist(Circuits.netlist(
                new SplittableRandom(1),
                bank.input().bits(),
                9000,
                bank.netlist().outputCount()));
        assertThat(Html.fits(large)).isTrue();
        assertThat(Html.fits(new Circuit(large.input(), large.netlist(), large.groups(), new OutputStage.Audio(false))))
                .isFalse();
    }

    @Test
    void everyTargetRunsAStageOrSaysThatItCannot() throws IOException {
        for (Circuit circuit : List.of(Stages.bank(8, 100), Stages.hybrid(), Stages.listener(3, 2))) {
            for (ExportTarget target : ExportTarget.all()) {
                Path output = Files.createTempDirectory(folder, "").resolve("x." + target.extension());
                Supplier<Exported> export = () -> target.write(circuit, output, "x");
                boolean runs = List.of("c", "bela").contains(target.name())
                        || (target.name().equals("html") && circuit.bank().isPresent());
                if (runs) {
                    assertThatCode(export::get).as(target.name()).doesNotThrowAnyException();
                    assertThat(output).exists();
                } else if (target.name().equals("blif")) {
                    assertThat(export.get().notes()).singleElement().asString().contains("only bits");
                } else {
                    assertThatThrownBy(export::get, "%s", target.name())
                            .isInstanceOf(BadInputException.class)
                            .hasMessageFindingMatch("takes only bits|synth");
                    assertThat(output).doesNotExist();
                }
            }
        }
    }
}
