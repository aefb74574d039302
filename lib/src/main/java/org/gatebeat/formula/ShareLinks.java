package org.gatebeat.formula;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reads the share links of dollchan's bytebeat-composer and greggman's html5bytebeat, and writes dollchan's. The song
 * is in the link, after its {@code #}, so nothing is fetched.
 */
public final class ShareLinks {
    private static final String PLAYER = "https://dollchan.net/bytebeat/";
    private static final Pattern LINK = Pattern.compile("(?i:https?)://.*|[^#]*#(4A[^.]*|v3b64[^.]*|(.*&)?bb=.*)");
    private static final String NEW_FORMAT = "4";
    private static final String OLD_FORMAT = "v3b64";

    /** In the order of dollchan's mode byte. */
    private static final List<Mode> MODES = List.of(Mode.BYTE, Mode.SIGNED, Mode.FLOAT, Mode.FUNC);

    private static final List<String> MODE_NAMES = List.of("Bytebeat", "Signed Bytebeat", "Floatbeat", "Funcbeat");
    private static final int SHOWN_LETTERS = 48;
    private static final int HEADER_BYTES = 1 + Float.BYTES;

    /** dollchan rounds a rate to thousandths. */
    private static final double RATE_STEPS = 1000;

    private ShareLinks() {}

    /** Whether {@code text} is meant as a link, be it a good one or not. */
    public static boolean recognises(String text) {
        return LINK.matcher(text.strip()).matches();
    }

    /** Enough of a link to tell it by in a message. */
    public static String shortened(String link) {
        return link.length() <= SHOWN_LETTERS ? link : link.substring(0, SHOWN_LETTERS) + "...";
    }

    public static Song decode(String link) {
        String fragment =
                link.contains("#") ? link.substring(link.indexOf('#') + 1).strip() : "";
        try {
            if (fragment.startsWith("bb=") || fragment.contains("&bb=")) {
                return Html5Link.decode(fragment);
            }
            if (fragment.startsWith(NEW_FORMAT)) {
                return decodeNew(base64(fragment.substring(NEW_FORMAT.length())));
            }
            if (fragment.startsWith(OLD_FORMAT)) {
                return OldFormat.decode(inflate(base64(fragment.substring(OLD_FORMAT.length()))));
            }
        } catch (IOException | IllegalArgumentException failure) {
            throw new BadInputException("it is cut short or damaged. Copy all of it again, inside quotes.")
                    .causedBy(failure);
        }
        throw new BadInputException(
                "it holds no song, and Gatebeat downloads nothing. Give a link with #4, #v3b64 or bb= in it, inside quotes.");
    }

    /** A link that plays {@code song} on dollchan. */
    public static String encode(Song song) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(ByteBuffer.allocate(HEADER_BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) MODES.indexOf(song.mode()))
                .putFloat((float) song.rate())
                .array());
        try (Deflater raw = new Deflater(Deflater.BEST_COMPRESSION, true);
                OutputStream out = new DeflaterOutputStream(bytes, raw)) {
            out.write(song.code().getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return PLAYER + "#" + NEW_FORMAT + Base64.getEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    }

    private static Song decodeNew(byte[] bytes) throws IOException {
        if (bytes.length <= HEADER_BYTES || bytes[0] < 0 || bytes[0] >= MODES.size()) {
            throw new IOException("no header");
        }
        float rate = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getFloat(1);
        return new Song(
                inflate(Arrays.copyOfRange(bytes, HEADER_BYTES, bytes.length)), MODES.get(bytes[0]), playedRate(rate));
    }

    private static double playedRate(double rate) {
        return rate == 0 || !Double.isFinite(rate)
                ? Song.USUAL_RATE
                : Math.round(Math.abs(rate) * RATE_STEPS) / RATE_STEPS;
    }

    /** Forums escape the + / and = of a link. */
    private static byte[] base64(String text) {
        return Base64.getDecoder().decode(URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8));
    }

    private static String inflate(byte[] bytes) throws IOException {
        try (Inflater raw = new Inflater(true)) {
            return new String(
                    unpacked(new InflaterInputStream(new ByteArrayInputStream(bytes), raw)), StandardCharsets.UTF_8);
        }
    }

    static byte[] unpacked(InputStream packed) throws IOException {
        byte[] bytes = packed.readNBytes(Limits.SONG_BYTES + 1);
        if (bytes.length > Limits.SONG_BYTES) {
            throw new BadInputException("its song is longer than the limit of %,d bytes.", Limits.SONG_BYTES);
        }
        return bytes;
    }

    /** A class of its own, so that other links do not load the JSON library. */
    private static final class OldFormat {
        static Song decode(String text) throws IOException {
            if (!text.startsWith("{")) {
                return new Song(text, Mode.BYTE, Song.USUAL_RATE);
            }
            try {
                JsonNode fields = JsonMapper.shared().readTree(text);
                String code = fields.path(fields.hasNonNull("formula") ? "formula" : "code")
                        .asString("");
                int mode = Math.max(0, MODE_NAMES.indexOf(fields.path("mode").asString("")));
                return new Song(
                        code,
                        MODES.get(mode),
                        playedRate(fields.path("sampleRate").asDouble(0)));
            } catch (JacksonException failure) {
                throw new IOException(failure);
            }
        }
    }
}
