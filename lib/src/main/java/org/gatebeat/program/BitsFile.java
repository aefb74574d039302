package org.gatebeat.program;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/** Reads and writes {@code .bits} files, which docs/evolve.md specifies. */
public final class BitsFile {
    public static final String EXTENSION = "bits";
    private static final int VERSION = 1;

    private static final byte[] MAGIC = {(byte) 0x89, 'B', 'I', 'T', 'S', '\r', '\n', 0x1A};
    private static final int HEADER_BYTES = 40;
    private static final int FRAME_BYTES = HEADER_BYTES + Integer.BYTES;
    private static final int MOST_BYTES = FRAME_BYTES + (Limits.PROGRAM_INSTRUCTIONS + 1) * Instruction.BYTES;

    private BitsFile() {}

    /** Whether the file starts as a saved program does, or is named as one. */
    public static boolean recognises(Path file) {
        return Files.isRegularFile(file)
                && (SafeFiles.extension(file).equals(EXTENSION)
                        || Arrays.equals(SafeFiles.head(file, MAGIC.length), MAGIC));
    }

    /** A saved program, or bare code if the file has no header and can be nothing else. */
    public static Program read(Path file) {
        return BadInputException.naming(file, () -> decode(SafeFiles.read(file, MOST_BYTES)));
    }

    public static void write(Program program, Path file) {
        SafeFiles.write(file, draft -> Files.write(draft, encode(program)));
    }

    static byte[] encode(Program program) {
        Machine machine = program.machine();
        byte[] code = program.code();
        byte[] bytes = new byte[FRAME_BYTES + code.length];
        ByteBuffer file = Program.wrap(bytes)
                .put(MAGIC)
                .putInt(VERSION)
                .putInt(machine.memoryBytes())
                .putDouble(machine.rate().orElse(0))
                .putInt(machine.inputs())
                .putInt(machine.outputs())
                .putInt(machine.arithmetic() ? 1 : 0)
                .putInt(code.length)
                .put(code);
        file.putInt(checksum(bytes));
        return bytes;
    }

    static Program decode(byte[] bytes) {
        int start = Math.min(bytes.length, MAGIC.length);
        if (!Arrays.equals(bytes, 0, start, MAGIC, 0, start)) {
            if (hasDamagedStart(bytes)) {
                throw new BadInputException("it is damaged: the start of its header is wrong. Copy or save it again.");
            }
            return BareCode.read(bytes);
        }
        if (bytes.length < FRAME_BYTES) {
            throw truncated();
        }
        ByteBuffer file = Program.wrap(bytes).position(MAGIC.length);
        long version = Integer.toUnsignedLong(file.getInt());
        if (version != VERSION) {
            throw new BadInputException(
                    "it has format version %d, and this Gatebeat reads version %d. Use a newer Gatebeat.",
                    version, VERSION);
        }
        long length = FRAME_BYTES + Integer.toUnsignedLong(file.getInt(HEADER_BYTES - Integer.BYTES));
        if (bytes.length < length) {
            throw truncated();
        }
        if (bytes.length > length || file.getInt(bytes.length - Integer.BYTES) != checksum(bytes)) {
            throw new BadInputException("it is damaged: its length or checksum is wrong. Copy or save it again.");
        }
        return new Program(readMachine(file), Arrays.copyOfRange(bytes, HEADER_BYTES, bytes.length - Integer.BYTES));
    }

    /**
     * Whether bytes that do not start as a saved program does were one all the same. Random code shows each sign less
     * than once in ten million times.
     */
    private static boolean hasDamagedStart(byte[] bytes) {
        int start = Math.min(bytes.length, MAGIC.length);
        long intact =
                IntStream.range(0, start).filter(at -> bytes[at] == MAGIC[at]).count();
        // A copy in text mode moves the name, and so does anything else that adds or drops bytes before it.
        boolean hasName = new String(bytes, 0, Math.min(bytes.length, HEADER_BYTES), StandardCharsets.ISO_8859_1)
                .contains("BITS");
        ByteBuffer file = Program.wrap(bytes);
        // The length of the code lies just before it, even if some of the header is lost.
        int latestCode = Math.min(HEADER_BYTES, bytes.length - Instruction.BYTES - Integer.BYTES);
        boolean hasOwnLength = IntStream.rangeClosed(Integer.BYTES, latestCode)
                .anyMatch(code -> file.getInt(code - Integer.BYTES) == bytes.length - code - Integer.BYTES);
        return intact >= MAGIC.length / 2 || hasName || hasOwnLength;
    }

    private static Machine readMachine(ByteBuffer file) {
        int memoryBytes = file.getInt();
        double rate = file.getDouble();
        int inputs = file.getInt();
        int outputs = file.getInt();
        boolean arithmetic = file.getInt() != 0;
        return new Machine(
                inputs, outputs, memoryBytes, arithmetic, rate == 0 ? OptionalDouble.empty() : OptionalDouble.of(rate));
    }

    private static int checksum(byte[] file) {
        CRC32 checksum = new CRC32();
        checksum.update(file, 0, file.length - Integer.BYTES);
        return (int) checksum.getValue();
    }

    private static BadInputException truncated() {
        return new BadInputException("it is truncated. Copy or save it again.");
    }
}
