package org.gatebeat.job;

/**
 * Arrays whose contents, from {@link #LEAD_BYTES} on, tend to start on a cache line. A 512-bit vector that straddles
 * two lines takes about twice as long to load or store.
 *
 * <p>Java cannot ask for alignment. But G1 puts an array of half a region or more at the start of a region, behind a
 * 16-byte header, and leaves it there. The launcher sets regions of a megabyte. Anywhere else, only speed is lost.
 */
public final class Aligned {
    public static final int LEAD_BYTES = 48;

    private static final int HALF_REGION_BYTES = 1 << 19;

    private Aligned() {}

    /** At least {@code length} floats, the lead included. */
    public static float[] floats(int length) {
        return new float[Math.max(length, HALF_REGION_BYTES / Float.BYTES)];
    }

    /** At least {@code length} longs, the lead included. */
    public static long[] longs(int length) {
        return new long[Math.max(length, HALF_REGION_BYTES / Long.BYTES)];
    }
}
