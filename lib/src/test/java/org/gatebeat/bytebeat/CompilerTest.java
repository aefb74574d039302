package org.gatebeat.bytebeat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.testing.Circuits;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompilerTest {
    private static final List<String> LEAVES = List.of(
            "t t t t t t 0 1 2 3 5 8 31 32 100 255 0xCA98CA98 2147483647 4294967296 .5 1.25 NaN true".split(" "));
    private static final List<String> FORMS =
            List.of(("#&#;#|#;#^#;#<<#;#>>#;#>>>#;#+#;#-#;#*#;#%#;#/#;#/#|0;#/#>>#;~#;-#;!#;#<#;"
                            + "#>=#;#==#;#!==#;#?#:#;#&&#;#||#;#>>9;#&7;#-64;#/4;floor(#/#);ceil(#/#);Math.trunc(#);round(#);abs(#);"
                            + "min(#,#);max(#,#);[#,,#,7][#];[[1,2],[3,#]][#&1][#];'4051'[#];'a0 z'.charCodeAt(#);2**(#%9);#**2;"
                            + "x=#,x*#-x;x=#,#?x+=#:0,x;t>>=#&3")
                    .split(";", -1));

    @Test
    void knownSongsThatCompileMatchTheirHashes() throws IOException {
        Map<String, Integer> compiled = new TreeMap<>();
        for (Songs.Known known : Songs.known()) {
            Optional<Circuit> circuit = attempt(known.song(), OptionalInt.of(16));
            if (circuit.isPresent()) {
                compiled.merge(known.kind(), 1, Integer::sum);
                assertThat(Songs.hashes(
                                Songs.read(new CircuitSound(circuit.get()), Songs.HASHED),
                                known.song().mode()))
                        .as(known.song().code())
                        .isEqualTo(known.hashes());
            }
        }
        assertThat(compiled).containsEntry("a", 74);
        assertThat(compiled.get("b")).isGreaterThanOrEqualTo(50);
    }

    @Test
    void randomExpressionsAreExactOverTheirWholeClock(@TempDir Path folder) throws IOException {
        SplittableRandom random = new SplittableRandom(Long.getLong("seed", 1));
        List<String> script = new ArrayList<>(List.of("with (Math) {"));
        List<String> ours = new ArrayList<>();
        while (ours.size() < Integer.getInteger("trials", 400)) {
            Song song = new Song(expression(random, 3), random.nextInt(4) == 0 ? Mode.SIGNED : Mode.BYTE, 8000);
            attempt(song, OptionalInt.empty()).ifPresent(circuit -> {
                int bits = circuit.input().bits();
                List<Long> times = new ArrayList<>(List.of(0L, 1L, 1L << (bits - 1), (1L << bits) - 1));
                random.ints(28, 1, bits + 1).forEach(width -> times.add(random.nextLong(1L << width)));
                script.add("console.log(" + times + ".map(t => (" + song.code() + ")).map(x => +x"
                        + (song.mode() == Mode.SIGNED ? "+128" : "") + "&255).join(), `" + song.code() + "`);");
                ours.add(times.stream()
                                .map(t -> "" + Circuits.run(circuit, Circuits.bits(t, bits))[0])
                                .collect(Collectors.joining(","))
                        + " " + song.code());
            });
        }
        script.add("}");
        Files.write(folder.resolve("songs.js"), script);
        assertThat(ours)
                .zipSatisfy(
                        Outside.run(folder, "node", "songs.js").lines().toList(),
                        (circuit, node) -> assertThat(circuit).isEqualTo(node));
    }

    @Test
    void theFirstEightPresetsCompileAndAFloatSongCan() {
        List<Song> songs = new ArrayList<>(
                Presets.NAMES.stream().limit(8).map(Presets::named).toList());
        songs.add(new Song("[(t*3&1023)/512-1.5,t%0]", Mode.FLOAT, 8000));
        for (Song song : songs) {
            Circuit circuit = Compiler.translate(song, OptionalInt.empty());
            assertThat(Songs.read(new CircuitSound(circuit), 20_000))
                    .as(song.code())
                    .isEqualTo(Songs.played(song, 0, 20_000));
        }
        assertThat(Compiler.compile(Song.parse("t&t>>8"), OptionalInt.of(16), Job.seeded(1))
                        .gateCount())
                .isEqualTo(8);
    }

    @Test
    void theDefaultClockIsTheWidestExactOne() {
        assertThat(Compiler.translate(Song.parse("t*t"), OptionalInt.empty())
                        .input()
                        .bits())
                .isEqualTo(26);
        assertThat(Compiler.translate(Song.parse("t*5"), OptionalInt.empty())
                        .input()
                        .bits())
                .isEqualTo(32);
    }

    @Test
    void aQuickCircuitHasOnlyTheClockBitsThatItReads() {
        assertThat(Compiler.quick(Song.parse("t&t>>3")).input().bits()).isEqualTo(11);
    }

    @Test
    void refusalsNameTheConstructAndTheCure() {
        Map.of(
                        "t*t", "2^53, where JavaScript rounds. Use --bits 26",
                        "t*.3", "fraction",
                        "t/3+1", "division",
                        "1+sin(t)", "column 3: cannot make an exact circuit of a call of sin",
                        "a=a+t", "state",
                        "t&1?a=t:0,a", "state",
                        "'12'[t&1]+t", "text",
                        "floor=abs,floor(t)", "abs",
                        "floor(t);function floor(){}", "statement")
                .forEach((code, words) -> assertThatThrownBy(
                                () -> Compiler.translate(Song.parse(code), OptionalInt.of(32)))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContainingAll(words, "gatebeat learn"));
    }

    @Test
    void hugeSongsAreRefusedQuickly() {
        for (String code : List.of("(".repeat(1_000_000), "a=t>3" + ",a=t&1?a:!t?a:t".repeat(60) + ",a+1")) {
            assertThatThrownBy(() -> Compiler.translate(Song.parse(code), OptionalInt.of(4)))
                    .isInstanceOf(BadInputException.class);
        }
    }

    private static Optional<Circuit> attempt(Song song, OptionalInt bits) {
        try {
            return Optional.of(Compiler.translate(song, bits));
        } catch (BadInputException _) {
            return Optional.empty();
        }
    }

    private static String expression(SplittableRandom random, int depth) {
        if (depth == 0 || random.nextInt(8) == 0) {
            return LEAVES.get(random.nextInt(LEAVES.size()));
        }
        return FORMS.get(random.nextInt(FORMS.size()))
                .chars()
                .mapToObj(letter ->
                        letter == '#' ? "(" + expression(random, depth - 1) + ")" : Character.toString(letter))
                .collect(Collectors.joining());
    }
}
