package org.gatebeat.export;

import static org.gatebeat.wasm.Op.*;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.wasm.Cell;
import org.gatebeat.wasm.Code;
import org.gatebeat.wasm.Type;
import org.gatebeat.wasm.Variable;
import org.gatebeat.wasm.WasmModule;

/** The WebAssembly module on a ScoreCard: a {@link GateStream} and its interpreter, as small as they go. */
final class ScoreCardModule {
    private static final double PLAYER_RATE = 44_100;

    private final Circuit circuit;
    private final InputStage.Clock clock;
    private final GateStream stream;
    private final WasmModule module = new WasmModule();
    private final Code code = module.function(List.of(), List.of(Type.F32));

    /** The address of the wires, a byte each. The stream is at 0. */
    private final int wires;

    /** The address of the stack, a byte for each bit. It grows upwards, and {@code top} is its last item. */
    private final int stack;

    private final Variable top = code.local(Type.I32);
    private final Variable wire = code.local(Type.I32);
    private final Variable position = code.local(Type.I32);
    private final Variable field = code.local(Type.I32);
    private final Variable scratch = code.local(Type.I32);

    private ScoreCardModule(Circuit circuit, String title) {
        this.circuit = circuit;
        clock = CircuitSound.clockOf(circuit);
        Netlist netlist = circuit.withAdders().folded();
        stream = new GateStream(netlist);
        int streamBytes = Math.ceilDiv(stream.length(), Byte.SIZE);
        byte[] name = title.getBytes(StandardCharsets.UTF_8);
        byte[] data = Arrays.copyOf(stream.bytes(), streamBytes + name.length);
        System.arraycopy(name, 0, data, streamBytes, name.length);
        module.data(data);
        // Wire 0 is always zero, and so ends the title.
        wires = module.reserve(netlist.wires());
        stack = module.reserve(2L + netlist.size() + netlist.outputCount());
        module.export("p", code).exportMemory("m").exportConstant("d", Type.I32, streamBytes);
    }

    static byte[] of(Circuit circuit, String title) {
        ScoreCardModule card = new ScoreCardModule(circuit, title);
        card.writePlayer();
        return card.module.toBytes();
    }

    /** Runs the gates only when the circuit's clock has moved on, and holds the sample between. */
    private void writePlayer() {
        Variable calls = module.variable(Type.I64, -1);
        Variable last = module.variable(Type.I64, -1);
        Variable sample = module.variable(Type.F32, 0);
        code.get(last).get(calls).i64(1).op(I64_ADD).tee(calls).op(F64_CONVERT_I64_U);
        code.constant(Type.F64, clock.rate()).op(F64_MUL);
        code.constant(Type.F64, PLAYER_RATE).op(F64_DIV, I64_TRUNC_F64_U);
        code.i64(clock.loop()).op(I64_REM_U).tee(last).op(I64_NE);
        code.when(() -> {
            writeClockBits(last);
            code.increase(wire, 1).repeat(this::writeInstruction);
            writeMix();
            code.set(sample);
        });
        code.get(sample);
    }

    private void writeClockBits(Variable count) {
        code.repeat(() -> {
            code.get(wire).get(count).op(I32_WRAP_I64).get(wire).op(I32_SHR_U);
            code.i32(1).op(I32_AND).store(Cell.BYTE, wires + 1);
            code.get(wire).i32(1).op(I32_ADD).tee(wire).i32(clock.bits()).op(I32_NE);
        });
    }

    private void writeInstruction() {
        code.get(position).i32(3).op(I32_SHR_U).load(Cell.I32, 0);
        code.get(position).i32(7).op(I32_AND, I32_SHR_U).tee(field).i32(1).op(I32_AND);
        code.when(this::writeGate, this::writePush);
        code.get(position).i32(stream.length()).op(I32_LT_U);
    }

    /** Function f gives bit 3 - (2a + b) of f. The mask drops the next field, and the instruction's own 1. */
    private void writeGate() {
        code.get(top).i32(1).op(I32_SUB).tee(top);
        code.get(field).i32(2 * ((1 << GateStream.FUNCTION_BITS) - 1)).op(I32_AND);
        code.get(top).load(Cell.BYTE, stack).i32(1).op(I32_SHL);
        code.get(top).load(Cell.BYTE, stack + 1).op(I32_OR, I32_SHL);
        code.i32(4).op(I32_SHR_U).i32(1).op(I32_AND).tee(scratch).store(Cell.BYTE, stack);
        code.get(wire).get(scratch).store(Cell.BYTE, wires);
        code.increase(wire, 1).increase(position, 1 + GateStream.FUNCTION_BITS);
    }

    private void writePush() {
        code.get(top).i32(1).op(I32_ADD).tee(top);
        code.get(field).i32(1).op(I32_SHR_U);
        code.i32(-1).get(wire).op(I32_CLZ).tee(scratch).op(I32_SHR_U, I32_AND);
        code.load(Cell.BYTE, wires).store(Cell.BYTE, stack);
        code.get(position)
                .i32(1 + Integer.SIZE)
                .op(I32_ADD)
                .get(scratch)
                .op(I32_SUB)
                .set(position);
    }

    /** Pops the channels, last first, and leaves their mean. */
    private void writeMix() {
        int channels = circuit.groups().size();
        int end = circuit.groups().stream().mapToInt(OutputGroup::bits).sum();
        for (int channel = channels - 1; channel >= 0; channel--) {
            int digits = circuit.groups().get(channel).bits();
            int first = end - digits;
            Scale scale = Scale.of(circuit, channel);
            int flips = scale.flip();
            for (int digit = 0; digit < digits; digit++) {
                flips ^= stream.isInverted(first + digit) ? 1 << digit : 0;
            }
            code.i32(0).set(field).repeat(() -> {
                code.get(field)
                        .i32(1)
                        .op(I32_SHL)
                        .get(top)
                        .load(Cell.BYTE, stack)
                        .op(I32_OR)
                        .set(field);
                code.get(top).i32(1).op(I32_SUB).tee(top).i32(first).op(I32_NE);
            });
            code.get(field).i32(flips).op(I32_XOR, F32_CONVERT_I32_U);
            code.constant(Type.F32, scale.step()).op(F32_MUL);
            code.constant(Type.F32, scale.offset()).op(F32_ADD);
            if (channel < channels - 1) {
                code.op(F32_ADD);
            }
            end = first;
        }
        if (channels > 1) {
            code.constant(Type.F32, channels).op(F32_DIV);
        }
    }
}
