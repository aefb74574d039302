package org.gatebeat.export;

import java.nio.file.Path;
import java.util.Locale;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;

/** Writes one C file that holds the runtime and a circuit. The circuit is data, so it compiles fast and still bends. */
final class CSource {
    private static final int BYTES_A_LINE = 28;

    private CSource() {}

    static Exported write(Circuit circuit, Path file, String title) {
        String type = Listing.identifier(title);
        String prefix = type + "_";
        String source = HostSources.withRuntime(HostSources.text("c/export.c"))
                .replace("gatebeat_NAME", type)
                .replace("/* FACTS */", facts(circuit, prefix.toUpperCase(Locale.ROOT)))
                .replace("0 /* BYTES */", bytes(GatesFile.encode(circuit)));
        new Listing()
                .heading("//", circuit, title)
                .line("%s", source.stripTrailing())
                .write(file);
        return Exported.NOTHING
                .note("Its functions start with %s, and are explained at its top", prefix)
                .field("prefix", prefix);
    }

    private static String facts(Circuit circuit, String prefix) {
        int groups = circuit.groups().size();
        int inputs = switch (circuit.input()) {
            case InputStage.Clock _ -> 1;
            case InputStage.Bits bits -> bits.bits();
            case InputStage.Columns table -> table.columns().size();
        };
        String define = "#define " + prefix;
        return define + "INPUTS " + inputs + "\n"
                + define + "OUTPUTS " + circuit.results() + "\n"
                + define + "BITS " + circuit.input().bits() + "\n"
                + define + "GROUPS " + groups
                + (circuit.input() instanceof InputStage.Clock clock ? "\n" + define + "RATE " + clock.rate() : "");
    }

    private static String bytes(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < bytes.length; at++) {
            text.append(at > 0 && at % BYTES_A_LINE == 0 ? "\n    " : "")
                    .append(Byte.toUnsignedInt(bytes[at]))
                    .append(',');
        }
        return text.toString();
    }
}
