package org.gatebeat.classify;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes small data files into a folder. */
record Samples(Path folder) {
    /** A slash ends a line. */
    Path table(String text) {
        try {
            return Files.writeString(Files.createTempFile(folder, "table", ".csv"), text.replace('/', '\n'));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Path table(String header, int rows, IntFunction<String> row) {
        return table(header + "/" + IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("/")));
    }

    /** An IDX file of bytes, or of the same values as 16-bit numbers. */
    Path images(int height, int width, boolean wide, int... pixels) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(16 + pixels.length * (wide ? 2 : 1));
        bytes.putInt(wide ? 0xB03 : 0x803)
                .putInt(pixels.length / height / width)
                .putInt(height)
                .putInt(width);
        for (int pixel : pixels) {
            (wide ? bytes.put((byte) 0) : bytes).put((byte) pixel);
        }
        return Files.write(Files.createTempFile(folder, "images", ".idx"), bytes.array());
    }
}
