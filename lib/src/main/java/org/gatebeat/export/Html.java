package org.gatebeat.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.gatebeat.circuit.Bank;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/** Writes the Bend page and a synth as one file. Its modules are the studio's own, each as a data URL. */
public final class Html {
    private static final Pattern IMPORT = Pattern.compile("(?m)(?<= from \")\\.[\\w./-]+(?=\";$)");
    private static final Pattern RESOLVED = Pattern.compile("import\\.meta\\.resolve\\(\"([\\w./-]+)\"\\)");
    private static final String START = "alone.js";
    private static final String PREFIX = "gatebeat/";

    private final Map<String, String> modules = new HashMap<>();

    private Html() {}

    /** Whether a browser can keep up with this synth. */
    public static boolean fits(Circuit circuit) {
        int gates = circuit.netlist().size();
        // The gates of a bank run once a hop.
        double runs = CircuitSound.clockOf(circuit).rate()
                / circuit.bank().map(Bank::hop).orElse(1);
        return gates <= Limits.STUDIO_GATES
                && circuit.netlist().outputCount() <= Limits.STUDIO_OUTPUT_WIRES
                && gates * runs <= Limits.STUDIO_GATE_RATE;
    }

    /** Refuses a synth unless it {@link #fits}. */
    public static Exported write(Circuit circuit, Path file, String title) {
        if (!fits(circuit)) {
            throw new BadInputException(
                    "it is too large for a browser, which takes %,d gates, %,d output wires and %,d gates"
                            + " run each second. Use fewer gates.",
                    Limits.STUDIO_GATES, Limits.STUDIO_OUTPUT_WIRES, Limits.STUDIO_GATE_RATE);
        }
        Html html = new Html();
        String start = html.map(START);
        String style = standalone("studio.css");
        String imports = PageFiles.json(Map.of("imports", html.modules));
        String head = """
            <meta http-equiv="Content-Security-Policy" content="default-src data: blob: 'unsafe-inline' 'wasm-unsafe-eval'">
            <link rel="stylesheet" href="%s">
            <script type="importmap">%s</script>
            <script type="module">import "%s";</script>""".formatted(style, imports, start);
        String page = PageFiles.page(head, Map.of("name", title, "circuit", GatesFile.encode(circuit)));
        SafeFiles.write(file, draft -> Files.writeString(draft, page));
        return Exported.NOTHING;
    }

    /** Puts a module, and all that it imports, in the import map. Returns its name there. */
    private String map(String path) {
        if (modules.putIfAbsent(PREFIX + path, "") == null) {
            modules.put(PREFIX + path, dataUrl(path, this::map));
        }
        return PREFIX + path;
    }

    /** A worklet sees no import map, so its imports are nested inside it. */
    private static String standalone(String path) {
        return dataUrl(path, Html::standalone);
    }

    private static String dataUrl(String path, UnaryOperator<String> importName) {
        byte[] bytes = PageFiles.read(path, Html.class).orElseThrow();
        if (path.endsWith(".js")) {
            URI base = URI.create(path);
            String code = RESOLVED.matcher(new String(bytes, UTF_8))
                    .replaceAll(
                            use -> '"' + standalone(base.resolve(use.group(1)).getPath()) + '"');
            bytes = IMPORT.matcher(code)
                    .replaceAll(
                            use -> importName.apply(base.resolve(use.group()).getPath()))
                    .getBytes(UTF_8);
        }
        return "data:" + PageFiles.mediaType(path) + ";base64,"
                + Base64.getEncoder().encodeToString(bytes);
    }
}
