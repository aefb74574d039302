package org.gatebeat.table;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TableTest {
    private static final String PLAIN = "x,durée,kind\n1.5,-2,café\n0.25,?,thé\n3,1.125,café\n";
    private static final List<String> ROWS = List.of("1.5|-2|café", "0.25||thé", "3|1.125|café");
    private static final byte[] IDX = {0, 0, 8, 3, 0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 2, 1, 2, 3, -1};

    @TempDir
    Path folder;

    static Stream<byte[]> savedForms() throws IOException {
        Stream<String> texts = Stream.of(
                PLAIN,
                "\uFEFF" + PLAIN,
                PLAIN.replace("\n", "\r\n"),
                PLAIN.replace("\n", "\r").strip(),
                PLAIN.replace(',', ';').replace('.', ','),
                PLAIN.replace(',', '\t').replace('.', ','),
                PLAIN.replace(",", "   ").replace("\n", " \n "),
                PLAIN.replace(",", " , "),
                PLAIN.replace("\n", ",,\n") + ",,,,\n",
                PLAIN.replace("\n", "\n\n  \n"),
                PLAIN.replaceAll("[^,\n]+", " \"$0\""),
                PLAIN.replace("?", "N/a").replace("\n3,", "\n0.3E1,"),
                "Tastings,,\n,,\n" + PLAIN,
                "Tastings, second week\n\n" + PLAIN,
                "sep=;\n" + PLAIN.replace(',', ';'));
        return Stream.concat(
                texts.map(text -> text.getBytes(UTF_8)),
                Stream.of(
                        ("\uFEFF" + PLAIN).getBytes(UTF_16LE),
                        PLAIN.getBytes(Charset.forName("windows-1252")),
                        gzip(PLAIN.getBytes(UTF_8))));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void everyWayOfSavingATableReadsTheSame(byte[] bytes) throws IOException {
        Path file = write(bytes);
        try (Table table = Table.open(file, Table.Hints.NONE)) {
            assertThat(table.names()).containsExactly("x", "durée", "kind");
        }
        assertThat(rows(file)).isEqualTo(ROWS);
    }

    @Test
    void westernWordsAreNeverTakenForOtherLetters() throws IOException {
        String[] words =
                "Größe süß Fuß ääni pää ação não créée cœur niño °C µs 5\u00a0m m/s² £ € “a” Übung tap".split(" ", -1);
        SplittableRandom random = new SplittableRandom(3);
        for (int trial = 0; trial < 70; trial++) {
            List<String> expected = random.ints(1 + trial % 7, 0, words.length)
                    .mapToObj(word -> word + "|" + words[word])
                    .toList();
            String text = "x;label\n" + String.join("\n", expected).replace('|', ';');
            for (String charset : List.of("UTF-8", "windows-1252")) {
                assertThat(rows(write(text.getBytes(Charset.forName(charset)))))
                        .as(charset)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void aRowThatIsTooLongIsCalledThat() throws IOException {
        Path wide = write("1,".repeat(Limits.COLUMNS + 1).getBytes(UTF_8));
        assertThatThrownBy(() -> rows(wide)).hasMessageContaining("line 1: the row has more than 1,048,576 cells");
        Path essay = write(("a,b\n1,2\n3," + "x".repeat(Limits.ROW_CHARACTERS + 1)).getBytes(UTF_8));
        assertThatThrownBy(() -> rows(essay)).hasMessageContaining("line 3: a cell is longer than");
    }

    @Test
    void anAccentFarDownTheFileIsStillRead() throws IOException {
        String text = "x,kind\n" + "1,tea\n".repeat(50_000) + "2,café\n";
        for (String charset : List.of("UTF-8", "windows-1252")) {
            assertThat(rows(write(text.getBytes(Charset.forName(charset)))))
                    .last()
                    .isEqualTo("2|café");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {
                "a,b,c/1,2,3/4,5/6,7,8 > line 3: it has 2 cells",
                "a,b/1,2/3,4,5/6,7 > line 3: it has 3 cells",
                "1,2/3,4,5/6,7,8 > line 1: it has 2 cells",
                "a,b/1,2/3,\"4/5,6 > line 3: a quoted cell",
                "a\tb/1,234\t2/5\t6 > line 2: in '1,234' in 'a'",
                "a;b/1,5;2/1.234;6 > line 3: in '1.234' in 'a'",
                "400,410,kind/1,2,3/4,5,6 > --header or --no-header",
                "0,1,2,3/5,6,7,8 > --header or --no-header",
                "a,b > no rows",
                "// > empty",
            })
    void faultsAreNamed(String text, String message) throws IOException {
        Path file = write(text.replace('/', '\n').getBytes(UTF_8));
        assertThatThrownBy(() -> rows(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(file.toString(), message);
    }

    @Test
    void numbersAreReadAsJavaReadsThem() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 20_000; trial++) {
            double number = random.nextGaussian() * Math.pow(10, random.nextInt(-8, 18));
            String text = String.format(Locale.ROOT, "%." + random.nextInt(18) + (trial % 4 == 0 ? "e" : "f"), number);
            assertThat(Cells.number(text)).as(text).isEqualTo(Double.parseDouble(text));
        }
        assertThat(List.of("1f", "0x1", "1e", "-", ".", "1.2.3", "1e999", "Infinity", "1 2"))
                .allMatch(text -> Double.isNaN(Cells.number(text)));
    }

    @Test
    void readsWhatNumpyWrites() {
        Outside.run(folder, "python3", "-c", """
                import importlib.util, sys
                if importlib.util.find_spec('numpy') is None: sys.exit()
                import numpy as np
                for kind in 'u1 i1 u2 i2 u4 i4 u8 i8 f2 f4 f8 U3 S3'.split():
                  for end, order in ('<C', '>C', '<F', '>F'):
                    for shape in ((24,), (4, 6), (4, 2, 3)):
                      cells = np.arange(24) * 10 - (110 if kind[0] in 'if' else 0)
                      array = np.array(cells.reshape(shape), dtype=end + kind, order=order)
                      with open(f'{kind}{ord(end)}{order}{len(shape)}.npy', 'wb') as out:
                        np.lib.format.write_array(out, array, (len(shape), 0))
                """);
        String[] files = folder.toFile().list();
        Outside.require(files.length > 0, "NumPy is not installed");
        for (String name : files) {
            int first = name.matches("[if].*") ? -110 : 0;
            assertThat(String.join("|", rows(folder.resolve(name))).split("\\|", -1))
                    .as(name)
                    .isEqualTo(IntStream.range(0, 24)
                            .mapToObj(cell -> "" + (first + 10 * cell))
                            .toArray());
        }
    }

    @Test
    void readsIdx() throws IOException {
        assertThat(rows(write(gzip(IDX)))).containsExactly("1|2", "3|255");
        assertThat(rows(write(ByteBuffer.allocate(12)
                        .putInt(0xD01)
                        .putInt(1)
                        .putFloat(-1.5f)
                        .array())))
                .containsExactly("-1.5");
        Path cut = write(Arrays.copyOf(IDX, IDX.length - 1));
        assertThatThrownBy(() -> rows(cut)).hasMessageContaining("ends in row 2 of the 2");
    }

    @Test
    void damagedFilesAreReadOrRefused() throws IOException {
        SplittableRandom random = new SplittableRandom(2);
        byte[] npy = "\u0093NUMPY\1\0\71\0{'descr': '<u2', 'fortran_order': True, 'shape': (2, 2)}\nabcdefgh"
                .getBytes(Charset.forName("ISO-8859-1"));
        assertThat(rows(write(npy))).hasSize(2);
        List<byte[]> sound =
                Stream.concat(savedForms(), Stream.of(IDX, IDX, npy, npy, npy)).toList();
        int refused = 0;
        for (int trial = 0; trial < 1000; trial++) {
            byte[] bytes = sound.get(trial % sound.size());
            bytes = Arrays.copyOf(bytes, trial % 3 == 0 ? 1 + random.nextInt(bytes.length) : bytes.length);
            bytes[random.nextInt(bytes.length)] =
                    (byte) (random.nextBoolean() ? random.nextInt() : "\",;\n 9".charAt(random.nextInt(6)));
            Path file = write(bytes);
            try {
                assertThat(rows(file)).isNotEmpty();
            } catch (BadInputException fault) {
                assertThat(fault).hasMessageContaining(file.toString());
                refused++;
            }
        }
        assertThat(refused).isBetween(100, 900);
    }

    private Path write(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("data"), bytes);
    }

    private static List<String> rows(Path file) {
        List<String> rows = new ArrayList<>();
        try (Table table = Table.open(file, Table.Hints.NONE)) {
            do {
                rows.add(String.join(
                        "|",
                        IntStream.range(0, table.names().size())
                                .mapToObj(cell -> Double.isNaN(table.number(cell))
                                        ? table.text(cell)
                                        : Cells.spell(table.number(cell)))
                                .toList()));
            } while (table.next());
        }
        return rows;
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }
}
