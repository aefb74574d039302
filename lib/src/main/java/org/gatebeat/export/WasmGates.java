package org.gatebeat.export;

import java.util.ArrayList;
import java.util.List;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.wasm.Cell;
import org.gatebeat.wasm.Code;
import org.gatebeat.wasm.Op;
import org.gatebeat.wasm.Type;
import org.gatebeat.wasm.Variable;
import org.gatebeat.wasm.WasmModule;

/** A folded netlist as straight-line WebAssembly on slices: 64-bit words that hold one wire for 64 steps. */
final class WasmGates {
    /** Engines compile long functions slowly, or not at all. */
    private static final int CHUNK = 512;

    private final WasmModule module;
    private final Netlist netlist;
    private final int inputs;
    private final int outputs;

    /** Where each wire is stored, or -1 if it lives only in a local. */
    private final int[] addresses;

    private final List<Code> chunks = new ArrayList<>();

    WasmGates(WasmModule module, Netlist netlist) {
        this.module = module;
        this.netlist = netlist;
        int zero = module.reserve((1L + netlist.inputs()) * Long.BYTES);
        inputs = zero + Long.BYTES;
        outputs = module.reserve((long) netlist.outputCount() * Long.BYTES);
        addresses = new int[netlist.wires()];
        for (int wire = 0; wire < addresses.length; wire++) {
            addresses[wire] = wire <= netlist.inputs() ? zero + wire * Long.BYTES : -1;
        }
        for (int gate = 0; gate < netlist.size(); gate++) {
            int firstOfChunk = netlist.wireOf(gate - gate % CHUNK);
            storeIfBefore(netlist.a(gate), firstOfChunk);
            storeIfBefore(netlist.b(gate), firstOfChunk);
        }
        for (int output : netlist.outputs()) {
            storeIfBefore(Literal.wire(output), netlist.wires());
        }
        for (int first = 0; first < netlist.size(); first += CHUNK) {
            writeGates(first, Math.min(netlist.size(), first + CHUNK));
        }
        for (int first = 0; first < netlist.outputCount(); first += CHUNK) {
            writeOutputs(first, Math.min(netlist.outputCount(), first + CHUNK));
        }
    }

    /** The address of the first input's slice. The others follow it. */
    int inputs() {
        return inputs;
    }

    /** The address of the first output's slice. */
    int outputs() {
        return outputs;
    }

    void callFrom(Code caller) {
        chunks.forEach(caller::call);
    }

    private void storeIfBefore(int wire, int boundary) {
        if (wire < boundary && addresses[wire] < 0) {
            addresses[wire] = module.reserve(Long.BYTES);
        }
    }

    private void writeGates(int first, int end) {
        Code code = newChunk();
        List<Variable> locals = new ArrayList<>();
        for (int gate = first; gate < end; gate++) {
            GateFunction function = netlist.function(gate);
            boolean isXor = function == GateFunction.XOR;
            // Any other folded gate is an AND, high for just one pair of inputs.
            boolean highA = isXor || function.apply(true, false) || function.apply(true, true);
            boolean highB = isXor || function.apply(false, true) || function.apply(true, true);
            push(code, Literal.notIf(Literal.of(netlist.a(gate)), !highA), netlist.wireOf(first), locals);
            push(code, Literal.notIf(Literal.of(netlist.b(gate)), !highB), netlist.wireOf(first), locals);
            locals.add(code.local(Type.I64));
            code.op(isXor ? Op.I64_XOR : Op.I64_AND).set(locals.getLast());
            if (addresses[netlist.wireOf(gate)] >= 0) {
                code.i32(0).get(locals.getLast()).store(Cell.I64, addresses[netlist.wireOf(gate)]);
            }
        }
    }

    private void writeOutputs(int first, int end) {
        Code code = newChunk();
        for (int index = first; index < end; index++) {
            push(code.i32(0), netlist.output(index), netlist.wires(), List.of());
            code.store(Cell.I64, outputs + index * Long.BYTES);
        }
    }

    private void push(Code code, int literal, int firstLocalWire, List<Variable> locals) {
        int wire = Literal.wire(literal);
        if (wire >= firstLocalWire) {
            code.get(locals.get(wire - firstLocalWire));
        } else {
            code.i32(0).load(Cell.I64, addresses[wire]);
        }
        if (Literal.isInverted(literal)) {
            code.i64(-1).op(Op.I64_XOR);
        }
    }

    private Code newChunk() {
        chunks.add(module.function(List.of(), List.of()));
        return chunks.getLast();
    }
}
