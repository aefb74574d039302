package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A place in the JSON of a patch, which a refusal names by its path, such as {@code syllables[2].voices[0].pitch}. */
final class PatchReader {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private static final int LONGEST_QUOTE = 40;

    private final JsonNode node;
    private final String path;

    private PatchReader(JsonNode node, String path) {
        this.node = node;
        this.path = path;
    }

    static Patch read(byte[] json) {
        JsonNode root;
        try {
            root = JSON.readTree(json);
        } catch (JacksonException fault) {
            TokenStreamLocation place = fault.getLocation();
            throw new BadInputException(
                            "%sit is cut short or is not JSON (%s). Mend it there, or save the patch again.",
                            place == null ? "" : "line " + place.getLineNr() + ", column " + place.getColumnNr() + ": ",
                            String.valueOf(fault.getOriginalMessage())
                                    .replaceFirst("(?s)\\s*(\\(start marker|\\(for |: enable `|\n).*", ""))
                    .causedBy(fault);
        }
        if (!root.path("format").asString("").equals(BirdFile.FORMAT)) {
            throw new BadInputException(
                    "it is not a bird patch, which is a JSON object with \"format\": \"%s\". Make one with bird fit.",
                    BirdFile.FORMAT);
        }
        return new PatchReader(root, "").patch();
    }

    private Patch patch() {
        double version = field("version").number(1, Integer.MAX_VALUE);
        if (version != BirdFile.VERSION) {
            throw field("version")
                    .fault("is " + BirdFile.number(version) + ", but this Gatebeat reads only version "
                            + BirdFile.VERSION + ". Use a newer Gatebeat");
        }
        only("format", "version", "seconds", "syllables", "echoes");
        field("syllables").require();
        List<Syllable> syllables = field("syllables").list(Integer.MAX_VALUE, PatchReader::syllable);
        List<Reflection> echoes = field("echoes").list(Reflection.MOST, PatchReader::echo);
        return node.has("seconds")
                ? new Patch(field("seconds").number(Role.START), syllables, echoes)
                : new Patch(0, syllables).echoing(echoes);
    }

    private Reflection echo() {
        only("delay", "gain", "spread");
        return new Reflection(
                field("delay").number(0, Reflection.LONGEST_SECONDS),
                field("gain").number(-Reflection.LOUDEST, Reflection.LOUDEST),
                node.has("spread") ? field("spread").number(0, Reflection.LONGEST_SECONDS) : 0);
    }

    private Syllable syllable() {
        only("start", "seconds", "voices", "noise", "repeats");
        double seconds = field("seconds").number(Syllable.SHORTEST_SECONDS, Role.TIME.most);
        Syllable syllable = new Syllable(
                field("start").number(Role.START),
                seconds,
                field("voices").list(Syllable.VOICES, voice -> voice.voice(seconds)),
                field("noise").list(Limits.BIRD_NOISE_BANDS, band -> band.band(seconds)),
                field("repeats").list(Integer.MAX_VALUE, PatchReader::repeat));
        if (syllable.isEmpty()) {
            throw fault("has neither \"voices\" nor \"noise\". Give it one, or take it out");
        }
        return syllable;
    }

    private Voice voice(double seconds) {
        only("pitch", "level", "partials", "vibrato", "tremolo", "roughness");
        return new Voice(
                field("pitch").envelope(Role.PITCH, seconds),
                field("level").envelope(Role.LEVEL, seconds),
                field("partials").list(Limits.BIRD_PARTIALS, partial -> partial.envelope(Role.PARTIAL, seconds)),
                field("vibrato").wobble(Role.VIBRATO),
                field("tremolo").wobble(Role.DEPTH),
                field("roughness").roughness());
    }

    private Wobble wobble(Role depth) {
        if (node.isMissingNode()) {
            return Wobble.NONE;
        }
        only("rate", "depth", "phase");
        return new Wobble(
                field("rate").number(Role.RATE),
                field("depth").number(depth),
                field("phase").numberOr(0, Role.PHASE));
    }

