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

    private static final Pattern SETTINGS =
            Pattern.compile("\n?/\\* gatebeat: mode (byte|signed|float|func), rate (\\d+(?:\\.\\d+)?) \\*/");

    public Song {
        Limits.within("The length of the song's text", code.length(), 0, Limits.SONG_BYTES);
        SoundFormat.requireRate(rate);
        if (code.isBlank()) {
            throw new BadInputException("The song is empty. Write an expression of t, such as t&t>>8.");
        }
    }

    /** The song that {@link #text()} wrote, or plain code at the usual settings. */
    public static Song parse(String text) {
        Matcher settings = SETTINGS.matcher(text);
        if (!settings.find()) {
            return new Song(text.stripTrailing(), Mode.BYTE, USUAL_RATE);
        }
        Mode mode = Mode.valueOf(settings.group(1).toUpperCase(Locale.ROOT));
        double rate = Double.parseDouble(settings.group(2));
        return new Song(settings.replaceFirst("").stripTrailing(), mode, rate);
    }

    /** Reads a UTF-8 file. */
    public static Song read(Path file) {
        try {
            return parse(new String(SafeFiles.read(file, Limits.SONG_BYTES), StandardCharsets.UTF_8));
        } catch (BadInputException fault) {
            throw fault.in(file);
        }
    }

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
