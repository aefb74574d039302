package org.gatebeat.audio;

import java.util.Arrays;
import java.util.function.Consumer;
import org.gatebeat.job.Limits;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * Turns a stream of mono samples into short-time power spectra.
 *
 * <p>Hann windows start a quarter of their size apart, and run in from before the first sample and out past the last.
 * So every sample weighs the same, wherever it lies and however short the sound.
 */
public final class Spectra {
    /** The windows that hold any one sample. */
    public static final int OVERLAP = 4;

    /** Above this JTransforms starts threads of its own. */
    private static final int LARGEST = 4096;

    private final Consumer<double[]> listener;
    private final DoubleFFT_1D transform;
    private final double[] window;
    private final double[] recent;
    private final double[] work;
    private final double[] power;
    private final int hop;
    private int filled;

    /**
     * Prepares windows of {@code size} samples, a power of two.
     *
     * @param listener is lent the {@code size / 2 + 1} powers of each window, from 0 Hz to the Nyquist frequency. A
     *     full-scale sine peaks at 1.
     */
    public Spectra(int size, Consumer<double[]> listener) {
        if (Integer.bitCount(Limits.within("The size of a window", size, OVERLAP, LARGEST)) != 1) {
            throw new IllegalArgumentException(size + " is not a power of two");
        }
        this.listener = listener;
        transform = new DoubleFFT_1D(size);
        window = new double[size];
        Arrays.setAll(window, index -> (1 - StrictMath.cos(2 * Math.PI * index / size)) * 2 / size);
        recent = new double[size];
        work = new double[size];
        power = new double[size / 2 + 1];
        hop = size / OVERLAP;
        filled = size - hop;
    }

    public void add(double sample) {
        recent[filled++] = sample;
        if (filled == recent.length) {
            analyse();
            filled -= hop;
            System.arraycopy(recent, hop, recent, 0, filled);
        }
    }

    /** Runs the windows out past the last sample. */
    public void finish() {
        for (int count = 1; count < recent.length; count++) {
            add(0);
        }
    }

    private void analyse() {
        for (int index = 0; index < work.length; index++) {
            work[index] = recent[index] * window[index];
        }
        transform.realForward(work);
        // The two real bins share the first pair. Having no mirror image, they count for half.
        power[0] = work[0] * work[0] / 2;
        power[power.length - 1] = work[1] * work[1] / 2;
        for (int bin = 1; bin < power.length - 1; bin++) {
            power[bin] = work[2 * bin] * work[2 * bin] + work[2 * bin + 1] * work[2 * bin + 1];
        }
        listener.accept(power);
    }
}
