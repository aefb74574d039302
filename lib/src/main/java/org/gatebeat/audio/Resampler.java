package org.gatebeat.audio;

import java.util.Arrays;

/** Slides a {@link SincFilter} along a sound, with silence before and after it. */
final class Resampler implements SoundReader {
    private final SoundReader input;
    private final SincFilter filter;
    private final double fromRate;
    private final double toRate;
    private final float[] interleaved;
    /** [channel][frame]: a stretch of the padded input, {@code filled} long from {@code windowStart}. */
    private final float[][] window;

    private long windowStart;
    private int filled;
    private long framesIn;
    private long framesOut;
    private long length = Long.MAX_VALUE;

    Resampler(SoundReader input, SoundFormat from, double rate, SincFilter filter) {
        this.input = input;
        this.filter = filter;
        this.fromRate = from.rate();
        this.toRate = rate;
        this.interleaved = new float[Blocks.FRAMES * from.channels()];
        this.window = new float[from.channels()][2 * filter.taps() + Blocks.FRAMES];
        this.filled = filter.lookBehind();
    }

    @Override
    public int read(float[] block, int frames) {
        for (int frame = 0; frame < frames; frame++, framesOut++) {
            long first = filter.firstTap(framesOut);
            while (first + filter.taps() > windowStart + filled) {
                refill(first);
            }
            if (framesOut >= length) {
                return frame;
            }
            for (int channel = 0; channel < window.length; channel++) {
                block[frame * window.length + channel] =
                        filter.apply(framesOut, window[channel], (int) (first - windowStart));
            }
        }
        return frames;
    }

    private void refill(long firstNeeded) {
        if (filled + Blocks.FRAMES > window[0].length) {
            int spent = (int) (firstNeeded - windowStart);
            filled -= spent;
            windowStart = firstNeeded;
            for (float[] plane : window) {
                System.arraycopy(plane, spent, plane, 0, filled);
            }
        }
        int count = length == Long.MAX_VALUE ? input.read(interleaved, Blocks.FRAMES) : 0;
        framesIn += count;
        if (count < Blocks.FRAMES) {
            length = Math.round(framesIn * toRate / fromRate);
            Arrays.fill(interleaved, count * window.length, interleaved.length, 0);
        }
        for (int channel = 0; channel < window.length; channel++) {
            for (int frame = 0; frame < Blocks.FRAMES; frame++) {
                window[channel][filled + frame] = interleaved[frame * window.length + channel];
            }
        }
        filled += Blocks.FRAMES;
    }
}
