package org.gatebeat.export;

import static org.gatebeat.wasm.Op.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.job.Limits;
import org.gatebeat.wasm.Cell;
import org.gatebeat.wasm.Code;
import org.gatebeat.wasm.Type;
import org.gatebeat.wasm.Variable;
import org.gatebeat.wasm.WasmModule;

/**
 * The WebAssembly module that runs any circuit in the Bend page. The circuit is data in its memory, so an edit needs no
 * compiling. Each wire is a slice of 128 bits, one for each sample of a tile. hosts/studio/bend/machine.js drives it.
 */
final class Interpreter {
    private static final int TILE = 128;
    private static final int SLICE_SHIFT = 4;
    private static final int SLICE = 1 << SLICE_SHIFT;

    // The fields of a gate, after its function.
    private static final int WIRE_A = 4;
    private static final int WIRE_B = 8;
    private static final int GATE = 12;

    // The masks of a function.
    private static final int BOTH = 0;
    private static final int ONLY_A = 8;
    private static final int ONLY_B = 16;
    private static final int CONSTANT = 24;
    private static final int MASKS_SHIFT = 5;

    private final WasmModule module = new WasmModule();
    private final int masks = module.data(masks());
    private final int numbers = module.reserve(TILE * Integer.BYTES);
    private final int gates = module.reserve((long) Limits.STUDIO_GATES * GATE);
    private final int slices = module.reserve((1L + InputStage.Clock.MAX_BITS + Limits.STUDIO_GATES) * SLICE);

    private Interpreter() {}

    static byte[] bytes() {
        return new Interpreter().write();
    }

    private byte[] write() {
        return module.export("run", run())
                .export("gather", gather())
                .exportConstant("gates", Type.I32, gates)
                .exportConstant("slices", Type.I32, slices)
                .exportConstant("numbers", Type.I32, numbers)
                .exportMemory("memory")
                .toBytes();
    }

    /** {@code run(firstWire, count)}: runs that many gates, each stored as its function and the two wires that it reads. */
    private Code run() {
        Code code = module.function(List.of(Type.I32, Type.I32), List.of());
        Variable out = code.parameter(0);
        Variable end = code.parameter(1);
        Variable gate = code.local(Type.I32);
        Variable mask = code.local(Type.I32);
        Variable a = code.local(Type.I32);
        Variable b = code.local(Type.I32);
        Variable second = code.local(Type.I64);
        code.get(out).i32(SLICE_SHIFT).op(I32_SHL).set(out);
        code.get(end).i32(GATE).op(I32_MUL).set(end);
        return code.countUp(gate, () -> code.get(end), GATE, () -> {
            code.get(gate).load(Cell.I32, gates).i32(MASKS_SHIFT).op(I32_SHL).set(mask);
            code.get(gate).load(Cell.I32, gates + WIRE_A).i32(SLICE_SHIFT);
            code.op(I32_SHL).set(a);
            code.get(gate).load(Cell.I32, gates + WIRE_B).i32(SLICE_SHIFT);
            code.op(I32_SHL).set(b);
            for (int word = slices; word < slices + SLICE; word += Long.BYTES) {
                code.get(out).get(b).load(Cell.I64, word).tee(second);
                code.get(mask).load(Cell.I64, masks + BOTH).op(I64_AND);
                code.get(mask).load(Cell.I64, masks + ONLY_A).op(I64_XOR);
                code.get(a).load(Cell.I64, word).op(I64_AND);
                code.get(second).get(mask).load(Cell.I64, masks + ONLY_B).op(I64_AND, I64_XOR);
                code.get(mask).load(Cell.I64, masks + CONSTANT).op(I64_XOR);
                code.store(Cell.I64, word);
            }
            code.increase(out, SLICE);
        });
    }

    /** {@code gather(literal, weight)}: adds the weight to the number of each sample at which the literal is high. */
    private Code gather() {
        Code code = module.function(List.of(Type.I32, Type.I32), List.of());
        Variable literal = code.parameter(0);
        Variable number = code.local(Type.I32);
        Variable bits = code.local(Type.I32);
        for (int word = 0; word < TILE / Integer.SIZE; word++) {
            int end = (word + 1) * Integer.SIZE * Integer.BYTES;
            code.get(literal).i32(1).op(I32_SHR_U).i32(SLICE_SHIFT).op(I32_SHL);
            code.load(Cell.I32, slices + word * Integer.BYTES);
            code.i32(0).get(literal).i32(1).op(I32_AND, I32_SUB, I32_XOR).set(bits);
            code.countUp(number, () -> code.i32(end), Integer.BYTES, () -> {
                code.get(number).get(number).load(Cell.I32, numbers);
                code.get(bits).i32(1).op(I32_AND).get(code.parameter(1)).op(I32_MUL, I32_ADD);
                code.store(Cell.I32, numbers).get(bits).i32(1).op(I32_SHR_U).set(bits);
            });
        }
        return code;
    }

    /** Every function is {@code (b & BOTH ^ ONLY_A) & a ^ b & ONLY_B ^ CONSTANT}, so a gate needs no branch. */
    private static byte[] masks() {
        ByteBuffer table =
                ByteBuffer.allocate(GateFunction.COUNT << MASKS_SHIFT).order(ByteOrder.LITTLE_ENDIAN);
        for (GateFunction function : GateFunction.values()) {
            boolean constant = function.apply(false, false);
            boolean a = constant ^ function.apply(true, false);
            boolean b = constant ^ function.apply(false, true);
            boolean both = constant ^ a ^ b ^ function.apply(true, true);
            for (boolean mask : new boolean[] {both, a, b, constant}) {
                table.putLong(mask ? -1 : 0);
            }
        }
        return table.array();
    }
}
