package org.gatebeat.audio;

/** A two-pole filter of one or two channels, with the responses of Bristow-Johnson's Audio EQ Cookbook. */
public final class Biquad {
    /** The Q that is flattest. */
    public static final double FLAT = Math.sqrt(0.5);

    private static final double HIGHEST_SHARE = 0.45;

    /** Smaller states are dropped, since subnormal numbers are very slow. */
    private static final double NOTHING = 1e-20;

    private final double rate;
    private final double[] state = new double[4];
    private double b0 = 1;
    private double b1;
    private double b2;
    private double a1;
    private double a2;
    private double cosine;
    private double alpha;

    /** Passes everything until it is given a response. A new response may be given while it runs. */
    public Biquad(double rate) {
        this.rate = rate;
    }

    public Biquad lowPass(double hertz, double q) {
        tune(hertz, q);
        return set((1 - cosine) / 2, 1 - cosine, (1 - cosine) / 2, 1 + alpha, -2 * cosine, 1 - alpha);
    }

    public Biquad highPass(double hertz, double q) {
        tune(hertz, q);
        return set((1 + cosine) / 2, -1 - cosine, (1 + cosine) / 2, 1 + alpha, -2 * cosine, 1 - alpha);
    }

    /** With a gain of 1 at its peak. */
    public Biquad bandPass(double hertz, double q) {
        tune(hertz, q);
        return set(alpha, 0, -alpha, 1 + alpha, -2 * cosine, 1 - alpha);
    }

    Biquad highShelf(double hertz, double decibels) {
        tune(hertz, FLAT);
        double a = StrictMath.pow(10, decibels / 40);
        double slope = 2 * Math.sqrt(a) * alpha;
        return set(
                a * (a + 1 + (a - 1) * cosine + slope),
                -2 * a * (a - 1 + (a + 1) * cosine),
                a * (a + 1 + (a - 1) * cosine - slope),
                a + 1 - (a - 1) * cosine + slope,
                2 * (a - 1 - (a + 1) * cosine),
                a + 1 - (a - 1) * cosine - slope);
    }

    /** Filters one channel in place. */
    public void filter(float[] samples) {
        double first = state[0];
        double second = state[1];
        for (int index = 0; index < samples.length; index++) {
            double in = samples[index];
            double out = b0 * in + first;
            first = b1 * in + second - a1 * out;
            second = b2 * in - a2 * out;
            samples[index] = (float) out;
        }
        keep(0, first, second);
    }

    /** Filters two channels in place, in about the time of one: each fills the other's waits. */
    public void filter(Stereo block) {
        float[] left = block.left;
        float[] right = block.right;
        double leftFirst = state[0];
        double leftSecond = state[1];
        double rightFirst = state[2];
        double rightSecond = state[3];
        for (int index = 0; index < left.length; index++) {
            double leftIn = left[index];
            double rightIn = right[index];
            double leftOut = b0 * leftIn + leftFirst;
            double rightOut = b0 * rightIn + rightFirst;
            leftFirst = b1 * leftIn + leftSecond - a1 * leftOut;
            rightFirst = b1 * rightIn + rightSecond - a1 * rightOut;
            leftSecond = b2 * leftIn - a2 * leftOut;
            rightSecond = b2 * rightIn - a2 * rightOut;
            left[index] = (float) leftOut;
            right[index] = (float) rightOut;
        }
        keep(0, leftFirst, leftSecond);
        keep(2, rightFirst, rightSecond);
    }

    private void keep(int at, double first, double second) {
        boolean over = Math.abs(first) + Math.abs(second) < NOTHING;
        state[at] = over ? 0 : first;
        state[at + 1] = over ? 0 : second;
    }

    private void tune(double hertz, double q) {
        double angle = 2 * Math.PI * Math.min(HIGHEST_SHARE, hertz / rate);
        cosine = StrictMath.cos(angle);
        alpha = StrictMath.sin(angle) / (2 * q);
    }

    private Biquad set(double in0, double in1, double in2, double out0, double out1, double out2) {
        b0 = in0 / out0;
        b1 = in1 / out0;
        b2 = in2 / out0;
        a1 = out1 / out0;
        a2 = out2 / out0;
        return this;
    }
}
