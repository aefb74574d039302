package org.gatebeat.table;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;

/** A cursor over the rows of a text table, a NumPy array or an IDX file, gzipped or not. */
public sealed interface Table extends Row, AutoCloseable permits TextTable, ArrayTable {
    /**
     * What the caller knows of a text table.
     *
     * @param header whether it has one; empty to tell from the rows
     * @param names names that would mark a row as the header
     * @param spaces whether spaces may separate cells
     */
    record Hints(Optional<Boolean> header, List<String> names, boolean spaces) {
        public static final Hints NONE = new Hints(Optional.empty(), List.of(), true);

        public Hints {
            names = List.copyOf(names);
        }
    }

    /** Opens a file, whose kind is told by its content, on its first row. A file with no rows is refused. */
    static Table open(Path file, Hints hints) {
        try {
            Optional<ArrayHeader> array;
            try (InputStream in = bytesOf(file)) {
                array = ArrayHeader.read(file, in);
            }
            Table table = array.isPresent()
                    ? new ArrayTable(file, array.get(), bytesOf(file))
                    : TextTable.open(file, () -> bytesOf(file), hints);
            try {
                if (!table.next()) {
                    throw new BadInputException(
                            "%s: it has no rows of data. Export it again%s.",
                            file, table.hasHeader() ? ", or use --no-header if its one line is data" : "");
                }
                return table;
            } catch (BadInputException fault) {
                table.close();
                throw fault;
            }
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
    }

    Path file();

    /** The header's names, or those that {@link Names} gives. */
    List<String> names();

    /** The line that holds the header, from 1; 0 if there is none. */
    default long headerLine() {
        return 0;
    }

    default boolean hasHeader() {
        return headerLine() > 0;
    }

    /** The sizes of a row's dimensions: two, height then width, for images. */
    default List<Integer> shape() {
        return List.of(names().size());
    }

    /** What was skipped, for the user. */
    default List<String> notes() {
        return List.of();
    }

    /** The row itself if its cells are unsigned bytes, for speed. The next row overwrites it. */
    default byte @Nullable [] unsignedBytes() {
        return null;
    }

    /** Moves to the next row, if there is one. */
    boolean next();

    @Override
    void close();

    private static InputStream bytesOf(Path file) throws IOException {
        int buffer = 1 << 16;
        byte[] gzip = {0x1f, (byte) 0x8b, 8};
        boolean packed = Arrays.equals(SafeFiles.head(file, gzip.length), gzip);
        InputStream in = SafeFiles.open(file);
        try {
            return new BufferedInputStream(packed ? new GZIPInputStream(in, buffer) : in, buffer);
        } catch (IOException failure) {
            in.close();
            throw failure;
        }
    }
}
