package org.gatebeat.gradient;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A {@code .safetensors} file that Gatebeat wrote: arrays, and text metadata with a format version and a checksum. */
public final class SafetensorsFile {
    private static final int VERSION = 1;
    private static final String METADATA = "__metadata__";
    private static final String VERSION_KEY = "gatebeat_version";
    private static final String CHECKSUM_KEY = "crc32";
    private static final ValueLayout STORED = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfShort STORED_HALF =
            ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final String file;
    private final JsonNode header;
    private final MemorySegment data;
    private final Map<String, String> metadata = new TreeMap<>();

    /** Reads and checks the whole file. */
    public SafetensorsFile(Path file) {
        this(file.toString(), SafeFiles.read(file, Limits.MODEL_FILE_BYTES));
    }

    SafetensorsFile(String file, byte[] bytes) {
        this.file = file;
        long length = bytes.length < Long.BYTES
                ? -1
                : ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getLong();
        if (length < 0 || length > bytes.length - Long.BYTES) {
            throw damaged("its header is cut off");
        }
        try {
            header = JsonMapper.shared().readTree(bytes, Long.BYTES, (int) length);
        } catch (JacksonException fault) {
            throw damaged("its header is not JSON").causedBy(fault);
        }
        header.path(METADATA)
                .properties()
                .forEach(entry -> metadata.put(entry.getKey(), entry.getValue().asString("")));
        String version = metadata.remove(VERSION_KEY);
        if (version == null) {
            throw new BadInputException("%s: Gatebeat did not write it. Give one of its models or checkpoints.", file);
        }
        if (!version.equals(String.valueOf(VERSION))) {
            throw new BadInputException(
                    "%s: it has format version %s, and this Gatebeat reads version %d. Use a newer Gatebeat.",
                    file, version, VERSION);
        }
        data = MemorySegment.ofArray(bytes).asSlice(Long.BYTES + length);
        String stored = metadata.remove(CHECKSUM_KEY);
        if (!checksum(metadata, data).equals(stored)) {
            throw damaged("its checksum is wrong");
        }
    }

    /** Whether the file starts as a safetensors file does: a length, then a JSON object. */
    public static boolean recognises(Path file) {
        byte[] head = SafeFiles.head(file, Long.BYTES + 1);
        return head.length > Long.BYTES && head[Long.BYTES - 1] == 0 && head[Long.BYTES] == '{';
    }

    static void write(Path file, Tensors tensors, Map<String, String> metadata) {
        Map<String, Object> header = new LinkedHashMap<>();
        byte[] bytes =
                new byte[Limits.within(file + ": its size in bytes", tensors.bytes(), 0, Limits.MODEL_FILE_BYTES)];
        MemorySegment data = MemorySegment.ofArray(bytes);
        long start = 0;
        for (Map.Entry<String, Tensors.Tensor> entry : tensors.byName.entrySet()) {
            MemorySegment values = entry.getValue().values();
            ValueLayout stored = entry.getValue().type().equals(Tensors.HALF) ? STORED_HALF : STORED;
            long count = values.byteSize() / stored.byteSize();
            MemorySegment.copy(values, stored.withOrder(ByteOrder.nativeOrder()), 0, data, stored, start, count);
            header.put(
                    entry.getKey(),
                    new TreeMap<>(Map.of(
                            "dtype",
                            entry.getValue().type(),
                            "shape",
                            entry.getValue().shape(),
                            "data_offsets",
                            List.of(start, start + values.byteSize()))));
            start += values.byteSize();
        }
        Map<String, String> stamped = new TreeMap<>(metadata);
        stamped.put(CHECKSUM_KEY, checksum(stamped, data));
        stamped.put(VERSION_KEY, String.valueOf(VERSION));
        header.put(METADATA, stamped);
        byte[] json = JsonMapper.shared().writeValueAsBytes(header);
        byte[] head = new byte[Long.BYTES + Math.ceilDiv(json.length, Long.BYTES) * Long.BYTES];
        Arrays.fill(head, (byte) ' ');
        ByteBuffer.wrap(head)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(head.length - Long.BYTES)
                .put(json);
        SafeFiles.write(file, draft -> {
            try (var out = Files.newOutputStream(draft)) {
                out.write(head);
                out.write(bytes);
            }
        });
    }

    long arrayBytes() {
        return data.byteSize();
    }

    String name() {
        return file;
    }

    /** A copy of its text entries, less the version and the checksum. */
    public Map<String, String> metadata() {
        return new TreeMap<>(metadata);
    }

    /** Overwrites each of {@code tensors} with the stored array of its name and length. */
    void fill(Tensors tensors) {
        tensors.byName.forEach((name, tensor) -> {
            JsonNode offsets = header.path(name).path("data_offsets");
            long start = offsets.path(0).asLong(-1);
            long count = tensor.values().byteSize() / Integer.BYTES;
            boolean halved = Tensors.HALF.equals(header.path(name).path("dtype").asString(""));
            long size = count * (halved ? Short.BYTES : Integer.BYTES);
            if (start < 0 || start > data.byteSize() - size || offsets.path(1).asLong(-1) != start + size) {
                throw damaged("the array '" + name + "' is missing or has another length");
            }
            if (halved) {
                for (long index = 0; index < count; index++) {
                    float value = Float.float16ToFloat(data.get(STORED_HALF, start + index * Short.BYTES));
                    tensor.values().setAtIndex(ValueLayout.JAVA_FLOAT, index, value);
                }
            } else {
                MemorySegment.copy(data, STORED, start, tensor.values(), ValueLayout.JAVA_INT, 0, count);
            }
        });
    }

    private static String checksum(Map<String, String> sortedMetadata, MemorySegment data) {
        CRC32 checksum = new CRC32();
        sortedMetadata.forEach(
                (key, value) -> checksum.update((key + "=" + value + "\n").getBytes(StandardCharsets.UTF_8)));
        checksum.update(data.asByteBuffer());
        return Long.toString(checksum.getValue());
    }

    BadInputException damaged(String cause) {
        return new BadInputException(
                "%s: it is truncated or damaged: %s. Copy it again, or train afresh.", file, cause);
    }
}
