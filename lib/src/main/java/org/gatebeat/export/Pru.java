package org.gatebeat.export;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.export.pru.PruProgram;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;

/** Writes a circuit as PRU assembly, with the encoded words in a {@code .bin} file beside it. */
final class Pru {
    private Pru() {}

    static Exported write(Circuit circuit, Path file, String title) {
        Path binary = SafeFiles.beside(file, ".bin");
        SafeFiles.requireWritable(binary, List.of());
        PruProgram program = PruProgram.of(circuit);
        ByteBuffer words =
                ByteBuffer.allocate(program.words().size() * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        program.words().forEach(words::putInt);
        new Listing()
                .heading(";", circuit, title)
                .line(
                        "; The mailbox is at 0x%x in shared RAM: the words written, allowed and count.",
                        PruProgram.MAILBOX_OFFSET)
                .line(
                        "; From its byte %d, each output group has a ring of %d words.",
                        PruProgram.RING_OFFSET, program.ringSteps())
                .line("%s", program.text().stripTrailing())
                .write(file);
        SafeFiles.write(binary, draft -> Files.write(draft, words.array()));
        return describe(program, circuit).note("Wrote %s", binary).field("binary", binary);
    }

    /** The Bela synth project, with a voice that reads the PRU's ring. */
    static Exported writeBelaProject(Circuit circuit, Path folder, String title) {
        if (!(circuit.input() instanceof InputStage.Clock)) {
            throw new BadInputException(
                    "it is a %s circuit, and only a synth runs on Bela's free PRU. Use --to bela.", circuit.role());
        }
        PruProgram program = PruProgram.of(circuit);
        Listing header = new Listing()
                .line("// circuit.gates, compiled for the PRU by Gatebeat. Export again to change it.")
                .line("#pragma once\n")
                .line(
                        "const unsigned kChannels = %d, kLanes = %d, kRingSteps = %d;",
                        circuit.groups().size(), PruProgram.LANES, program.ringSteps())
                .line(
                        "const unsigned kMailboxOffset = %d, kRingOffset = %d;",
                        PruProgram.MAILBOX_OFFSET, PruProgram.RING_OFFSET)
                .line("const unsigned kPruWords[] = {");
        program.words().forEach(word -> header.line("    0x%08x,", word));
        BelaProject.synth(circuit)
                .text("voice.h", HostSources.text("bela/pru_voice.h"))
                .text("pru_program.h", header.line("};").toString())
                .write(folder);
        return describe(program, circuit);
    }

    private static Exported describe(PruProgram program, Circuit circuit) {
        double perGate = (double) program.gateInstructions() / Math.max(1, program.gates());
        Exported sized = Exported.NOTHING
                .note(
                        "%,d of %,d PRU instructions; the %,d gates take %.2f each.",
                        program.words().size(), PruProgram.INSTRUCTIONS, program.gates(), perGate)
                .field("instructions", program.words().size())
                .field("compiled_gates", program.gates())
                .field("instructions_per_gate", perGate)
                .field("cycles_per_sample", program.cyclesPerStep());
        return circuit.input() instanceof InputStage.Clock clock
                ? sized.note(
                        "%,d cycles a sample, of the %,.0f that there are.",
                        program.cyclesPerStep(), Math.floor(PruProgram.HERTZ / clock.rate()))
                : sized.note("%,d cycles for a pass of up to eight rows.", program.passCycles());
    }
}
