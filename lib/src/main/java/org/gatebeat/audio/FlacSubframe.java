package org.gatebeat.audio;

import java.io.IOException;
import java.util.Arrays;

/** Decodes one channel of one FLAC frame: a predictor, and the errors that it made. */
final class FlacSubframe {
    private static final int CONSTANT = 0;
    private static final int VERBATIM = 1;
    private static final int FIRST_FIXED = 8;
    private static final int FIRST_LINEAR = 32;
    private static final long[][] FIXED_PREDICTORS = {{}, {1}, {2, -1}, {3, -3, 1}, {4, -6, 4, -1}};

    private final FlacBits in;
    private final long[] samples;

    private FlacSubframe(FlacBits in, int frames) {
        this.in = in;
        this.samples = new long[frames];
    }

    static long[] read(FlacBits in, int frames, int bits) throws IOException {
        int type = in.field(7);
        long wastedBits = in.field(1) == 0 ? 0 : in.unary() + 1;
        require(wastedBits < bits);
        long[] samples = new FlacSubframe(in, frames).decode(type, bits - (int) wastedBits);
        Arrays.setAll(samples, index -> samples[index] << wastedBits);
        return samples;
    }

    private long[] decode(int type, int bits) throws IOException {
        if (type == CONSTANT) {
            Arrays.fill(samples, in.signed(bits));
        } else if (type == VERBATIM) {
            readPlain(samples, 0, samples.length, bits);
        } else if (type >= FIRST_FIXED && type < FIRST_FIXED + FIXED_PREDICTORS.length) {
            readPlain(samples, 0, type - FIRST_FIXED, bits);
            restore(FIXED_PREDICTORS[type - FIRST_FIXED], 0);
        } else {
            require(type >= FIRST_LINEAR && type < 2 * FIRST_LINEAR);
            long[] weights = new long[type - FIRST_LINEAR + 1];
            readPlain(samples, 0, weights.length, bits);
            int precision = in.field(4) + 1;
            int shift = (int) in.signed(5);
            require(shift >= 0);
            readPlain(weights, 0, weights.length, precision);
            restore(weights, shift);
        }
        return samples;
    }

    private void restore(long[] weights, int shift) throws IOException {
        readErrors(weights.length);
        for (int index = weights.length; index < samples.length; index++) {
            long prediction = 0;
            for (int back = 0; back < weights.length; back++) {
                prediction += weights[back] * samples[index - 1 - back];
            }
            samples[index] += prediction >> shift;
        }
    }

    /** The errors come in equal partitions, each Rice coded or, after an escape, plain. */
    private void readErrors(int first) throws IOException {
        int method = in.field(2);
        int parameterBits = 4 + method;
        int partitions = 1 << in.field(4);
        int size = samples.length / partitions;
        require(method <= 1 && samples.length % partitions == 0 && size >= first);
        for (int end = size; end <= samples.length; end += size) {
            int start = Math.max(first, end - size);
            int parameter = in.field(parameterBits);
            if (parameter == (1 << parameterBits) - 1) {
                readPlain(samples, start, end, in.field(5));
                continue;
            }
            for (int index = start; index < end; index++) {
                long folded = in.unary() << parameter | in.unsigned(parameter);
                samples[index] = (folded >>> 1) ^ -(folded & 1);
            }
        }
    }

    private void readPlain(long[] values, int start, int end, int bits) throws IOException {
        require(end <= values.length);
        for (int index = start; index < end; index++) {
            values[index] = in.signed(bits);
        }
    }

    private static void require(boolean legal) throws IOException {
        if (!legal) {
            throw UnreadableException.damaged("a frame breaks the rules of FLAC");
        }
    }
}
