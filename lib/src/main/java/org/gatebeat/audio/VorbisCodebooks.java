package org.gatebeat.audio;

import com.jcraft.jogg.Buffer;
import com.jcraft.jogg.Packet;
import org.gatebeat.job.Limits;

/** Checks the sizes in a Vorbis setup header. JOrbis trusts them, and would loop for ever or exhaust the heap. */
final class VorbisCodebooks {
    private static final int SIGNATURE_BITS = 56;
    private static final int SYNC = 0x564342;
    private static final int LATTICE = 1;

    private VorbisCodebooks() {}

    static boolean areSane(Packet setup) {
        Buffer in = new Buffer();
        in.readinit(setup.packet_base, setup.packet, setup.bytes);
        in.adv(SIGNATURE_BITS);
        long values = 0;
        for (int books = in.read(8) + 1; books > 0; books--) {
            int sync = in.read(24);
            int dimensions = in.read(16);
            int entries = in.read(24);
            values += (long) dimensions * entries;
            if (sync != SYNC || dimensions < 1 || entries < 1 || values > Limits.VORBIS_CODEBOOK_VALUES) {
                return false;
            }
            skipLengths(in, entries);
            int lookup = in.read(4);
            int side = (int) Math.pow(entries + 0.5, 1.0 / dimensions);
            if (lookup == LATTICE && Math.pow(side + 1, dimensions) > Integer.MAX_VALUE) {
                return false;
            }
            if (lookup != 0) {
                in.adv(2 * Float.SIZE);
                int valueBits = in.read(4) + 1;
                in.adv(1 + valueBits * (lookup == LATTICE ? side : dimensions * entries));
            }
        }
        return true;
    }

    /** Code lengths are runs in rising order, or a list that may leave entries out. */
    private static void skipLengths(Buffer in, int entries) {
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
