package org.gatebeat.export;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gatebeat.job.Limits;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.json.JsonMapper;

/** The files of the Bend page and its frame, which the studio serves and {@link Html} packs. */
public final class PageFiles {
    private static final Pattern PLAIN_PATH = Pattern.compile("([a-z-]+/)*[a-z-]+\\.(js|css|wasm)");
    private static final Pattern BLANK = Pattern.compile("<!-- (\\w+) -->");

    private PageFiles() {}

    /** The file at a path such as {@code bend/page.js}, from {@code hosts/studio} or else from beside {@code more}. */
    public static Optional<byte[]> read(String path, Class<?> more) {
        if (!PLAIN_PATH.matcher(path).matches()) {
            return Optional.empty();
        }
        if (path.equals("bend/interpreter.wasm")) {
            return Optional.of(Interpreter.bytes());
        }
        try (InputStream shared = PageFiles.class.getResourceAsStream("/org/gatebeat/hosts/studio/" + path);
                InputStream in = shared != null ? shared : more.getResourceAsStream(path)) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** For a path that {@link #read} finds. */
    public static String mediaType(String path) {
        return path.endsWith(".js") ? "text/javascript" : path.endsWith(".css") ? "text/css" : "application/wasm";
    }

    /**
     * The page's HTML.
     *
     * @param head the elements that load its style and code
     * @param settings what its code is told, beside the limits
     */
    public static String page(String head, Map<String, ?> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("mostGates", Limits.STUDIO_GATES);
        all.put("mostOutputs", Limits.STUDIO_OUTPUT_WIRES);
        all.put("mostGateRate", Limits.STUDIO_GATE_RATE);
        all.put("mostRate", Limits.SAMPLE_RATE);
        all.put("mostBytes", Limits.STUDIO_UPLOAD_BYTES);
        Map<String, String> blanks = Map.of(
                "head",
                head,
                "settings",
                "<script type=\"application/json\" id=\"settings\">" + json(all) + "</script>");
        return BLANK.matcher(HostSources.text("studio/index.html"))
                .replaceAll(blank -> Matcher.quoteReplacement(blanks.get(blank.group(1))));
    }

    /** JSON that cannot end the script element that it stands in, with its keys in a fixed order. */
    static String json(Map<String, ?> value) {
        return JsonMapper.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .writeValueAsString(new TreeMap<>(value))
                .replace("<", "\\u003c");
    }
}
