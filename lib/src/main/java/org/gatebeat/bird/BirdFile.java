package org.gatebeat.bird;

import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/** Reads and writes patches as JSON that a person can edit. docs/bird-format.md specifies it. */
public final class BirdFile {
    public static final String EXTENSION = "bird";

    static final String FORMAT = "gatebeat-bird";
    static final int VERSION = 1;

    private BirdFile() {}

    /** By its name. */
    public static boolean recognises(Path file) {
        return SafeFiles.extension(file).equals(EXTENSION);
    }

    public static Patch read(Path file) {
        byte[] bytes = SafeFiles.read(file, Limits.BIRD_FILE_BYTES);
        return BadInputException.naming(file, () -> parse(bytes));
    }

    /** The patch in the bytes of a file. A fault is refused with its place in the JSON. */
    public static Patch parse(byte[] json) {
        return PatchReader.read(json);
    }

    public static void write(Patch patch, Path file) {
        String text = text(patch);
        SafeFiles.write(file, draft -> Files.writeString(draft, text));
    }

    /** With an envelope to a line. Numbers are rounded to well below what can be heard. */
    public static String text(Patch patch) {
        Patch tidy = patch.tidied();
        List<String> fields = new ArrayList<>();
        fields.add("\"format\": \"" + FORMAT + "\"");
        fields.add("\"version\": " + VERSION);
        fields.add("\"seconds\": " + number(tidy.seconds()));
        fields.add("\"syllables\": " + list(tidy.syllables(), BirdFile::syllable));
        addList(fields, "echoes", tidy.echoes(), BirdFile::echo);
        return block("{", fields, "}") + "\n";
    }

    /** The shortest decimal that is this number, with no exponent, which suits every language that is exported to. */
    static String number(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    private static String echo(Reflection echo) {
        return "{\"delay\": " + number(echo.delay()) + ", \"gain\": " + number(echo.gain())
                + (echo.spread() > 0 ? ", \"spread\": " + number(echo.spread()) : "") + "}";
    }

    private static String syllable(Syllable syllable) {
        List<String> fields = new ArrayList<>();
        fields.add("\"start\": " + number(syllable.start()));
        fields.add("\"seconds\": " + number(syllable.seconds()));
        addList(fields, "voices", syllable.voices(), BirdFile::voice);
        addList(
                fields,
                "noise",
                syllable.noise(),
                band -> "{\"centre\": " + number(band.centre()) + ", \"width\": " + number(band.width())
                        + ", \"level\": " + points(band.level()) + "}");
        addList(
                fields,
                "repeats",
                syllable.repeats(),
                repeat -> "{\"delay\": " + number(repeat.delay()) + ", \"gain\": " + number(repeat.gain())
                        + ", \"semitones\": " + number(repeat.semitones()) + "}");
        return block("{", fields, "}");
    }

    private static String voice(Voice voice) {
        List<String> fields = new ArrayList<>();
        fields.add("\"pitch\": " + curve(voice.pitch()));
        fields.add("\"level\": " + points(voice.level()));
        if (!voice.partials().isEmpty()) {
            boolean steady = voice.partials().stream().allMatch(partial -> partial.size() == 1);
            fields.add("\"partials\": "
                    + (steady ? line(voice.partials(), BirdFile::curve) : list(voice.partials(), BirdFile::curve)));
        }
        addWobble(fields, "vibrato", voice.vibrato());
        addWobble(fields, "tremolo", voice.tremolo());
        if (voice.roughness().isPresent()) {
            fields.add("\"roughness\": {\"width\": " + number(voice.roughness().width()) + ", \"depth\": "
                    + number(voice.roughness().depth()) + "}");
        }
        return block("{", fields, "}");
    }

    private static void addWobble(List<String> fields, String name, Wobble wobble) {
        if (wobble.isPresent()) {
            fields.add("\"" + name + "\": {\"rate\": " + number(wobble.rate()) + ", \"depth\": "
                    + number(wobble.depth()) + ", \"phase\": " + number(wobble.phase()) + "}");
        }
    }

    private static <T> void addList(List<String> fields, String name, List<T> items, Function<T, String> text) {
        if (!items.isEmpty()) {
            fields.add("\"" + name + "\": " + list(items, text));
        }
    }

    private static String curve(Envelope envelope) {
        return envelope.size() == 1 ? number(envelope.value(0)) : points(envelope);
    }

    private static String points(Envelope envelope) {
        return line(envelope.points(), point -> line(point, BirdFile::number));
    }

    private static <T> String line(List<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", ", "[", "]"));
    }

    private static <T> String list(List<T> items, Function<T, String> text) {
        return block("[", items.stream().map(text).toList(), "]");
    }

    private static String block(String open, List<String> lines, String close) {
        return open + "\n" + String.join(",\n", lines).indent(2) + close;
    }
}
