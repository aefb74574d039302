package org.gatebeat;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.gatebeat.audio.Sound;
import org.gatebeat.job.BadInputException;
import org.gatebeat.program.BitsFile;
import org.gatebeat.program.Machine;
import org.gatebeat.program.Program;
import org.gatebeat.program.ProgramSound;
import org.gatebeat.program.TruthTable;

/** A {@code .bits} file, or a truth table that one may be evolved for. */
final class ProgramKind implements FileKind {
    @Override
    public String extension() {
        return BitsFile.EXTENSION;
    }

    @Override
    public boolean recognises(Path file) {
        return BitsFile.recognises(file) || TruthTable.recognises(file);
    }

    @Override
    public Sound open(Path file, OpenOptions options) {
        if (TruthTable.recognises(file)) {
            throw new BadInputException(
                    "%s: a truth table is no sound. `gatebeat evolve` makes a program of it.", file);
        }
        Program program = BitsFile.read(file);
        return options.rate().isPresent()
                ? new ProgramSound(program, options.rate().getAsDouble())
                : new ProgramSound(program);
    }

    @Override
    public Map<String, Object> describe(Path file) {
        return TruthTable.recognises(file) ? describe(TruthTable.read(file)) : describe(BitsFile.read(file));
    }

    private static Map<String, Object> describe(TruthTable table) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", "truth table");
        facts.put("inputs", table.inputs());
        facts.put("outputs", table.outputs());
        facts.put("dont_cares", (long) table.rows() * table.outputs() - table.specifiedBits());
        return facts;
    }

    private static Map<String, Object> describe(Program program) {
        Machine machine = program.machine();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", "program");
        facts.put("role", machine.makesSound() ? "synth" : "logic");
        machine.rate().ifPresent(rate -> facts.put("rate", rate));
        facts.put("inputs", machine.inputs());
        facts.put("outputs", machine.outputs());
        facts.put("memory_bytes", machine.memoryBytes());
        facts.put("arithmetic", machine.arithmetic());
        facts.put("instructions", program.instructions());
        facts.put("live_instructions", program.liveInstructions());
        if (machine.makesSound()) {
            facts.put("bytebeat", program.toBytebeat());
        }
        facts.put("disassembly", program.toString());
        return facts;
    }
}