    private Roughness roughness() {
        if (node.isMissingNode()) {
            return Roughness.NONE;
        }
        only("width", "depth");
        return new Roughness(field("width").number(Role.WIDTH), field("depth").number(Role.DEPTH));
    }

    private Band band(double seconds) {
        only("centre", "width", "level");
        return new Band(
                field("centre").number(Role.CENTRE),
                field("width").number(Role.WIDTH),
                field("level").envelope(Role.LEVEL, seconds));
    }

    private Repeat repeat() {
        only("delay", "gain", "semitones");
        return new Repeat(
                field("delay").number(Role.DELAY),
                field("gain").numberOr(1, Role.GAIN),
                field("semitones").numberOr(0, Role.SEMITONES));
    }

    private Envelope envelope(Role role, double seconds) {
        require();
        if (!node.isArray()) {
            double value = number(role);
            return role == Role.LEVEL ? Envelope.through(0, value, seconds, value) : Envelope.constant(value);
        }
        if (node.isEmpty()) {
            throw fault("has no points. Give it a number, or points such as [[0, 1], [0.1, 2]]");
        }
        double[] times = new double[node.size()];
        double[] values = new double[node.size()];
        for (int index = 0; index < times.length; index++) {
            PatchReader point = item(index);
            if (!point.node.isArray() || point.node.size() != 2) {
                throw point.fault("is " + point.quote() + ", but must be a point: [seconds, value]");
            }
            times[index] = point.item(0).number(Role.TIME);
            values[index] = point.item(1).number(role);
            if (times[index] > seconds) {
                throw point.fault("lies after the end of its syllable, at " + BirdFile.number(seconds)
                        + " s. Times count from the syllable's start. Move the point, or lengthen the syllable");
            }
            if (index > 0 && times[index] < times[index - 1]) {
                throw point.fault("is earlier than the point before it. Put the points in order of time");
            }
        }
        return times.length == 1 && role != Role.LEVEL ? Envelope.constant(values[0]) : new Envelope(times, values);
    }

    /** A list that is left out is empty. */
    private <T> List<T> list(int most, Function<PatchReader, T> read) {
        if (!node.isMissingNode() && !node.isArray()) {
            throw fault("is " + quote() + ", but must be a list in [ ]");
        }
        if (node.size() > most) {
            throw fault("has " + node.size() + " entries, but may have at most " + most);
        }
        List<T> items = new ArrayList<>();
        for (int index = 0; index < node.size(); index++) {
            items.add(read.apply(item(index)));
        }
        return items;
    }

    private double numberOr(double usual, Role role) {
        return node.isMissingNode() ? usual : number(role);
    }

    private double number(Role role) {
        return number(role.least, role.most);
    }

    private double number(double least, double most) {
        require();
        double value = node.isNumber() ? node.doubleValue(Double.NaN) : Double.NaN;
        if (!(value >= least && value <= most)) {
            throw fault("is " + quote() + ", but must be a number from " + BirdFile.number(least) + " to "
                    + BirdFile.number(most));
        }
        return value;
    }

    /** A misspelt name would otherwise change the sound with no word of why. */
    private void only(String... names) {
        if (!node.isObject()) {
            throw fault("is " + quote() + ", but must be an object in { }");
        }
        for (String name : node.propertyNames()) {
            if (!List.of(names).contains(name)) {
                throw field(shortened(name)).fault("is not known. The names here are " + String.join(", ", names));
            }
        }
    }

    private void require() {
        if (node.isMissingNode()) {
            throw fault("is missing. Add it");
        }
    }

    private PatchReader field(String name) {
        return new PatchReader(node.path(name), path.isEmpty() ? name : path + "." + name);
    }

    private PatchReader item(int index) {
        return new PatchReader(node.path(index), path + "[" + index + "]");
    }

    private String quote() {
        return shortened(node.toString());
    }

    private static String shortened(String text) {
        return text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    }

    private BadInputException fault(String cause) {
        return new BadInputException("%s %s.", path, cause);
    }
}
