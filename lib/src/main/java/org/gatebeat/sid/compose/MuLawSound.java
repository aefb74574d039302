package org.gatebeat.sid.compose;

import java.util.stream.IntStream;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;

/** Mono samples at 22,050 Hz, each one of 256 codes that rise from -1 to 1 along the mu-law curve. */
final class MuLawSound implements Sound, Study, NextToken.Tokens {
    static final int RATE = 22_050;
    static final int CODES = 256;

    private static final int MU = CODES - 1;

    private final byte[] codes;

    MuLawSound(int[] codes) {
        this.codes = new byte[codes.length];
        IntStream.range(0, codes.length).forEach(index -> this.codes[index] = (byte) codes[index]);
    }

    static MuLawSound of(float[] samples) {
        return new MuLawSound(IntStream.range(0, samples.length)
                .map(index -> encode(samples[index]))
                .toArray());
    }

    static int encode(float sample) {
        double curved = Math.signum(sample) * StrictMath.log1p(MU * Math.abs(sample)) / StrictMath.log(CODES);
        return Math.clamp(Math.round((curved + 1) / 2 * MU), 0, MU);
    }

    static float decode(int code) {
        double curved = 2.0 * code / MU - 1;
        return (float) (Math.signum(curved) * (StrictMath.pow(CODES, Math.abs(curved)) - 1) / MU);
    }

    @Override
    public int length() {
        return codes.length;
    }

    @Override
    public int at(int index) {
        return codes[index] & 0xFF;
    }

    @Override
    public long bytes() {
        return codes.length;
    }

    /** The codes that differ from the one before, so that shared silence counts for nothing. */
    @Override
    public int[] units() {
        return IntStream.range(0, codes.length)
                .filter(index -> index == 0 || codes[index] != codes[index - 1])
                .map(this::at)
                .toArray();
    }

    @Override
    public SoundFormat format() {
        return new SoundFormat(RATE, 1, Short.SIZE);
    }

    @Override
    public boolean isEndless() {
        return false;
    }

    @Override
    public SoundReader open() {
        return SoundReader.over(codes.length, (first, block, frames) -> {
            for (int frame = 0; frame < frames; frame++) {
                block[frame] = Math.round(decode(at(first + frame)) * Short.MAX_VALUE) / -(float) Short.MIN_VALUE;
            }
        });
    }
}
