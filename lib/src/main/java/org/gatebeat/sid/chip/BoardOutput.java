package org.gatebeat.sid.chip;

/**
 * Takes the chips' samples through the two RC filters on the Commodore 64's board, and down to 44.1 kHz. The sinc is a
 * third as long as the general resampler's, which would cost several times what the chip does.
 */
public final class BoardOutput {
    public static final int RATE = 44_100;

    /** The most samples that a block can give. */
    public static final int MOST_SAMPLES = Chip.BLOCK_SAMPLES / 2;

    private static final double LOW_PASS_HERTZ = 15_900;
    private static final double HIGH_PASS_HERTZ = 1.6;
    private static final double CUTOFF_HERTZ = 20_000;
    private static final int TAPS = 128;
    private static final int PHASES = 512;

    /** Below this the blocking capacitor counts as charged, and the output is exactly silent. */
    private static final double SILENCE = 1e-7;

    private final FirKernel kernel = new FirKernel();
    private final float[][] rows = new float[PHASES][TAPS];
    private final float[] window = new float[TAPS + Chip.BLOCK_SAMPLES];
    private final double stride;
    private final float smoothing;
    private final double charging;
    private final float rest;

    /** Where in the window the next sample's taps start. */
    private double position = TAPS / 2 + 1;

    private float smoothed;
    private double charge;

    /** Starts as if the input had always been at {@code rest}, so that there is no click. */
    public BoardOutput(double clock, float rest) {
        this.rest = rest;
        double rate = clock / Chip.CYCLES_A_SAMPLE;
        stride = rate / RATE;
        smoothing = (float) -StrictMath.expm1(-2 * Math.PI * LOW_PASS_HERTZ / rate);
        charging = -StrictMath.expm1(-2 * Math.PI * HIGH_PASS_HERTZ / RATE);
        for (int phase = 0; phase < PHASES / 2; phase++) {
            for (int tap = 0; tap < TAPS; tap++) {
                float weight = weight(tap + 1 - TAPS / 2 - (phase + 0.5) / PHASES, CUTOFF_HERTZ / rate);
                rows[phase][tap] = weight;
                rows[PHASES - 1 - phase][TAPS - 1 - tap] = weight;
            }
        }
    }

    /** Takes a block of the chips' samples, and returns how many it put in {@code output}. */
    public int convert(float[] block, float[] output) {
        System.arraycopy(window, Chip.BLOCK_SAMPLES, window, 0, TAPS);
        float level = Math.abs(smoothed) < SILENCE ? 0 : smoothed;
        for (int index = 0; index < Chip.BLOCK_SAMPLES; index++) {
            level = level * (1 - smoothing) + (block[index] - rest) * smoothing;
            window[TAPS + index] = level;
        }
        smoothed = level;
        int count = 0;
        for (; position < Chip.BLOCK_SAMPLES; position += stride) {
            int fine = (int) (position * PHASES);
            double sample = kernel.dot(rows[fine % PHASES], window, fine / PHASES) - charge;
            charge += sample * charging;
            output[count++] = (float) sample;
        }
        position -= Chip.BLOCK_SAMPLES;
        charge = Math.abs(charge) < SILENCE * SILENCE ? 0 : charge;
        return count;
    }

    /** A sinc under a Blackman window. */
    private static float weight(double distance, double cutoff) {
        double cosine = StrictMath.cos(2 * Math.PI * distance / TAPS);
        double blackman = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
        return (float) (blackman * StrictMath.sin(2 * Math.PI * cutoff * distance) / (Math.PI * distance));
    }
}
