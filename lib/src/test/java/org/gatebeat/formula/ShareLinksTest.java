package org.gatebeat.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.LZMAOutputStream;

class ShareLinksTest {
    @Test
    void opensDollchanLinksThatNodePacked(@TempDir Path folder) {
        List<String> links = Outside.run(folder, "node", "-e", """
                const head = Buffer.of(1, 0, 0, 0, 0), pack = zlib.deflateRawSync;
                head.writeFloatLE(54067.2, 1);
                console.log('#4' + Buffer.concat([head, pack('t//\\u266a')]).toString('base64').replaceAll('=', ''));
                for (const text of ['t>>1', '{"formula":"t>>2"}', '{"code":"t","sampleRate":"44100","mode":"Funcbeat"}'])
                  console.log('https://dollchan.net/bytebeat/#v3b64' + encodeURIComponent(pack(text).toString('base64')));
                """).lines().toList();
        assertThat(links).allMatch(ShareLinks::recognises);
        assertThat(links.stream().map(ShareLinks::decode))
                .containsExactly(
                        new Song("t//♪", Mode.SIGNED, 54067.199),
                        new Song("t>>1", Mode.BYTE, 8000),
                        new Song("t>>2", Mode.BYTE, 8000),
                        new Song("t", Mode.FUNC, 44100));
    }

    @Test
    void opensHtml5LinksInEveryNotation(@TempDir Path folder) throws IOException {
        assertThat(ShareLinks.decode(html5("t=2&e=0&s=11000", "t*3"))).isEqualTo(new Song("t*3", Mode.SIGNED, 11000));
        Map<String, String> atTwelve = new LinkedHashMap<>();
        atTwelve.put(html5("e=0", "t+sampleRate+mouseX // so"), "8012");
        atTwelve.put(html5("e=0", "function(){return t=>t*2}()"), "24");
        atTwelve.put(html5("e=0", "t\n//:channel2\n-t"), "12,-12");
        atTwelve.put(html5("e=1", "t 5 / /* two */ dup 7 swap - *"), "10");
        atTwelve.put(html5("e=2", "glitch://name!a1Fd!2k"), "93");
        atTwelve.put(html5("e=3&s=24", "const k=4;return (t,rate)=>t*k+rate"), "26");
        Files.write(
                folder.resolve("songs.js"),
                atTwelve.keySet().stream()
                        .map(link -> "console.log('' + (t => (delete globalThis.$left, "
                                + ShareLinks.decode(link).code() + "))(12));")
                        .toList());
        assertThat(Outside.run(folder, "node", "songs.js").lines()).containsExactlyElementsOf(atTwelve.values());
    }

    @Test
    void damagedLinksOpenOrAreRefused() throws IOException {
        Song song = new Song("sin(t/9)*(t>>4&7)/7", Mode.FLOAT, 22050);
        assertThat(ShareLinks.decode(ShareLinks.encode(song))).isEqualTo(song);
        List<String> links = List.of(ShareLinks.encode(song), html5("t=0&e=2&s=8000", "x!aa8kl"));
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 600; trial++) {
            StringBuilder link = new StringBuilder(links.get(trial % 2));
            int at = random.nextInt(link.length());
            link.replace(at, at + random.nextInt(3), "" + "0fA/%&=#-".charAt(random.nextInt(9)));
            try {
                assertThat(ShareLinks.decode(link.toString()).code()).isNotBlank();
            } catch (BadInputException refusal) {
                assertThat(refusal).hasMessageEndingWith(".");
            }
        }
    }

    @Test
    void filesAreNotLinksAndPagesAreNotFetched() {
        assertThat(List.of("take#4.wav", "mix#4A.js", "song.js")).noneMatch(ShareLinks::recognises);
        assertThatThrownBy(() -> ShareLinks.decode("https://dollchan.net/bytebeat/"))
                .hasMessageContaining("downloads nothing");
    }

    private static String html5(String fields, String code) throws IOException {
        byte[] text = code.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new LZMAOutputStream(packed, new LZMA2Options(0), text.length)) {
            out.write(text);
        }
        return "#" + fields + "&bb=" + HexFormat.of().formatHex(packed.toByteArray());
    }
}
