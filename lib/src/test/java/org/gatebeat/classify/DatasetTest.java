package org.gatebeat.classify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gatebeat.classify.DataOptions.DEFAULT;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Column;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetTest {
    private final Samples files;

    DatasetTest(@TempDir Path folder) {
        files = new Samples(folder);
    }

    @Test
    void encodesNumbersCategoriesAndGaps() {
        Dataset data = Dataset.read(
                files.table("size,Class,colour,who/1,10,red,ann/2,9,?,bob/,10,blue,cy/6,9,red,di/7,,red,ed"), DEFAULT);
        assertThat(data.input().columns())
                .containsExactly(
                        new Column.Thermometer("size", List.of(1.5, 4.0), 1, 6, 2, true),
                        new Column.OneHot("colour", List.of("blue", "red", "")));
        assertThat(bits(data)).containsExactly("000010", "100001", "101100", "110010");
        assertThat(data.classes()).containsExactly("9", "10");
        assertThat(IntStream.range(0, 4).map(data::label)).containsExactly(1, 0, 1, 0);
        assertThat(String.join(" ", data.notes())).contains("Took 'Class'", "every row: 'who'", "1 of 5 rows");

        Dataset test = data.readAlike(files.table("COLOUR;class;Size/Green;9,0;4/Red;10;4,5"), Optional.empty());
        assertThat(bits(test)).containsExactly("100000", "110010");
        assertThat(test.fingerprint()).isNotEqualTo(data.fingerprint());
        assertThatThrownBy(() -> data.readAlike(files.table("size,colour,class/1,red,9/1,red,8"), Optional.empty()))
                .hasMessageContaining("line 3: training never saw the label '8'");
        assertThatThrownBy(() -> data.readAlike(files.table("size,class/1,9"), Optional.empty()))
                .hasMessageContaining("lacks 'colour'");
    }

    @Test
    void spellingsOfOneWordAreOneCategoryButChordsDiffer() {
        Dataset data = Dataset.read(files.table("touch,label/soft,Cm7/Soft.,CM7/soft,Cm7/hard,CM7/hard,Cm7"), DEFAULT);
        assertThat(bits(data)).containsExactly("01", "01", "01", "10", "10");
        assertThat(data.classes()).containsExactly("CM7", "Cm7");
        assertThat(data.notes()).contains("In 'touch', 'soft', 'Soft.' count as one.");
    }

    @Test
    void windowsStartAfreshWithEachTakeAndSeeRowsWithNoLabel() {
        Path file = files.table("take,x,y,z/a,0,0.5,1/a,1,,/a,2,1.5,2/b,1,2.5,3/b,0,3.5,4");
        Dataset data =
                Dataset.read(file, DEFAULT.withLabel("y", "z").withTake("1").withWindow(3));
        assertThat(bits(data)).containsExactly("000000", "111000", "101010", "001010");
        assertThat(IntStream.range(0, 4).map(data::take)).containsExactly(0, 0, 1, 1);
        assertThat(data.takes()).isEqualTo(2);
        assertThat(data.isRegression()).isTrue();
        assertThat(List.of(data.target(1, 0), data.target(1, 1))).containsExactly(1.5, 2.0);
        assertThat(data.readAlike(file, Optional.empty()).fingerprint()).isEqualTo(data.fingerprint());
    }

    @Test
    void bitsFollowTheStoredThresholdsAtAnyWidth() {
        SplittableRandom random = new SplittableRandom(3);
        for (int trial = 0; trial < 20; trial++) {
            double[] values = random.doubles(200, -5, 5).toArray();
            int window = 1 + random.nextInt(5);
            Dataset data = Dataset.read(
                    files.table("x,y", values.length, row -> values[row] + "," + row % 2),
                    DEFAULT.withWindow(window).withThresholds(1 + random.nextInt(150)));
            List<String> rows = bits(data);
            for (int row = 0; row < values.length; row++) {
                StringBuilder expected = new StringBuilder();
                for (int age = 0; age < window; age++) {
                    for (double threshold : thresholds(data)) {
                        expected.append(values[Math.max(0, row - age)] > threshold ? 1 : 0);
                    }
                }
                assertThat(rows.get(row)).isEqualTo(expected.toString());
            }
        }
    }

    @Test
    void aCommonValueLeavesTheOtherValuesTheirThresholds() {
        Path file = files.table("x,y", 1000, row -> Math.max(0, row - 959) + "," + row % 2);
        assertThat(thresholds(Dataset.read(file, DEFAULT.withThresholds(4)))).containsExactly(0.5, 10.5, 20.5, 30.5);

        SplittableRandom random = new SplittableRandom(4);
        for (int trial = 0; trial < 500; trial++) {
            double[] values = random.doubles(1 + random.nextInt(300))
                    .map(x -> Math.rint(20 * Math.pow(x - 0.4, 3) * x * 9))
                    .map(x -> x + 0.0)
                    .sorted()
                    .toArray();
            int most = 1 + random.nextInt(20);
            assertThat(Quantiles.thresholds(values, most))
                    .hasSize((int)
                            Math.min(most, Arrays.stream(values).distinct().count() - 1))
                    .isSorted()
                    .doesNotHaveDuplicates()
                    .allMatch(threshold -> threshold > values[0] && Arrays.binarySearch(values, threshold) < 0);
        }
    }

    @Test
    void pixelsShareTheirThresholds() throws IOException {

        Dataset data = Dataset.read(
                files.images(1, 3, false, 0, 63, 64, 255, 0, 9),
                DEFAULT.withLabels(files.table("label/ankle boot/t shirt")));
        assertThat(bits(data)).containsExactly("001", "100");
        assertThat(data.image()).contains(new ImageSize(3, 1));
        assertThat(data.classes()).containsExactly("ankle boot", "t shirt");

        int[] pixels = new SplittableRandom(5).ints(2 * 9 * 11, 0, 256).toArray();
        for (int count : new int[] {1, 3, 7, 63, 70}) {
            DataOptions options = DEFAULT.withLabels(files.table("1/2")).withThresholds(count);
            assertThat(bits(Dataset.read(files.images(9, 11, false, pixels), options)))
                    .isEqualTo(bits(Dataset.read(files.images(9, 11, true, pixels), options)));
        }
        assertThatThrownBy(() ->
                        Dataset.read(files.images(9, 11, false, pixels), DEFAULT.withLabels(files.table("1/2/1"))))
                .hasMessageContaining("ends after 2 rows");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {
                "x,y/1,a/2,b/oops,a/3,b > line 4: 'oops' in 'x' is not a plain number",
                "x,y/mm,/1,0/2,1/3,oops/4,1 > line 5: 'oops' in 'y'",
                "x,x,y/1,2,a/2,1,b/3,3,a > several columns are named 'x'",
                "x,y/1,a/2,a > the same on every row",
                "x,y/1,a/2,b/3,c > different on every row",
                "x,y/1,a/1,b > no column is left",
                "x,y/1,/2, > no row has a value in 'y'",
                "x/1/2 > needs a column of inputs and one of labels",
            })
    void refusesWhatCannotBeLearned(String text, String message) {
        assertThatThrownBy(() -> Dataset.read(files.table(text), DEFAULT))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void numbersInDisguiseAreNotCategoriesUnlessAsked() {
        Path file = files.table("share,y", 100, row -> row % 40 + "%," + row % 2);
        assertThatThrownBy(() -> Dataset.read(file, DEFAULT)).hasMessageContaining("line 2: '0%' in 'share'");
        assertThat(Dataset.read(file, DEFAULT.withCategorical("share")).input().bits())
                .isEqualTo(40);
        Path doors = files.table(
                ",doors,y", 90, row -> row + "," + List.of("2", "4", "5more").get(row % 3) + "," + row);
        Dataset data = Dataset.read(doors, DEFAULT);
        assertThat(data.input().columns()).containsExactly(new Column.OneHot("doors", List.of("2", "4", "5more")));
        assertThat(data.isRegression()).isTrue();
        assertThat(Dataset.read(doors, DEFAULT.withTask(DataOptions.Task.CLASSIFY))
                        .classes())
                .hasSize(90);
    }

    /** The counts of rows and of the first class are those in the data sets' own descriptions. */
    @ParameterizedTest
    @CsvSource({
        "monk/monks-1.train, monk/monks-1.test, 1, 124, 6, 432, 216",
        "monk/monks-2.train, monk/monks-2.test, 1, 169, 6, 432, 290",
        "monk/monks-3.train, monk/monks-3.test, 1, 122, 6, 432, 204",
        "breast-cancer/breast-cancer.data, breast-cancer/breast-cancer.data, 1, 286, 9, 286, 201",
        "adult/adult.data.gz, adult/adult.test.gz, , 32561, 14, 16281, 12435",
        "pendigits/train.csv, pendigits/test.csv, digit, 7494, 16, 3498, 363",
    })
    void readsThePublicTables(String train, String test, String label, int rows, int inputs, int testRows, int firsts) {
        Dataset data =
                Dataset.read(Outside.data("tables/" + train), label == null ? DEFAULT : DEFAULT.withLabel(label));
        Dataset held = data.readAlike(Outside.data("tables/" + test), Optional.empty());
        assertThat(List.of(data.rows(), data.input().columns().size(), held.rows()))
                .containsExactly(rows, inputs, testRows);
        assertThat(IntStream.range(0, testRows).filter(row -> held.label(row) == 0))
                .hasSize(firsts);
        assertThat(held.notes()).noneMatch(note -> note.contains("Many values"));
    }

    private static List<Double> thresholds(Dataset data) {
        return ((Column.Thermometer) data.input().columns().getFirst()).thresholds();
    }

    private static List<String> bits(Dataset data) {
        long[] words = new long[Math.ceilDiv(data.input().bits(), Long.SIZE)];
        return IntStream.range(0, data.rows())
                .mapToObj(row -> {
                    data.read(row, words);
                    return IntStream.range(0, data.input().bits())
                            .mapToObj(bit -> Long.toString(words[bit / Long.SIZE] >>> bit & 1))
                            .collect(Collectors.joining());
                })
                .toList();
    }
}
