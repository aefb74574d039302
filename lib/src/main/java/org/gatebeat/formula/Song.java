package org.gatebeat.formula;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/**
 * A bytebeat: JavaScript that gives a sample for each count {@code t}.
 *
 * <p>As text it is its code, followed by a comment such as {@code gatebeat: mode float, rate 44100} unless it is an
 * 8 kHz song in byte mode.
 *
 * @param rate counts a second
 */
public record Song(String code, Mode mode, double rate) {
    public static final String EXTENSION = "js";
    public static final double USUAL_RATE = 8000;

    private static final int LOOSELY = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS;
    private static final Pattern COMMENT = Pattern.compile("/\\*\\s*+gatebeat\\s*+:([^*]*+)\\*/", LOOSELY);
    private static final Pattern SETTINGS = Pattern.compile(
            "\\s*+mode\\s++(?-u:(byte|signed|float|func))\\s*+,\\s*+rate\\s++([0-9]++(?:\\.[0-9]++)?)\\s*+", LOOSELY);

    public Song {
        Limits.within("The length of the song's text", code.length(), 0, Limits.SONG_BYTES);
        SoundFormat.requireRate(rate);
        if (code.isBlank()) {
            throw new BadInputException("The song is empty. Write an expression of t, such as t&t>>8.");
        }
    }

    /** The song that {@link #text()} wrote, or plain code at the usual settings. */
    public static Song parse(String text) {
        Matcher comment = COMMENT.matcher(text);
        if (!comment.find()) {
            return new Song(text.stripTrailing(), Mode.BYTE, USUAL_RATE);
        }
        Matcher settings = SETTINGS.matcher(comment.group(1));
        if (!settings.matches()) {
            throw new BadInputException(
                    "cannot read the comment that starts with gatebeat. Write it as /* gatebeat: mode float, rate 44100 */,"
                            + " where the mode is byte, signed, float or func.");
        }
        Mode mode = Mode.valueOf(settings.group(1).toUpperCase(Locale.ROOT));
        double rate = Double.parseDouble(settings.group(2));
        return new Song(comment.replaceFirst("").stripTrailing(), mode, rate);
    }

    /** Reads a UTF-8 file. */
    public static Song read(Path file) {
        return BadInputException.naming(
                file, () -> parse(new String(SafeFiles.read(file, Limits.SONG_BYTES), StandardCharsets.UTF_8)));
    }

    /** The song as a file holds it. */
    public String text() {
        return mode == Mode.BYTE && rate == USUAL_RATE
                ? code
                : code + "\n/* gatebeat: mode " + mode + ", rate " + digits(rate) + " */";
    }

    public Song withMode(Mode other) {
        return new Song(code, other, rate);
    }

    public Song withRate(double other) {
        return new Song(code, mode, other);
    }

    static String digits(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}
