package org.gatebeat.table;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * The head of a NumPy or IDX file.
 *
 * @param bytes its own length
 * @param kind NumPy's letter: b, u, i, f, or S and U for text
 * @param size the bytes of one cell
 * @param fortran whether the first index changes fastest
 */
record ArrayHeader(int bytes, char kind, int size, ByteOrder order, boolean fortran, long rows, List<Integer> shape) {
    private static final int NPY_MAGIC = 0x934e554d;
    private static final Map<Integer, String> IDX_TYPES =
            Map.of(0x08, ">u1", 0x09, ">i1", 0x0B, ">i2", 0x0C, ">i4", 0x0D, ">f4", 0x0E, ">f8");
    private static final Pattern TYPE = Pattern.compile("[<>|=](b1|[ui][1248]|f[248]|[SU][1-9][0-9]{0,3})");

    /** Empty if the file is of neither kind. */
    static Optional<ArrayHeader> read(Path file, InputStream stream) throws IOException {
        stream.mark(Integer.BYTES);
        if (stream.readNBytes(Integer.BYTES).length < Integer.BYTES) {
            return Optional.empty();
        }
        stream.reset();
        DataInputStream in = new DataInputStream(stream);
        int magic = in.readInt();
        String idxType = IDX_TYPES.get(magic >> Byte.SIZE);
        if (idxType == null) {
            return magic == NPY_MAGIC ? Optional.of(npy(file, in)) : Optional.empty();
        }
        List<Long> sizes = new ArrayList<>();
        while (sizes.size() < (magic & 0xFF)) {
            sizes.add(Integer.toUnsignedLong(in.readInt()));
        }
        return Optional.of(of(file, Integer.BYTES * (1 + sizes.size()), idxType, false, sizes));
    }

    int columns() {
        return shape.stream().reduce(1, (product, size) -> product * size);
    }

    private static ArrayHeader npy(Path file, DataInputStream in) throws IOException {
        int version = Limits.within(file + ": its NumPy format version", in.readInt() >> Byte.SIZE & 0xFF, 1, 3);
        int length = version == 1 ? Character.reverseBytes(in.readChar()) : Integer.reverseBytes(in.readInt());
        Limits.within(file + ": the length of its header", length, 0, Limits.ROW_CHARACTERS);
        String text = new String(in.readNBytes(length), StandardCharsets.ISO_8859_1).replace('"', '\'');
        List<Long> sizes = Pattern.compile("[0-9]{1,18}")
                .matcher(entry(file, text, "shape", "\\(([0-9L, ]*)\\)"))
                .results()
                .map(size -> Long.valueOf(size.group()))
                .toList();
        boolean fortran = entry(file, text, "fortran_order", "(True|False)").equals("True");
        return of(file, (version == 1 ? 10 : 12) + length, entry(file, text, "descr", "'?([^']*)"), fortran, sizes);
    }

    private static String entry(Path file, String header, String key, String value) {
        Matcher entry = Pattern.compile("'" + key + "' *: *" + value).matcher(header);
        if (!entry.find()) {
            throw new BadInputException("%s: its NumPy header has no '%s'. Save the array again.", file, key);
        }
        return entry.group(1);
    }

    private static ArrayHeader of(Path file, int bytes, String type, boolean fortran, List<Long> sizes) {
        if (!TYPE.matcher(type).matches()) {
            throw new BadInputException(
                    "%s: its cells, of type '%s', are not plain numbers or text. Convert them with astype(float).",
                    file, Cells.brief(type));
        }
        Limits.within(
                file + ": the number of dimensions (rows, columns; or images, height, width)", sizes.size(), 1, 3);
        List<Integer> shape = new ArrayList<>();
        int columns = 1;
        for (long size : sizes.subList(1, sizes.size())) {
            shape.add(Limits.within(file + ": the size of a dimension", size, 1, Limits.COLUMNS));
            columns = Limits.within(file + ": the number of columns", columns * size, 1, Limits.COLUMNS);
        }
        char kind = type.charAt(1);
        int size = Integer.parseInt(type.substring(2)) * (kind == 'U' ? Integer.BYTES : 1);
        Limits.within(file + ": the number of bytes in a row", (long) size * columns, 1, Limits.ROW_CHARACTERS);
        ByteOrder order = type.charAt(0) == '>' ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        return new ArrayHeader(bytes, kind, size, order, fortran, sizes.getFirst(), List.copyOf(shape));
    }
}
