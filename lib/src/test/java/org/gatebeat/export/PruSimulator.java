package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Outside;

/** Runs a PRU export in the GNU simulator. That has one core, so the program's idle jump is led to a stand-in host. */
final class PruSimulator {
    private static final int LANES = 8;

    /**
     * Writes out the mailbox, copies the next inputs to data RAM, allows eight more steps, and fills the registers with
     * ones. A halt is a system call. The simulator's memory is large, so the stand-in keeps its state above shared RAM.
     */
    @SuppressWarnings("InlineFormatString") // It is a page long.
    private static final String HOST = """
            host:
                ldi32 r2, 0x10800
                ldi32 r20, 0x20000
                lbbo &r21, r20, 0, 4
                qbne report, r21, 0
                ldi32 r3, %1$d
                sbbo &r3, r2, 0, 4
                sbbo &r3, r2, 4, 4
                ldi32 r3, %2$d
                sbbo &r3, r2, 8, 4
                qba feed
            report:
                ldi r1, 5
                ldi r14, 1
                mov r15, r2
                ldi r16, 2048
                halt
            feed:
                ldi r3, %3$d
                qbne more, r21, r3
                ldi r1, 1
                ldi r14, 0
                halt
            more:
                add r21, r21, 1
                lbbo &r22, r20, 4, 4
                ldi r3, 0
                ldi r4, %4$d
                ldi32 r5, rows
            copy:
                qbeq allow, r3, r4
                lbbo &r6, r5, r22, 1
                sbbo &r6, r3, 0, 1
                add r22, r22, 1
                add r3, r3, 1
                qba copy
            allow:
                sbbo &r21, r20, 0, 8
                lbbo &r3, r2, 4, 4
                add r3, r3, 8
                sbbo &r3, r2, 4, 4
                fill &r0, 120
                jmp _start
                .data
                .skip 8192
            rows:
                .incbin "rows.bin"
            """;

    /** Near the end of 32 bits, so that the mailbox's counters wrap round. */
    private static final long FIRST_WRITTEN = (1L << 32) - 3 * LANES;

    private PruSimulator() {}

    /** The numbers of the example's steps, from the clock's count {@code start}. The program is {@code circuit.s}. */
    static int[] run(Path folder, Conformance.Case example, long start) throws IOException {
        String program = Files.readString(folder.resolve("circuit.s"));
        assertThat(latin1(link(folder, program))).contains(latin1(folder.resolve("circuit.s.bin")));

        int passes = Math.ceilDiv(example.steps(), LANES);
        int inputs = example.circuit().input() instanceof InputStage.Clock
                ? 0
                : example.circuit().input().bits();
        byte[] slices = new byte[passes * inputs];
        for (int step = 0; step < example.steps(); step++) {
            boolean[] bits = example.inputBits(step);
            for (int bit = 0; bit < inputs; bit++) {
                slices[step / LANES * inputs + bit] |= (byte) (bits[bit] ? 1 << step % LANES : 0);
            }
        }
        Files.write(folder.resolve("rows.bin"), slices);
        link(
                folder,
                program.replace("idle:\n    jmp _start", "idle:\n    jmp host")
                        + HOST.formatted(FIRST_WRITTEN, start, passes, inputs));
        Outside.run(folder, "sh", "-c", "exec pru-elf-run linked.elf > mailboxes.bin");
        return numbers(Files.readAllBytes(folder.resolve("mailboxes.bin")), example);
    }

    /** All the instructions that the last run took, the stand-in's few included. */
    static long instructions(Path folder) {
        String trace = Outside.run(folder, "sh", "-c", "exec pru-elf-run -t linked.elf 2>&1 >/dev/null");
        return trace.lines().filter(line -> line.contains("read of insn")).count();
    }

    private static int[] numbers(byte[] mailboxes, Conformance.Case example) {
        IntBuffer words =
                ByteBuffer.wrap(mailboxes).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        int groups = example.circuit().groups().size();
        int ring = Integer.highestOneBit(508 / groups);
        int[] numbers = new int[example.steps() * groups];
        for (int step = 0; step < example.steps(); step++) {
            int mailbox = step / LANES * 512;
            int place = (int) FIRST_WRITTEN + step;
            assertThat(words.get(mailbox)).isEqualTo(place - step % LANES + LANES);
            for (int group = 0; group < groups; group++) {
                numbers[step * groups + group] = words.get(mailbox + 4 + group * ring + (place & (ring - 1)));
            }
        }
        return numbers;
    }

    private static Path link(Path folder, String source) throws IOException {
        Files.writeString(folder.resolve("linked.s"), source);
        Outside.run(folder, "pru-elf-as", "linked.s", "-o", "linked.o");
        Outside.run(
                folder,
                "pru-elf-ld",
                "--no-relax",
                "--defsym=__IMEM_SIZE=16K",
                "--defsym=__DMEM_SIZE=64K",
                "linked.o",
                "-o",
                "linked.elf");
        return folder.resolve("linked.elf");
    }

    private static String latin1(Path file) throws IOException {
        return Files.readString(file, StandardCharsets.ISO_8859_1);
    }
}
