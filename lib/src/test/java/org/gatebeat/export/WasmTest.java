package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.types.UnknownCustomSection;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.testing.Conformance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WasmTest {
    @ParameterizedTest
    @MethodSource("org.gatebeat.export.Examples#all")
    void chicoryGivesJavasResults(Conformance.Case example) {
        assertConforms(load(example), example);
    }

    @Test
    void wiresCrossFromOneFunctionToTheNext() {
        var large = new Conformance.Synth("large", Examples.tangle(InputStage.Clock.ofBits(16, 8000), 400, 5), 300);
        assertConforms(load(large), large);
    }

    @Test
    void seekingReachesTheEndOfTheLoop() {
        for (Conformance.Synth synth : Conformance.synths()) {
            Instance module = load(synth);
            long start = synth.clock().loop() - 2;
            module.export("seek").apply(start);
            module.export("run").apply(4);
            for (int step = 0; step < 4; step++) {
                assertThat(module.memory().readFloat(global(module, "output") + step * synth.channels() * Float.BYTES))
                        .isEqualTo(synth.frameAt(start + step)[0]);
            }
        }
    }

    @Test
    void resetEmptiesTheWindow() {
        Conformance.Table windowed = Conformance.tables().get(1);
        Instance module = load(windowed);
        module.export("run").apply(9);
        module.export("reset").apply();
        assertConforms(module, windowed);
    }

    @Test
    void namesTravelInACustomSection() {
        byte[] bytes = Wasm.module(Conformance.tables().getFirst().circuit(), "hand");
        JsonNode names = JsonMapper.shared()
                .readTree(((UnknownCustomSection) Parser.parse(bytes).customSection("gatebeat")).bytes());
        assertThat(names.path("classes").path(2).asString()).isEqualTo(Conformance.AWKWARD_NAME);
        assertThat(names.path("categories").path(3).toString()).isEqualTo("[\"left\",\"right\"]");
    }

    private static Instance load(Conformance.Case example) {
        return Instance.builder(Parser.parse(Wasm.module(example.circuit(), example.name())))
                .build();
    }

    /** Asks for awkward numbers of steps, and at last for more than one call can give. */
    private static void assertConforms(Instance module, Conformance.Case example) {
        DoubleStream.Builder results = DoubleStream.builder();
        IntStream.Builder numbers = IntStream.builder();
        List<Integer> wishes = List.of(1, 0, 63, 65, 7, Integer.MAX_VALUE);
        for (int step = 0, call = 0; step < example.steps(); call++) {
            int wish = Math.min(example.steps() - step, wishes.get(call % wishes.size()));
            int steps = Math.min(wish, global(module, "capacity"));
            for (int row = 0; row < steps; row++) {
                setRow(module, example, row, Examples.row(example, step + row));
            }
            assertThat(module.export("run").apply(wish)).containsExactly(steps);
            int count = steps * global(module, "groups");
            for (int at = 0; at < count; at++) {
                numbers.add(module.memory().readInt(global(module, "numbers") + at * Integer.BYTES));
            }
            OutputStage stage = example.circuit().output();
            for (int at = 0; at < (stage instanceof OutputStage.Classes ? steps : count); at++) {
                results.add(result(module, stage, at));
            }
            step += steps;
        }
        assertThat(numbers.build().toArray()).isEqualTo(example.numbers());
        assertThat(results.build().toArray()).isEqualTo(new HostCase(example).results());
    }

    private static void setRow(Instance module, Conformance.Case example, int row, double[] cells) {
        for (int column = 0; column < cells.length; column++) {
            int at = row * global(module, "columns") + column;
            if (example instanceof Conformance.Table) {
                module.memory().writeF64(global(module, "input") + at * Double.BYTES, cells[column]);
            } else {
                module.memory().writeByte(global(module, "input") + at, (byte) (cells[column] * 6));
            }
        }
    }

    private static double result(Instance module, OutputStage stage, int at) {
        int output = global(module, "output");
        return switch (stage) {
            case OutputStage.Audio _ -> module.memory().readFloat(output + at * Float.BYTES);
            case OutputStage.Numbers _ -> module.memory().readDouble(output + at * Double.BYTES);
            case OutputStage.Classes _, OutputStage.Words _ ->
                (double) Integer.toUnsignedLong(module.memory().readInt(output + at * Integer.BYTES));
        };
    }

    static int global(Instance module, String name) {
        return (int) module.exports().global(name).getValue();
    }
}
