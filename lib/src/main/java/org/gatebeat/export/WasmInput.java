package org.gatebeat.export;

import static org.gatebeat.wasm.Op.*;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.wasm.Cell;
import org.gatebeat.wasm.Code;
import org.gatebeat.wasm.Type;
import org.gatebeat.wasm.Variable;
import org.gatebeat.wasm.WasmModule;

/** An input stage in WebAssembly: a function that shifts one step's bits into the low end of the input slices. */
final class WasmInput {
    // The fields of a row bit's entry in the table. The bit is high for a cell above LOW and not above HIGH.
    private static final int LOW = 0;
    private static final int HIGH = 8;
    private static final int CELL = 16;
    private static final int WHEN_MISSING = 20;
    private static final int ENTRY = 24;

    private final WasmModule module;
    private final int slices;
    private final int capacity;
    private final Code code;
    private final Variable step;
    private final Variable bit;
    private final Variable slice;

    private WasmInput(WasmModule module, int slices, int capacity) {
        this.module = module;
        this.slices = slices;
        this.capacity = capacity;
        code = module.function(List.of(Type.I32), List.of());
        step = code.parameter(0);
        bit = code.local(Type.I32);
        slice = code.local(Type.I32);
    }

    /** Adds the stage and its exports. The function takes the step's place among the {@code capacity} of a call. */
    static Code add(WasmModule module, InputStage stage, int slices, int capacity) {
        WasmInput input = new WasmInput(module, slices, capacity);
        switch (stage) {
            case InputStage.Bits bits -> input.writeBits(bits.bits());
            case InputStage.Clock clock -> input.writeClock(clock);
            case InputStage.Columns table -> input.writeColumns(table);
        }
        return input.code;
    }

    private void writeBits(int bits) {
        int rows = reserveRows(bits, 1);
        shiftInUpTo(
                bits,
                () -> code.get(step)
                        .i32(bits)
                        .op(I32_MUL)
                        .get(bit)
                        .op(I32_ADD)
                        .load(Cell.BYTE, rows)
                        .op(I32_EQZ, I32_EQZ, I64_EXTEND_I32_U));
    }

    private void writeClock(InputStage.Clock clock) {
        Variable count = module.variable(Type.I64, 0);
        shiftInUpTo(clock.bits(), () -> code.get(count).get(bit).op(I64_EXTEND_I32_U, I64_SHR_U));
        code.get(count).i64(1).op(I64_ADD).i64(clock.loop()).op(I64_REM_U).set(count);
        Code seek = module.function(List.of(Type.I32), List.of());
        seek.get(seek.parameter(0))
                .op(I64_EXTEND_I32_U)
                .i64(clock.loop())
                .op(I64_REM_U)
                .set(count);
        module.export("seek", seek).exportConstant("rate", Type.F64, clock.rate());
    }

    private void writeColumns(InputStage.Columns table) {
        int columns = table.columns().size();
        int rows = reserveRows(columns, Double.BYTES);
        int entries = module.data(entries(RowBit.of(table)));
        Variable entry = code.local(Type.I32);
        Variable cell = code.local(Type.F64);
        shiftInUpTo(table.rowBits(), () -> {
            code.get(bit).i32(ENTRY).op(I32_MUL).tee(entry).load(Cell.I32, entries + CELL);
            code.get(step).i32(columns * Double.BYTES).op(I32_MUL, I32_ADD);
            code.load(Cell.F64, rows).tee(cell).get(cell).op(F64_NE);
            code.get(entry).load(Cell.I32, entries + WHEN_MISSING).op(I32_AND);
            code.get(cell).get(entry).load(Cell.F64, entries + LOW).op(F64_GT);
            code.get(cell).get(entry).load(Cell.F64, entries + HIGH).op(F64_LE);
            code.op(I32_AND, I32_OR, I64_EXTEND_I32_U);
        });
        // An older row's bit is the one before last in the next newer row's slice, or at the start its last.
        Variable started = module.variable(Type.I64, 0);
        shiftInUpTo(
                table.bits(),
                () -> code.get(slice)
                        .i32(table.rowBits() * Long.BYTES)
                        .op(I32_SUB)
                        .load(Cell.I64, slices)
                        .get(started)
                        .op(I64_SHR_U));
        code.i64(1).set(started);
        module.export("reset", module.function(List.of(), List.of()).i64(0).set(started));
    }

    private int reserveRows(int cells, int cellBytes) {
        int rows = module.reserve((long) capacity * cells * cellBytes);
        module.exportConstant("input", Type.I32, rows).exportConstant("columns", Type.I32, cells);
        return rows;
    }

    /** Goes on through the inputs up to {@code end}, shifting in the low bit of the word that {@code value} pushes. */
    private void shiftInUpTo(int end, Runnable value) {
        code.countUp(bit, () -> code.i32(end), 1, () -> {
            code.get(slice).get(slice).load(Cell.I64, slices).i64(1).op(I64_SHL);
            value.run();
            code.i64(1).op(I64_AND, I64_OR).store(Cell.I64, slices).increase(slice, Long.BYTES);
        });
    }

    private static byte[] entries(List<RowBit> bits) {
        ByteBuffer entries = ByteBuffer.allocate(bits.size() * ENTRY).order(ByteOrder.LITTLE_ENDIAN);
        for (RowBit bit : bits) {
            entries.putDouble(
                            switch (bit.test()) {
                                case ABOVE -> bit.value();
                                case EQUAL -> Math.nextDown(bit.value());
                                case NEVER -> Double.POSITIVE_INFINITY;
                            })
                    .putDouble(bit.test() == RowBit.Test.EQUAL ? bit.value() : Double.POSITIVE_INFINITY)
                    .putInt(bit.column() * Double.BYTES)
                    .putInt(bit.whenMissing() ? 1 : 0);
        }
        return entries.array();
    }
}
