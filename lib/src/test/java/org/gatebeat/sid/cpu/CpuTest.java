package org.gatebeat.sid.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CpuTest {
    /** Bits 4 and 5 exist only on the stack. */
    private static final int REAL_FLAGS = 0xCF;

    @Test
    void passesDormannsFunctionalTest() throws IOException {
        Memory memory = new Memory();
        memory.load(0, Files.readAllBytes(Outside.data("sid/cpu/6502_functional_test.bin")));
        Cpu cpu = new Cpu(memory);
        cpu.pc = 0x400;
        long limit = 200_000_000;
        Cpu.Stop stop = Cpu.Stop.PAUSED;
        while (stop != Cpu.Stop.SPINNING && stop != Cpu.Stop.JAMMED && cpu.cycle < limit) {
            stop = cpu.run(limit);
        }
        assertThat(cpu.pc).isEqualTo(0x3469);
    }

    @Test
    void matchesTheSingleStepsOfDocumentedOpcodes() throws IOException {
        assertThat(checkSteps("singlestep-documented")).isEqualTo(151 * 20);
    }

    @Test
    void matchesTheSingleStepsOfUndocumentedOpcodes() throws IOException {
        assertThat(checkSteps("generated-undocumented")).isEqualTo(86 * 20);
    }

    @Test
    void anyProgramRunsAsItSteps() {
        SplittableRandom random = new SplittableRandom(1);
        byte[] image = new byte[Memory.SIZE];
        for (int round = 0; round < 300; round++) {
            random.nextBytes(image);
            List<Memory> memories = List.of(new Memory(), new Memory());
            memories.forEach(memory -> memory.load(0, image));
            Cpu running = new Cpu(memories.getFirst());
            Cpu stepping = new Cpu(memories.getLast());
            for (int leg = 0; leg < 100; leg++) {
                // The edges of the blocks are where the shortcut has to stop.
                running.pc = stepping.pc = (random.nextInt(16) << 12) + random.nextInt(-20, 20) & 0xFFFF;
                running.run(running.cycle + 60);
                while (stepping.cycle < running.cycle && stepping.pc != Cpu.HOST) {
                    stepping.step();
                }
                assertThat(state(running)).isEqualTo(state(stepping));
            }
            assertThat(Arrays.mismatch(memories.getFirst().ram, memories.getLast().ram))
                    .isNegative();
        }
    }

    @Test
    void twelveOpcodesJamWhereTheyStand() {
        assertThat(IntStream.range(0, 256).filter(code -> {
                    Memory memory = new Memory();
                    memory.write(0x1000, code);
                    Cpu cpu = new Cpu(memory);
                    cpu.pc = 0x1000;
                    return cpu.run(1) == Cpu.Stop.JAMMED && cpu.pc == 0x1000;
                }))
                .containsExactly(0x02, 0x12, 0x22, 0x32, 0x42, 0x52, 0x62, 0x72, 0x92, 0xB2, 0xD2, 0xF2);
    }

    private static List<Number> state(Cpu cpu) {
        return List.of(cpu.pc, cpu.a, cpu.x, cpu.y, cpu.s, cpu.status(), cpu.cycle);
    }

    private static int checkSteps(String suite) throws IOException {
        JsonMapper json = new JsonMapper();
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                new GZIPInputStream(Files.newInputStream(Outside.data("sid/cpu/" + suite + ".jsonl.gz"))),
                StandardCharsets.UTF_8))) {
            List<JsonNode> steps = lines.lines().map(json::readTree).toList();
            for (JsonNode step : steps) {
                checkStep(step, Cpu::step);
                checkStep(step, cpu -> cpu.run(1));
            }
            return steps.size();
        }
    }

    private static void checkStep(JsonNode step, Consumer<Cpu> runner) {
        JsonNode before = step.path("initial");
        JsonNode after = step.path("final");
        Memory memory = new Memory();
        before.path("ram")
                .forEach(cell -> memory.write(cell.path(0).asInt(), cell.path(1).asInt()));
        Cpu cpu = new Cpu(memory);
        cpu.pc = before.path("pc").asInt();
        cpu.s = before.path("s").asInt();
        cpu.a = before.path("a").asInt();
        cpu.x = before.path("x").asInt();
        cpu.y = before.path("y").asInt();
        cpu.setStatus(before.path("p").asInt());
        runner.accept(cpu);
        String name = step.path("name").asString();
        assertThat(List.of(cpu.pc, cpu.s, cpu.a, cpu.x, cpu.y))
                .as(name)
                .isEqualTo(Stream.of("pc", "s", "a", "x", "y")
                        .map(key -> after.path(key).asInt())
                        .toList());
        assertThat(cpu.status() & REAL_FLAGS).as(name).isEqualTo(after.path("p").asInt() & REAL_FLAGS);
        assertThat(cpu.cycle).as(name).isEqualTo(step.path("cycles").size());
        for (JsonNode cell : after.path("ram")) {
            assertThat(memory.read(cell.path(0).asInt()))
                    .as(name)
                    .isEqualTo(cell.path(1).asInt());
        }
    }
}
