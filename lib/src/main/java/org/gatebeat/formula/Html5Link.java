package org.gatebeat.formula;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.job.Limits;
import org.tukaani.xz.LZMAInputStream;

/**
 * Reads a link of html5bytebeat as a song for dollchan's kind of player. Plain infix code stays as it is; anything else
 * is wrapped in code that supplies what html5bytebeat does.
 */
final class Html5Link {
    /** In the order of the link's {@code t}. */
    private static final List<Mode> MODES = List.of(Mode.BYTE, Mode.FLOAT, Mode.SIGNED);

    /** In the order of the link's {@code e}. */
    private enum Notation {
        INFIX,
        POSTFIX,
        GLITCH,
        FUNCTION
    }

    private static final Pattern SECTION = Pattern.compile("//:([a-zA-Z0-9_-]+)");
    private static final Pattern NEEDS_WRAPPING = Pattern.compile(
            "\\b(i|stack|extra|function|sampleRate|mouseX|mouseY|width|height|tiltX|tiltY|compass)\\b|=>");

    /** The mouse and the tilt rest at zero. */
    private static final String SURROUNDINGS =
            "mouseX:0,mouseY:0,width:1,height:1,tiltX:0,tiltY:0,compass:0,sampleRate:";

    private Html5Link() {}

    static Song decode(String fragment) throws IOException {
        Map<String, String> fields = new HashMap<>();
        for (String field : fragment.split("&", -1)) {
            String[] parts = field.split("=", 2);
            fields.put(parts[0], parts[parts.length - 1]);
        }
        Mode mode = pick(MODES, "t", fields.getOrDefault("t", "1"));
        Notation notation = pick(List.of(Notation.values()), "e", fields.getOrDefault("e", "0"));
        double rate = Math.floor(Double.parseDouble(fields.getOrDefault("s", "8000")));
        SoundFormat.requireRate(rate);
        Map<String, String> sections = sections(unpack(fields.getOrDefault("bb", "")));
        String first = sections.getOrDefault("", sections.getOrDefault("channel1", ""));
        String second = sections.get("channel2");
        if (first.isBlank()
                || (second == null
                        && notation == Notation.INFIX
                        && !NEEDS_WRAPPING.matcher(first).find())) {
            return new Song(first, mode, rate);
        }
        String left = wrap(first, notation, rate, "left");
        return new Song(
                second == null ? left : "[" + left + ",\n" + wrap(second, notation, rate, "right") + "]", mode, rate);
    }

    private static <T> T pick(List<T> choices, String field, String digits) {
        return choices.get(Limits.within("Its field " + field, Integer.parseInt(digits), 0, choices.size() - 1));
    }

    private static String unpack(String hex) throws IOException {
        InputStream packed = new ByteArrayInputStream(HexFormat.of().parseHex(hex));
        try (InputStream in = new LZMAInputStream(packed, 4 * Limits.SONG_BYTES / 1024)) {
            return new String(ShareLinks.unpacked(in), StandardCharsets.UTF_8);
        }
    }

    /** The text by the name of the {@code //:name} before it. What comes first has the empty name. */
    private static Map<String, String> sections(String text) {
        Map<String, String> sections = new HashMap<>();
        Matcher mark = SECTION.matcher(text);
        String name = "";
        int start = 0;
        while (mark.find()) {
            sections.putIfAbsent(name, text.substring(start, mark.start()));
            name = mark.group(1);
            start = mark.end();
        }
        sections.putIfAbsent(name, text.substring(start));
        sections.remove("", "");
        return sections;
    }

    /**
     * Makes the song's function once and keeps it in a global. One that returns a function at first is a set-up, and
     * what it returns is the song.
     */
    private static String wrap(String text, Notation notation, double rate, String channel) {
        String body = switch (notation) {
            case INFIX -> "return 0," + text.strip();
            case POSTFIX -> Postfix.toStatements(text);
            case GLITCH -> Postfix.toStatements(Postfix.fromGlitch(text));
            case FUNCTION -> text;
        };
        return """
                (globalThis.$CHANNEL??=(()=>{let extra={SURROUNDINGSRATE},stack=STACK,$context={},\
                $song=(({mouseX,mouseY,width,height,tiltX,tiltY,compass,sampleRate})=>function(t,i,stack,window,extra){BODY
                })(extra),$first=$song.call($context,0,0,stack,$context,extra);if(typeof $first=="function")$song=$first;\
                return t=>$song.call($context,t,RATE,stack,$context,extra)})())(TIME)""".replace("CHANNEL", channel)
                .replace("SURROUNDINGS", SURROUNDINGS)
                .replace("STACK", Postfix.STACK)
                .replace("TIME", notation == Notation.FUNCTION ? "t/RATE" : "t")
                .replace("RATE", Song.digits(rate))
                .replace("BODY", body);
    }
}
