package org.gatebeat.program;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.job.Limits;

/**
 * Straight-line code for a {@link Machine}. Any byte string is valid: each seven bytes are an instruction, pointers
 * wrap round the memory, and bytes left over do nothing.
 *
 * <pre>{@code
 * byte[] code = new byte[700];
 * new SplittableRandom(1).nextBytes(code);
 * Sound noise = new ProgramSound(new Program(Machine.forSound(8000, 32, true), code));
 * }</pre>
 */
public final class Program {
    private final Machine machine;
    private final byte[] code;

    public Program(Machine machine, byte[] code) {
        Limits.within("The number of instructions", code.length / Instruction.BYTES, 0, Limits.PROGRAM_INSTRUCTIONS);
        this.machine = machine;
        this.code = code.clone();
    }

    static Program of(Machine machine, List<Instruction> instructions) {
        byte[] bytes = new byte[instructions.size() * Instruction.BYTES];
        ByteBuffer code = wrap(bytes);
        instructions.forEach(instruction -> instruction.encode(code));
        return new Program(machine, bytes);
    }

    static ByteBuffer wrap(byte[] code) {
        return ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN);
    }

    public Machine machine() {
        return machine;
    }

    public byte[] code() {
        return code.clone();
    }

    public int instructions() {
        return code.length / Instruction.BYTES;
    }

    /** The instructions whose results reach an output. */
    public int liveInstructions() {
        return Flow.live(machine, wrap(code)).cardinality();
    }

    /** A line for each instruction. */
    public List<String> disassembly() {
        ByteBuffer bytes = wrap(code);
        BitSet live = Flow.live(machine, bytes);
        return IntStream.range(0, instructions())
                .mapToObj(index -> {
                    Instruction instruction = Instruction.decode(bytes, index, machine.words());
                    return machine.ignores(instruction) ? "nop" : instruction + (live.get(index) ? "" : "  ; dead");
                })
                .toList();
    }

    /** The circuit that gives the same outputs for every input. A sound's has a 32-bit clock. */
    public Circuit toCircuit() {
        return Lowering.lower(machine, flow());
    }

    /** JavaScript that gives the same first 2^24 samples. The machine must be one that makes sound. */
    public String toBytebeat() {
        if (!machine.makesSound()) {
            throw new IllegalStateException("A program for logic has no bytebeat");
        }
        return Expression.print(flow());
    }

    Flow flow() {
        return Flow.of(machine, wrap(code));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Program that && machine.equals(that.machine) && Arrays.equals(code, that.code);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(code);
    }

    @Override
    public String toString() {
        return String.join("\n", disassembly());
    }
}
