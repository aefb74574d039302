package org.gatebeat.program;

import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;

/**
 * Reads a {@code .bits} file that has no header. Any bytes are a valid program, but some were plainly not meant as one.
 */
final class BareCode {
    private static final Machine MACHINE = Machine.forSound(Song.USUAL_RATE, 32, false);

    /** Fewer random bytes than this are too often all printable. */
    private static final int SHORTEST_TEXT = 16;

    private static final Pattern TEXT = Pattern.compile("[\\P{Cc}\\s&&[^\uFFFD]]*+");

    /** How other kinds of file start, with a character for each byte. */
    private static final Map<String, String> STARTS = Map.of(
            "RIFF|RF64|FORM|fLaC|OggS|ID3[\\x02-\\x04]", "a recording",
            "GATEBEAT", "a circuit",
            "MThd", "a MIDI file",
            "[PR]SID", "a C64 tune",
            "\\x89PNG", "a picture",
            "\\x93NUMPY|.{4}\\x00{4}\\{\"", "arrays of numbers",
            "\\x1F\\x8B\\x08|PK\\x03\\x04", "an archive");

    private BareCode() {}

    static Program read(byte[] bytes) {
        otherKind(bytes).ifPresent(kind -> {
            throw new BadInputException("it holds %s, and is no bit program. Give it the name of what it is.", kind);
        });
        return new Program(MACHINE, bytes);
    }

    private static Optional<String> otherKind(byte[] bytes) {
        if (bytes.length >= SHORTEST_TEXT
                && TEXT.matcher(new String(bytes, StandardCharsets.UTF_8)).matches()) {
            return Optional.of("text");
        }
        String characters = new String(bytes, StandardCharsets.ISO_8859_1);
        return STARTS.entrySet().stream()
                .filter(start -> Pattern.compile(start.getKey(), Pattern.DOTALL)
                        .matcher(characters)
                        .lookingAt())
                .map(Map.Entry::getValue)
                .findAny();
    }
}
