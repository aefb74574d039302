package org.gatebeat.gradient;

import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import java.util.Map;

/** Named arrays of 32-bit values, held by reference. */
public final class Tensors {
    /** {@code type} is as safetensors names it. */
    record Tensor(String type, MemorySegment values) {}

    final Map<String, Tensor> byName = new LinkedHashMap<>();

    public Tensors with(String name, float[] values) {
        byName.put(name, new Tensor("F32", MemorySegment.ofArray(values)));
        return this;
    }

    public Tensors with(String name, int[] values) {
        byName.put(name, new Tensor("I32", MemorySegment.ofArray(values)));
        return this;
    }

    /** Adds all of {@code others}, with {@code prefix} before their names. */
    Tensors with(String prefix, Tensors others) {
        others.byName.forEach((name, tensor) -> byName.put(prefix + name, tensor));
        return this;
    }

    long bytes() {
        return byName.values().stream()
                .mapToLong(tensor -> tensor.values().byteSize())
                .sum();
    }

    /** New arrays with the same names and values. */
    Tensors copy() {
        Tensors copy = new Tensors();
        byName.forEach((name, tensor) -> {
            int[] bits = new int[(int) (tensor.values().byteSize() / Integer.BYTES)];
            copy.byName.put(
                    name, new Tensor(tensor.type(), MemorySegment.ofArray(bits).copyFrom(tensor.values())));
        });
        return copy;
    }

    /** Overwrites the values with those of {@code twin}, which has the same names in the same order. */
    void fillFrom(Tensors twin) {
        var sources = twin.byName.values().iterator();
        byName.values()
                .forEach(tensor -> tensor.values().copyFrom(sources.next().values()));
    }
}
