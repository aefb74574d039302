package org.gatebeat.sid.compose;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/** Tunes as lists of numbers, which a model keeps in its metadata, above all to find what a new tune has copied. */
public final class Passages {
    private static final long BASE = 0x9E3779B97F4A7C15L;

    private final List<int[]> tunes;

    public Passages(List<int[]> tunes) {
        this.tunes = List.copyOf(tunes);
    }

    /** Reads what {@link #encode} wrote, or refuses it. */
    public static Passages decode(String text) {
        List<int[]> tunes = new ArrayList<>();
        try (InputStream in = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getDecoder().decode(text)))) {
            IntBuffer numbers = ByteBuffer.wrap(in.readNBytes(2 * Integer.BYTES * Limits.CORPUS_UNITS))
                    .asIntBuffer();
            while (numbers.hasRemaining()) {
                int length = numbers.get();
                int[] tune = new int[Objects.checkIndex(length, numbers.remaining() + 1)];
                numbers.get(tune);
                tunes.add(tune);
            }
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException fault) {
            throw new BadInputException("its record of the training tunes is damaged. Train it again.").causedBy(fault);
        }
        return new Passages(tunes);
    }

    /** Each tune's length and units as big-endian 32-bit numbers, deflated, in Base64. */
    public String encode() {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (Deflater quick = new Deflater(Deflater.BEST_SPEED);
                OutputStream out = new DeflaterOutputStream(packed, quick)) {
            for (int[] tune : tunes) {
                ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (1 + tune.length));
                bytes.asIntBuffer().put(tune.length).put(tune);
                out.write(bytes.array());
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    public List<int[]> tunes() {
        return tunes;
    }

    /** The length of the longest run of {@code units} that one training tune has too. */
    int longestShared(int[] units) {
        // One pass over the tunes, always looking for a run one longer than the longest so far.
        Runs longer = new Runs(units, 1);
        for (int[] tune : tunes) {
            for (int start = longer.findIn(tune, 0); start >= 0; start = longer.findIn(tune, start)) {
                longer = new Runs(units, longer.found + 1);
            }
        }
        return longer.length - 1;
    }

    /** All runs of one length in a tune, by their rolling hash. */
    private static final class Runs {
        private final int[] units;
        private final int length;
        private final long leaving;
        private final long[] hashes;

        /** Where each run starts, counted from 1. */
        private final int[] starts;

        /** How far the last run that was found goes on agreeing. */
        private int found;

        Runs(int[] units, int length) {
            this.units = units;
            this.length = length;
            long power = 1;
            for (int step = 0; step < length; step++) {
                power *= BASE;
            }
            leaving = power;
            hashes = new long[8 * Integer.highestOneBit(units.length + 1)];
            starts = new int[hashes.length];
            long hash = 0;
            for (int end = 0; end < units.length; end++) {
                hash = roll(hash, units, 0, end);
                if (end + 1 >= length) {
                    int slot = slot(hash);
                    hashes[slot] = hash;
                    starts[slot] = end + 2 - length;
                }
            }
        }

        /** Where the first of these runs starts in {@code tune}, at {@code from} or later, or else -1. */
        int findIn(int[] tune, int from) {
            long hash = 0;
            for (int end = from; end < tune.length; end++) {
                hash = roll(hash, tune, from, end);
                int start = end + 1 - length;
                int own = start < from ? 0 : starts[slot(hash)];
                if (own > 0) {
                    int differs = Arrays.mismatch(tune, start, tune.length, units, own - 1, units.length);
                    found = differs < 0 ? tune.length - start : differs;
                    if (found >= length) {
                        return start;
                    }
                }
            }
            return -1;
        }

        private long roll(long hash, int[] numbers, int from, int end) {
            return hash * BASE + numbers[end] - (end - length >= from ? leaving * numbers[end - length] : 0);
        }

        private int slot(long hash) {
            int slot = (int) ((hash * BASE) >>> Integer.SIZE) & (hashes.length - 1);
            while (starts[slot] != 0 && hashes[slot] != hash) {
                slot = (slot + 1) & (hashes.length - 1);
            }
            return slot;
        }
    }
}
