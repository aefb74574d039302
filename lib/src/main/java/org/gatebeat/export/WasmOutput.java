package org.gatebeat.export;

import static org.gatebeat.wasm.Op.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.wasm.Cell;
import org.gatebeat.wasm.Code;
import org.gatebeat.wasm.Type;
import org.gatebeat.wasm.Variable;
import org.gatebeat.wasm.WasmModule;

/** An output stage in WebAssembly: a function that reads one step's numbers from the output slices and stores them. */
final class WasmOutput {
    // The fields of a group's entry in the table: its Scale, and its width.
    private static final int OFFSET = 0;
    private static final int STEP = 8;
    private static final int FLIP = 16;
    private static final int DIGITS = 20;
    private static final int ENTRY = 24;

    private final Code code;
    private final int entries;
    private final Variable step;
    private final Variable lane;
    private final Variable group;
    private final Variable entry;
    private final Variable number;
    private final Variable place;

    private WasmOutput(WasmModule module, Circuit circuit) {
        code = module.function(List.of(Type.I32, Type.I64), List.of());
        entries = module.data(entries(circuit));
        step = code.parameter(0);
        lane = code.parameter(1);
        group = code.local(Type.I32);
        entry = code.local(Type.I32);
        number = code.local(Type.I32);
        place = code.local(Type.I32);
    }

    /** Adds the stage and its exports. The function takes the step's place in the call, and its bit in the slices. */
    static Code add(WasmModule module, Circuit circuit, int slices, int capacity) {
        int groups = circuit.groups().size();
        int numbers = module.reserve((long) capacity * groups * Integer.BYTES);
        int results = circuit.output() instanceof OutputStage.Words
                ? numbers
                : module.reserve((long) capacity * groups * Double.BYTES);
        module.exportConstant("groups", Type.I32, groups)
                .exportConstant("numbers", Type.I32, numbers)
                .exportConstant("output", Type.I32, results);
        WasmOutput output = new WasmOutput(module, circuit);
        output.write(circuit, slices, numbers, results);
        return output.code;
    }

    private void write(Circuit circuit, int slices, int numbers, int results) {
        int groups = circuit.groups().size();
        Variable slice = code.local(Type.I32);
        code.get(step).i32(groups).op(I32_MUL).set(place);
        code.countUp(group, () -> code.i32(groups), 1, () -> {
            gatherNumber(slice, slices);
            address(place, Cell.I32).get(number).store(Cell.I32, numbers);
            switch (circuit.output()) {
                case OutputStage.Words _ -> {}
                case OutputStage.Audio _ ->
                    pushValue(Cell.F32).op(F32_DEMOTE_F64).store(Cell.F32, results);
                case OutputStage.Numbers _ -> pushValue(Cell.F64).store(Cell.F64, results);
                case OutputStage.Classes _ -> keepWinner(results);
            }
            code.increase(entry, ENTRY).increase(place, 1);
        });
    }

    private void gatherNumber(Variable slice, int slices) {
        Variable digit = code.local(Type.I32);
        code.i32(0).tee(digit).set(number);
        code.countUp(digit, () -> code.get(entry).load(Cell.I32, entries + DIGITS), 1, () -> {
            code.get(slice).load(Cell.I64, slices).get(lane).op(I64_SHR_U, I32_WRAP_I64);
            code.i32(1).op(I32_AND).get(digit).op(I32_SHL);
            code.get(number).op(I32_OR).set(number).increase(slice, Long.BYTES);
        });
    }

    /** Pushes the result's address, then the value. */
    private Code pushValue(Cell cell) {
        address(place, cell)
                .get(number)
                .get(entry)
                .load(Cell.I32, entries + FLIP)
                .op(I32_XOR, F64_CONVERT_I32_U);
        code.get(entry).load(Cell.F64, entries + STEP).op(F64_MUL);
        return code.get(entry).load(Cell.F64, entries + OFFSET).op(F64_ADD);
    }

    private void keepWinner(int results) {
        Variable best = code.local(Type.I32);
        code.get(number).get(best).op(I32_GT_U).get(group).op(I32_EQZ, I32_OR);
        code.when(() -> address(step, Cell.I32)
                .get(group)
                .store(Cell.I32, results)
                .get(number)
                .set(best));
    }

    private Code address(Variable index, Cell cell) {
        return code.get(index).i32(cell.bytes()).op(I32_MUL);
    }

    private static byte[] entries(Circuit circuit) {
        ByteBuffer entries =
                ByteBuffer.allocate(circuit.groups().size() * ENTRY).order(ByteOrder.LITTLE_ENDIAN);
        for (int group = 0, at = 0; group < circuit.groups().size(); group++, at += ENTRY) {
            Scale scale = Scale.of(circuit, group);
            entries.putDouble(at + OFFSET, scale.offset())
                    .putDouble(at + STEP, scale.step())
                    .putInt(at + FLIP, scale.flip())
                    .putInt(at + DIGITS, circuit.groups().get(group).bits());
        }
        return entries.array();
    }
}
