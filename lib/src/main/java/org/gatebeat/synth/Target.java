package org.gatebeat.synth;

import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.DoubleFunction;
import java.util.function.DoubleToLongFunction;
import org.gatebeat.audio.Bandwidth;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/** Brings any sound to the 8-bit mono samples that a circuit learns. */
public final class Target {
    /** What is learned of a sound with no end. */
    private static final int ENDLESS_SAMPLES = 1 << 16;

    private static final double[] RATES = {8000, 16_000, 22_050, 44_100};
    private static final double POWER_KEPT = 0.95;

    private Target() {}

    /** All of {@code sound}, or 65,536 samples of an endless one, at the rate that it needs. */
    public static ByteSound of(Sound sound) {
        return of(sound, OptionalDouble.empty(), _ -> OptionalLong.empty(), false);
    }

    /**
     * The start of {@code sound}.
     *
     * @param rate if empty, the sound's own if it is 8-bit mono, and otherwise the lowest of 8, 16, 22.05 and 44.1 kHz
     *     that keeps 95% of its power
     * @param samples the most samples to take at a rate; if empty, all of them, or 65,536 of an endless sound
     * @param normalise whether to raise the peak to full scale before rounding
     */
    public static ByteSound of(
            Sound sound, OptionalDouble rate, DoubleFunction<OptionalLong> samples, boolean normalise) {
        DoubleToLongFunction length =
                at -> samples.apply(at).orElse(sound.isEndless() ? ENDLESS_SAMPLES : Long.MAX_VALUE);
        double chosen = rate.orElseGet(() -> rateFor(sound, length));
        return quantised(sound, chosen, length.applyAsLong(chosen), normalise);
    }

    private static double rateFor(Sound sound, DoubleToLongFunction length) {
        SoundFormat format = sound.format();
        if (format.bits() == ByteSound.BITS && format.channels() == 1) {
            return format.rate();
        }
        double longest = Math.min(length.applyAsLong(RATES[0]), Limits.LEARNED_SAMPLES) / RATES[0];
        return Bandwidth.lowestRateKeeping(
                Sounds.take(sound, (long) Math.ceil(longest * format.rate())), POWER_KEPT, RATES);
    }

    private static ByteSound quantised(Sound sound, double rate, long samples, boolean normalise) {
        Sound mono = Sounds.take(Sounds.resample(Sounds.mono(sound), rate), samples);
        float[] values = Sounds.monoSamples(mono, Limits.LEARNED_SAMPLES);
        if (values.length == 0) {
            throw new BadInputException("there are no samples to learn. Give a longer sound, or an earlier --start.");
        }
        float peak = 0;
        for (float value : values) {
            peak = Math.max(peak, Math.abs(value));
        }
        float gain = normalise && peak > 0 ? (ByteSound.MAX - ByteSound.SILENCE) / (peak * ByteSound.SILENCE) : 1;
        if (peak > 0 && ByteSound.quantise(peak * gain) == ByteSound.SILENCE) {
            throw new BadInputException("it is so quiet that it is silent at 8 bits. Add --normalize.");
        }
        byte[] bytes = new byte[values.length];
        for (int time = 0; time < bytes.length; time++) {
            bytes[time] = (byte) ByteSound.quantise(values[time] * gain);
        }
        return new ByteSound(bytes, rate);
    }

    /** The bytebeat {@code ((t>>10)&42)*t}, as samples to try things on. */
    public static ByteSound demo() {
        byte[] samples = new byte[ENDLESS_SAMPLES];
        for (int t = 0; t < samples.length; t++) {
            samples[t] = (byte) (((t >> 10) & 42) * t);
        }
        return new ByteSound(samples, RATES[0]);
    }
}
