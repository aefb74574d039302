package org.gatebeat.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.jspecify.annotations.Nullable;

/** The rows of a NumPy or IDX file. */
final class ArrayTable implements Table {
    private final Path file;
    private final ArrayHeader header;
    private final InputStream in;
    private final List<String> names;
    private final byte[] bytes;
    private final ByteBuffer cells;

    /** The whole array, if it is in Fortran order and so has no row in one piece. */
    private byte[] whole = {};

    private long rowsRead;

    ArrayTable(Path file, ArrayHeader header, InputStream in) {
        this.file = file;
        this.header = header;
        this.in = in;
        List<Integer> shape = header.shape();
        names = shape.size() == 2 ? Names.pixels(shape.get(0), shape.get(1)) : Names.positions(header.columns());
        bytes = new byte[names.size() * header.size()];
        cells = ByteBuffer.wrap(bytes).order(header.order());
    }

    @Override
    public boolean next() {
        try {
            if (rowsRead == 0) {
                in.skipNBytes(header.bytes());
            }
            if (rowsRead == header.rows()) {
                if (in.read() >= 0) {
                    throw new BadInputException(
                            "%s: it goes on after the %,d rows that its header declares. Save one array to a file.",
                            file, rowsRead);
                }
                return false;
            }
            if (header.fortran() && names.size() > 1) {
                gather();
            } else {
                fill(bytes);
            }
            rowsRead++;
            return true;
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
    }

    @Override
    public double number(int column) {
        int size = header.size();
        int at = column * size;
        double number = switch (header.kind()) {
            case 'S', 'U' -> Cells.number(text(column));
            case 'f' ->
                size == Double.BYTES
                        ? cells.getDouble(at)
                        : size == Float.BYTES ? cells.getFloat(at) : Float.float16ToFloat(cells.getShort(at));
            case 'i' -> signed(at, size);
            default -> {
                long value = signed(at, size) & (-1L >>> (Long.SIZE - size * Byte.SIZE));
                yield value < 0 ? value + 0x1p64 : (double) value;
            }
        };
        if (Double.isInfinite(number)) {
            throw new BadInputException(
                    "%s: '%s' is infinite. Replace it with a number or NaN.", place(), names.get(column));
        }
        // Adding zero makes -0.0 equal to 0.0 in sorting and searching.
        return number + 0.0;
    }

    @Override
    public String text(int column) {
        if (header.kind() != 'S' && header.kind() != 'U') {
            double number = number(column);
            return Double.isNaN(number) ? "" : Cells.spell(number);
        }
        Charset wide =
                header.order().equals(ByteOrder.BIG_ENDIAN) ? StandardCharsets.UTF_32BE : StandardCharsets.UTF_32LE;
        Charset charset = header.kind() == 'U' ? wide : StandardCharsets.UTF_8;
        return Cells.plain(new String(bytes, column * header.size(), header.size(), charset).trim());
    }

    @Override
    public byte @Nullable [] unsignedBytes() {
        return header.size() == 1 && (header.kind() == 'u' || header.kind() == 'b') ? bytes : null;
    }

    @Override
    public String place() {
        return file + ", row " + rowsRead;
    }

    @Override
    public Path file() {
        return file;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public List<Integer> shape() {
        return header.shape();
    }

    @Override
    public void close() {
        try {
            in.close();
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
    }

    private long signed(int at, int size) {
        return switch (size) {
            case Byte.BYTES -> bytes[at];
            case Short.BYTES -> cells.getShort(at);
            case Integer.BYTES -> cells.getInt(at);
            default -> cells.getLong(at);
        };
    }

    private void gather() throws IOException {
        String what = file + ": in Fortran order (numpy.ascontiguousarray undoes it), ";
        if (rowsRead == 0) {
            int most = Limits.FORTRAN_BYTES / bytes.length;
            int size = Limits.within(what + "the number of rows", header.rows(), 1, most) * bytes.length;
            Limits.requireHeap(what + "reading it", size);
            whole = new byte[size];
            fill(whole);
        }
        int width = header.shape().getLast();
        int height = names.size() / width;
        for (int cell = 0; cell < names.size(); cell++) {
            long from = rowsRead + header.rows() * (cell / width + (long) height * (cell % width));
            System.arraycopy(whole, (int) from * header.size(), bytes, cell * header.size(), header.size());
        }
    }

    private void fill(byte[] target) throws IOException {
        if (in.readNBytes(target, 0, target.length) < target.length) {
            throw new BadInputException(
                    "%s: it ends in row %,d of the %,d that its header declares. Copy or save it again.",
                    file, rowsRead + 1, header.rows());
        }
    }
}
