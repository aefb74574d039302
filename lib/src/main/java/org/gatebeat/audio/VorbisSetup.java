package org.gatebeat.audio;

import com.jcraft.jogg.Buffer;
import com.jcraft.jogg.Packet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.gatebeat.job.Limits;

/**
 * Checks the sizes in a Vorbis setup header, as laid out in section 4.2.4 of the specification. JOrbis trusts them, and
 * would loop for ever or exhaust the heap.
 */
final class VorbisSetup {
    private static final int SIGNATURE_BITS = 56;
    private static final int SYNC = 0x564342;
    private static final int LATTICE = 1;

    /** Numbers in either table of a residue. JOrbis builds them again for each mode or channel. */
    private static final int RESIDUE_VALUES = Limits.VORBIS_CODEBOOK_VALUES / 128;

    private final Buffer in = new Buffer();

    /** The dimensions of each codebook. */
    private final List<Integer> books = new ArrayList<>();

    private long values;

    private VorbisSetup(Packet setup) {
        in.readinit(setup.packet_base, setup.packet, setup.bytes);
        in.adv(SIGNATURE_BITS);
    }

    static boolean isSane(Packet packet) {
        VorbisSetup setup = new VorbisSetup(packet);
        return setup.all(8, setup::codebook)
                && setup.all(6, () -> setup.in.read(16) == 0) // Placeholders for transforms in time.
                && setup.all(6, setup::floor)
                && setup.all(6, setup::residue);
    }

    /** Reads a list, which starts with one less than its length. */
    private boolean all(int lengthBits, BooleanSupplier isSane) {
        return IntStream.rangeClosed(0, in.read(lengthBits)).allMatch(_ -> isSane.getAsBoolean());
    }

    private boolean codebook() {
        int sync = in.read(24);
        int dimensions = in.read(16);
        int entries = in.read(24);
        books.add(dimensions);
        values += (long) dimensions * entries;
        if (sync != SYNC || dimensions < 1 || entries < 1 || values > Limits.VORBIS_CODEBOOK_VALUES) {
            return false;
        }
        skipLengths(entries);
        int lookup = in.read(4);
        int side = (int) Math.pow(entries + 0.5, 1.0 / dimensions);
        if (lookup != 0) {
            in.adv(2 * Float.SIZE);
            int valueBits = in.read(4) + 1;
            in.adv(1 + valueBits * (lookup == LATTICE ? side : dimensions * entries));
        }
        return lookup != LATTICE || Math.pow(side + 1, dimensions) <= Integer.MAX_VALUE;
    }

    /** A floor has no large tables, but lies before the residues. */
    private boolean floor() {
        int type = in.read(16);
        if (type == 0) {
            in.adv(8 + 16 + 16 + 6 + 8); // Its order, rate, map size, and amplitude's width and offset.
            in.adv(8 * (in.read(4) + 1));
            return true;
        }
        int[] classes = IntStream.range(0, in.read(5)).map(_ -> in.read(4)).toArray();
        int[] points = new int[IntStream.of(classes).max().orElse(-1) + 1];
        for (int kind = 0; kind < points.length; kind++) {
            points[kind] = in.read(3) + 1;
            int subclassBits = in.read(2);
            in.adv(subclassBits > 0 ? 8 * (1 + (1 << subclassBits)) : 8);
        }
        in.adv(2);
        in.adv(in.read(4) * IntStream.of(classes).map(kind -> points[kind]).sum());
        return type == 1;
    }

    private boolean residue() {
        in.adv(16);
        int begin = in.read(24);
        int partitions = (in.read(24) - begin) / Math.max(1, in.read(24) + 1);
        int classes = in.read(6) + 1;
        int book = in.read(8);
        int stages = 0;
        for (int kind = 0; kind < classes; kind++) {
            stages += Integer.bitCount(in.read(3)) + (in.read(1) == 1 ? Integer.bitCount(in.read(5)) : 0);
        }
        in.adv(8 * stages);
        return book >= 0
                && book < books.size()
                && Math.max(partitions, books.get(book) * Math.pow(classes, books.get(book))) <= RESIDUE_VALUES;
    }

    /** Code lengths are runs in rising order, or a list that may leave entries out. */
    private void skipLengths(int entries) {
        if (in.read(1) == 1) {
            in.adv(5);
            for (int left = entries, run = 0; left > 0 && run >= 0; left -= run) {
                run = in.read(Buffer.ilog(left));
            }
            return;
        }
        boolean sparse = in.read(1) == 1;
        for (int entry = 0; entry < entries; entry++) {
            in.adv(!sparse || in.read(1) == 1 ? 5 : 0);
        }
    }
}
