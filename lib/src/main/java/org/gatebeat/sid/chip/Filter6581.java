package org.gatebeat.sid.chip;

/**
 * The 6581's filter. Its integrators are fed through transistors, which conduct more as the signal across them grows,
 * so a loud sound opens the filter and distorts. Its amplifiers have a gain of only about six, so the integrators leak.
 *
 * <p>The constants were fitted to libsidplayfp's output; docs/sid.md says how. Real chips differ widely from each
 * other.
 */
final class Filter6581 implements Filter {
    /** Where the integrators work while the transistors are off. */
    private static final float LEAST_HERTZ = 293;

    private static final float HERTZ_A_STEP = 17.8f;

    /** The cutoff at which the transistors start to conduct, and how gradually they do. */
    private static final float THRESHOLD = 387;

    private static final float KNEE = 210;

    /** How the steps shrink above the threshold. */
    private static final float DROOP = 1.8e-4f;

    /** The cutoff steps by which a signal of one span widens the knee, and moves it. */
    private static final float SWING = 994;

    private static final float SHIFT = -261;

    private static final float LEAK = 0.187f;
    private static final float SUMMER_GAIN = 0.56f;
    private static final float SUMMER_LOADING = 0.06f;
    private static final float LEAST_DAMPING = -0.04f;
    private static final float DAMPING_A_STEP = 0.097f;

    /** The output flattens on both sides of this level. */
    private static final float CENTRE = -0.26f;

    private static final float COMPRESSION = 0.054f;

    /** The table of gains covers signals from -2 to 2 spans. */
    private static final int ENTRIES = 512;

    private static final int ENTRIES_A_SPAN = ENTRIES / 4;
    private static final float[] CUTOFFS = Ladder.levels(ChipModel.MOS6581, 11);

    private final float gainAHertz;
    private final float[] gains = new float[ENTRIES];
    private int tabulated = -1;
    private float damping;
    private float summer;
    private float bandState;
    private float lowState;
    private float bandGain;
    private float lowGain;

    Filter6581(double rate) {
        gainAHertz = (float) (Math.PI / rate);
    }

    @Override
    public void tune(int cutoff, int resonance, int inputs) {
        damping = LEAST_DAMPING + (15 - resonance) * DAMPING_A_STEP;
        summer = SUMMER_GAIN / (1 + SUMMER_LOADING * (inputs - 1));
        if (cutoff != tabulated) {
            tabulated = cutoff;
            float drive = CUTOFFS[cutoff] - THRESHOLD;
            float slope = HERTZ_A_STEP * (1 - DROOP * Math.max(0, drive));
            for (int entry = 0; entry < ENTRIES; entry++) {
                float signal = (entry + 0.5f - ENTRIES / 2f) / ENTRIES_A_SPAN;
                float steps = conduction(drive + SHIFT * signal, KNEE + SWING * Math.abs(signal));
                gains[entry] = gainAHertz * (LEAST_HERTZ + slope * steps);
            }
        }
    }

    /** The trapezoidal rule. The gains follow the signal two samples late, so that a sample need not wait for them. */
    @Override
    public void run(float[] samples, int from, int to, float low, float band, float high) {
        float first = bandState;
        float second = lowState;
        float firstGain = bandGain;
        float secondGain = lowGain;
        float nextFirstGain = firstGain;
        float nextSecondGain = secondGain;
        for (int index = from; index < to; index++) {
            float feedback = damping + secondGain;
            float share = summer / (1 + summer * feedback * firstGain);
            float highPass = (samples[index] - second - feedback * first) * share;
            float firstInput = highPass - LEAK * first;
            float bandPass = first + firstGain * firstInput;
            float secondInput = bandPass - LEAK * second;
            float lowPass = second + secondGain * secondInput;
            first = bandPass + firstGain * firstInput;
            second = lowPass + secondGain * secondInput;
            firstGain = nextFirstGain;
            secondGain = nextSecondGain;
            nextFirstGain = gain(firstInput);
            nextSecondGain = gain(-secondInput);
            float sum = band * bandPass - low * lowPass - high * highPass;
            samples[index] = sum / (1 + COMPRESSION * Math.min(4, (sum - CENTRE) * (sum - CENTRE)));
        }
        bandState = first;
        lowState = second;
        bandGain = firstGain;
        lowGain = secondGain;
    }

    private float gain(float signal) {
        return gains[Math.min(ENTRIES - 1, Math.max(0, (int) (ENTRIES / 2f + ENTRIES_A_SPAN * signal)))];
    }

    /** The mean, along the transistor's channel, of how far its gate is above the threshold. */
    private static float conduction(float middle, float reach) {
        return middle <= -reach ? 0 : middle >= reach ? middle : (middle + reach) * (middle + reach) / (4 * reach);
    }
}
