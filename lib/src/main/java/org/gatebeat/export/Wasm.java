package org.gatebeat.export;

import static org.gatebeat.wasm.Op.*;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.wasm.Code;
import org.gatebeat.wasm.Type;
import org.gatebeat.wasm.Variable;
import org.gatebeat.wasm.WasmModule;
import tools.jackson.databind.json.JsonMapper;

/** Writes a circuit, stages included, as a WebAssembly module with no imports. docs/exports.md lists its exports. */
final class Wasm {
    private static final int SYNTH_CAPACITY = 1024;

    private Wasm() {}

    static Exported write(Circuit circuit, Path file, String title) {
        byte[] module = module(circuit, title);
        SafeFiles.write(file, draft -> Files.write(draft, module));
        return Exported.NOTHING.field("bytes", module.length);
    }

    static byte[] module(Circuit circuit, String name) {
        WasmModule module = new WasmModule();
        int capacity = circuit.input() instanceof InputStage.Clock ? SYNTH_CAPACITY : Long.SIZE;
        Netlist netlist = circuit.withAdders().folded();
        WasmGates gates = new WasmGates(module, netlist);
        Code input = WasmInput.add(module, circuit.input(), gates.inputs(), capacity);
        Code output = WasmOutput.add(module, circuit, gates.outputs(), capacity);

        Code run = module.function(List.of(Type.I32), List.of(Type.I32));
        Variable steps = run.parameter(0);
        Variable fed = run.local(Type.I32);
        Variable done = run.local(Type.I32);
        Variable end = run.local(Type.I32);
        least(run, () -> run.get(steps), () -> run.i32(capacity)).set(steps);
        run.countUp(done, () -> run.get(steps), 0, () -> {
            least(run, () -> run.get(steps), () -> run.get(done).i32(Long.SIZE).op(I32_ADD))
                    .set(end);
            run.countUp(fed, () -> run.get(end), 1, () -> run.get(fed).call(input));
            gates.callFrom(run);
            // The step that was shifted in last is in bit 0.
            run.countUp(done, () -> run.get(end), 1, () -> {
                run.get(done).get(end).get(done).op(I32_SUB).i32(1).op(I32_SUB, I64_EXTEND_I32_U);
                run.call(output);
            });
        });
        return module.export("run", run.get(steps))
                .exportMemory("memory")
                .exportConstant("capacity", Type.I32, capacity)
                .customSection("gatebeat", JsonMapper.shared().writeValueAsBytes(names(circuit, name)))
                .toBytes();
    }

    private static Code least(Code code, Runnable a, Runnable b) {
        List.of(a, b, a, b).forEach(Runnable::run);
        return code.op(I32_LT_U, SELECT);
    }

    private static Map<String, Object> names(Circuit circuit, String name) {
        Map<String, Object> names = new LinkedHashMap<>();
        names.put("name", name);
        names.put("role", circuit.role());
        if (circuit.input() instanceof InputStage.Columns table) {
            List<Column> columns = table.columns();
            names.put("columns", columns.stream().map(Column::name).toList());
            names.put(
                    "categories",
                    columns.stream()
                            .map(column -> column instanceof Column.OneHot hot ? hot.categories() : List.of())
                            .toList());
        }
        if (circuit.output() instanceof OutputStage.Classes classes) {
            names.put("classes", classes.names());
        } else if (circuit.output() instanceof OutputStage.Numbers numbers) {
            names.put(
                    "quantities",
                    numbers.quantities().stream()
                            .map(OutputStage.Quantity::name)
                            .toList());
        }
        return names;
    }
}
