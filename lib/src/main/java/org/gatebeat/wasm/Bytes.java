package org.gatebeat.wasm;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.BiConsumer;

/** The binary format's integers, names and vectors. */
final class Bytes {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    Bytes raw(int value) {
        out.write(value);
        return this;
    }

    Bytes raw(byte[] bytes) {
        out.writeBytes(bytes);
        return this;
    }

    Bytes littleEndian(long value, int bytes) {
        for (int index = 0; index < bytes; index++) {
            raw((int) (value >> (Byte.SIZE * index)));
        }
        return this;
    }

    /** Unsigned LEB128. */
    Bytes unsigned(int value) {
        int rest = value >>> 7;
        return rest == 0 ? raw(value) : raw(value | 0x80).unsigned(rest);
    }

    /** Signed LEB128. */
    Bytes signed(long value) {
        int low = (int) value & 0x7f;
        return value >= -64 && value < 64 ? raw(low) : raw(low | 0x80).signed(value >> 7);
    }

    Bytes sized(byte[] bytes) {
        return unsigned(bytes.length).raw(bytes);
    }

    Bytes name(String name) {
        return sized(name.getBytes(StandardCharsets.UTF_8));
    }

    <T> Bytes vector(List<T> items, BiConsumer<Bytes, T> write) {
        unsigned(items.size());
        items.forEach(item -> write.accept(this, item));
        return this;
    }

    byte[] toArray() {
        return out.toByteArray();
    }
}
