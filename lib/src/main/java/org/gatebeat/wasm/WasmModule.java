package org.gatebeat.wasm;

import java.util.ArrayList;
import java.util.List;
import org.gatebeat.job.Limits;

/**
 * Writes a WebAssembly 1.0 module that has no imports and one memory of fixed size.
 *
 * <pre>{@code
 * WasmModule module = new WasmModule();
 * Code twice = module.function(List.of(Type.I32), List.of(Type.I32));
 * twice.get(twice.parameter(0)).i32(2).op(Op.I32_MUL);
 * byte[] bytes = module.export("twice", twice).toBytes();
 * }</pre>
 */
public final class WasmModule {
    private static final byte[] HEADER = {0, 'a', 's', 'm', 1, 0, 0, 0};
    private static final int PAGE = 1 << 16;
    private static final int FUNCTION_TYPE = 0x60;

    private static final int CUSTOM_SECTION = 0;
    private static final int TYPE_SECTION = 1;
    private static final int FUNCTION_SECTION = 3;
    private static final int MEMORY_SECTION = 5;
    private static final int GLOBAL_SECTION = 6;
    private static final int EXPORT_SECTION = 7;
    private static final int CODE_SECTION = 10;
    private static final int DATA_SECTION = 11;

    private static final int FUNCTION_EXPORT = 0;
    private static final int MEMORY_EXPORT = 2;
    private static final int GLOBAL_EXPORT = 3;

    private record Signature(List<Type> parameters, List<Type> results) {}

    private final List<Signature> signatures = new ArrayList<>();
    private final List<Code> functions = new ArrayList<>();
    private final List<Bytes> functionTypes = new ArrayList<>();
    private final List<Bytes> globals = new ArrayList<>();
    private final List<Bytes> exports = new ArrayList<>();
    private final List<Bytes> data = new ArrayList<>();
    private final Bytes custom = new Bytes();
    private int memoryBytes;

    /** A new function, to be filled before {@link #toBytes}. */
    public Code function(List<Type> parameters, List<Type> results) {
        Signature signature = new Signature(List.copyOf(parameters), List.copyOf(results));
        if (!signatures.contains(signature)) {
            signatures.add(signature);
        }
        functionTypes.add(new Bytes().unsigned(signatures.indexOf(signature)));
        functions.add(new Code(functions.size(), parameters.size()));
        return functions.getLast();
    }

    /** A new global that code may set. */
    public Variable variable(Type type, Number initial) {
        return global(type, true, initial);
    }

    /** The address of {@code bytes} of zeroed memory. It is a multiple of eight. */
    public int reserve(long bytes) {
        int address = Math.ceilDiv(memoryBytes, Long.BYTES) * Long.BYTES;
        memoryBytes = Limits.within("The module's memory in bytes", address + bytes, 0, Limits.MODEL_FILE_BYTES);
        return address;
    }

    /** The address of memory that starts out as {@code bytes}. */
    public int data(byte[] bytes) {
        int address = reserve(bytes.length);
        data.add(Type.I32.constant(new Bytes().raw(0), address).raw(Code.END).sized(bytes));
        return address;
    }

    public WasmModule export(String name, Code function) {
        return export(name, FUNCTION_EXPORT, function.index);
    }

    /** Exports a global that never changes. */
    public WasmModule exportConstant(String name, Type type, Number value) {
        return export(name, GLOBAL_EXPORT, global(type, false, value).index());
    }

    public WasmModule exportMemory(String name) {
        return export(name, MEMORY_EXPORT, 0);
    }

    /** Adds data that engines pass over and hosts can ask for by name. */
    public WasmModule customSection(String name, byte[] content) {
        custom.raw(CUSTOM_SECTION).sized(new Bytes().name(name).raw(content).toArray());
        return this;
    }

    public byte[] toBytes() {
        Bytes out = new Bytes().raw(HEADER);
        section(out, TYPE_SECTION, signatures.stream().map(WasmModule::encode).toList());
        section(out, FUNCTION_SECTION, functionTypes);
        section(out, MEMORY_SECTION, List.of(new Bytes().raw(0).unsigned(Math.ceilDiv(memoryBytes, PAGE))));
        section(out, GLOBAL_SECTION, globals);
        section(out, EXPORT_SECTION, exports);
        section(
                out,
                CODE_SECTION,
                functions.stream().map(code -> new Bytes().sized(code.encode())).toList());
        section(out, DATA_SECTION, data);
        return out.raw(custom.toArray()).toArray();
    }

    private Variable global(Type type, boolean mutable, Number value) {
        globals.add(type.constant(new Bytes().raw(type.code).raw(mutable ? 1 : 0), value)
                .raw(Code.END));
        return new Variable(true, globals.size() - 1);
    }

    private WasmModule export(String name, int kind, int index) {
        exports.add(new Bytes().name(name).raw(kind).unsigned(index));
        return this;
    }

    private static Bytes encode(Signature signature) {
        return new Bytes()
                .raw(FUNCTION_TYPE)
                .vector(signature.parameters(), (out, type) -> out.raw(type.code))
                .vector(signature.results(), (out, type) -> out.raw(type.code));
    }

    private static void section(Bytes out, int id, List<Bytes> entries) {
        if (!entries.isEmpty()) {
            out.raw(id)
                    .sized(new Bytes()
                            .vector(entries, (content, entry) -> content.raw(entry.toArray()))
                            .toArray());
        }
    }
}
