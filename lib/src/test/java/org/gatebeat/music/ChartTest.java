package org.gatebeat.music;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartTest {
    private static final List<String> IRB_QUALITIES =
            List.of("maj maj7 6 7 7alt sus aug m m6 m7 mM7 m7b5 dim".split(" "));

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Cm7 C-7 Cmin7 Cmi7 CMIN7 cm7 C−7; 0 3 7 10
            Cmaj7 CΔ7 CΔ C∆7 C^7 CM7 CMA7 CMaj7 Cj7; 0 4 7 11
            Cø Cø7 Cm7b5 C-7♭5 Cm7(b5) Cm7-5 Ch7; 0 3 6 10
            Co7 C°7 Cdim7; 0 3 6 9
            Cdim C°; 0 3 6
            C+ Caug C+5 C(#5); 0 4 8
            C7#5 C+7 C7+ C7+5 Caug7; 0 4 8 10
            C6/9 C69 C6add9 C6(9); 0 2 4 7 9
            Cadd9 Cadd2 C2 C(9) C(add9); 0 2 4 7
            Cmadd9 Cm(add9); 0 2 3 7
            C7sus C7sus4 Csus7; 0 5 7 10
            C9sus C11; 0 2 5 7 10
            CmM7 Cm(maj7) C-Δ7 Cmmaj7 Cm/maj7; 0 3 7 11
            C13 C9(13); 0 2 4 7 9 10
            C7(b9,#11) C7b9#11 C7-9+11; 0 1 4 6 7 10
            C7alt Calt; 0 3 4 8 10
            C5 Cno3; 0 7
            C Cmaj CM C/E; 0 4 7
            """)
    void spellingsOfOneChordHaveItsTones(String spellings, String tones) {
        int set = PitchClass.set(
                Arrays.stream(tones.split(" ")).mapToInt(Integer::parseInt).toArray());
        for (String name : spellings.split(" ", -1)) {
            assertThat(Chord.parse(name).map(Chord::tones)).as(name).contains(set);
            assertThat(Chart.parse("|" + name + "|").getFirst().changes())
                    .as(name)
                    .hasSize(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            |Dm7 G7|Cmaj7|%|; | Dm7 G7 | Cmaj7 | Cmaj7 |
            Dm7 G7 | F/A; | Dm7 G7 | F/A |
            Dm7 - G7, C; | Dm7 | G7 | C |
            Verse: | C F G | C / / G |; | C . F G | C . . G |
            [A] 3/4 | C F G | N.C. |]; | C . F . G . | G |
            |: C | G :|; | C | G | C | G |
            |: C |1. F :|2. G ||; | C | F | C | G |
            | C G | x3; | C G | C G | C G |
            Am F :|; | Am F | Am F |
            A:| C | G | # then | F |; | C | G |
            """)
    void barsAreReadAsMusiciansWriteThem(String text, String plain) {
        assertThat(Chart.parse(text).getFirst().lines()).containsExactly(plain);
    }

    @Test
    void aFileMayHoldTitlesKeysCommentsAndSeveralCharts() {
        List<Chart> charts = Chart.parse(
                "\uFEFFMy tunes\r\n\r\nTITLE: One\r\nKey = a minor\r\n# slow\r\nA\r\n| C\u00A0| G |\r\n---\r\n| Ebmaj7 | Bb7 |");
        assertThat(Chart.parse("A2\nDm7 | G7 |\nCmaj7").getFirst().lines()).containsExactly("| Dm7 | G7 | Cmaj7 |");
        assertThat(charts).extracting(Chart::title).containsExactly("One", "");
        assertThat(charts).extracting(Chart::key).containsExactly(Key.parse("Am"), Key.parse("Eb"));
        assertThatThrownBy(() -> Chart.parse("\n| C | H7 |")).hasMessageContainingAll("line 2", "'H7'");
    }

    @Test
    void anyTextIsReadOrRefusedAndWhatIsReadIsWrittenBack() {
        List<String> words = List.of(
                "|", "|", "|:", ":|", "%", ".", "1.", "2.", "x2", "C", "F#m7", "Bb/D", "(", "\n", ":", "key:", "[",
                "3/4");
        SplittableRandom random = new SplittableRandom(1);
        int read = 0;
        for (int trial = 0; trial < 3000; trial++) {
            String text = random.ints(random.nextInt(12), 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" "));
            try {
                Chart chart = Chart.parse(text).getFirst();
                Chart again = Chart.parse("key: " + chart.key() + "\n" + String.join("\n", chart.lines()))
                        .getFirst();
                assertThat(again.lines()).as(text).isEqualTo(chart.lines());
                read++;
            } catch (BadInputException fault) {
                assertThat(fault.getMessage()).endsWith(".");
            }
        }
        assertThat(read).isGreaterThan(300);
    }

    @Test
    void theStandardsGiveTheirListedTokensAndMostlyTheirKeys(@TempDir Path folder) throws IOException {
        Path data = Outside.data("lofi/chords");
        Outside.run(folder, "python3", Outside.ROOT.resolve("scripts/lofi_charts.py"), data, folder);
        List<Chart> charts = Chart.read(folder.resolve("test/irb.txt"));
        List<String> listed = Files.readAllLines(data.resolve("irb.jsonl")).stream()
                .filter(line -> line.contains("\"split\":\"test\""))
                .map(line -> line.replaceAll(".*\"tokens\":\"([^\"]*).*", "$1"))
                .toList();
        assertThat(IntStream.range(0, listed.size())
                        .filter(song -> tokens(charts.get(song)).equals(listed.get(song))))
                .hasSizeGreaterThanOrEqualTo(listed.size() - 2);
        long keys = charts.stream()
                .filter(chart -> Chart.of(chart.changes()).key().equals(chart.key()))
                .count();
        assertThat(keys).isGreaterThan(charts.size() * 4L / 5);
    }

    @Test
    void chordsAreFoundInMidiWhetherStruckOrBroken() {
        Path folder = Outside.data("lofi/midi-forms");
        assertThat(Chart.open(folder.resolve("made-tempo-running-status.mid")).lines())
                .containsExactly("| Dm7 | G7 | Cmaj7 | Am7 |");
        assertThatThrownBy(() -> Chart.open(folder.resolve("test-c-major-scale.mid")))
                .hasMessageContaining("scale.mid: it has no chords");
        List<Note> broken = new ArrayList<>();
        for (int pitch : List.of(45, 52, 60, 52, 41, 48, 57, 48, 48, 55, 64, 55, 43, 50, 59, 50)) {
            broken.add(new Note(broken.size(), 1, pitch, 80));
        }
        assertThat(Chart.of(Score.of(List.of(new Part("", 0, 0, broken)), 80)).map(Chart::lines))
                .contains(List.of("| Am | F | C | G |"));
    }

    @Test
    void chordsThatComeInLateAndStopShortStillFillWholeBars() {
        List<Note> stabs = new ArrayList<>();
        List<List<Integer>> triads = List.of(List.of(45, 60, 64), List.of(41, 57, 60), List.of(43, 59, 62));
        for (int bar = 0; bar < triads.size(); bar++) {
            for (int pitch : triads.get(bar)) {
                stabs.add(new Note(bar == 0 ? 1 : 4 * bar, bar == 2 ? 1 : 3, pitch, 80));
            }
        }
        assertThat(Chart.of(Score.of(List.of(new Part("", 0, 0, stabs)), 80))
                        .orElseThrow()
                        .changes())
                .extracting(Change::bars)
                .containsExactly(1.0, 1.0, 1.0);
        assertThatThrownBy(() -> Chart.of(List.of())).isInstanceOf(BadInputException.class);
    }

    private static String tokens(Chart chart) {
        List<String> tokens = new ArrayList<>();
        for (Change change : chart.changes()) {
            String token = PitchClass.of(change.chord().root() - chart.key().tonic()) + ":"
                    + IRB_QUALITIES.get(
                            List.of(Quality.values()).indexOf(change.chord().quality()));
            if (tokens.isEmpty() || !tokens.getLast().equals(token)) {
                tokens.add(token);
            }
        }
        return String.join(" ", tokens);
    }
}
