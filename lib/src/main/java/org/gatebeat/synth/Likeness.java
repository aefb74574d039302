package org.gatebeat.synth;

import java.util.Locale;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.SpectralLoss;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;

/**
 * How near a circuit comes to a sound.
 *
 * @param exactShare the share of samples that are equal
 * @param snrDb the sound's power over that of the difference, in decibels; infinite if they are equal
 */
public record Likeness(double exactShare, double snrDb) {
    /** Plays the circuit for the length of {@code target}. */
    public static Likeness of(Circuit circuit, ByteSound target) {
        ByteSound result = Sounds.toBytes(Sounds.take(new CircuitSound(circuit), target.length()), target.length());
        long exact = 0;
        long noise = 0;
        for (int time = 0; time < target.length(); time++) {
            long error = (long) result.at(time) - target.at(time);
            exact += error == 0 ? 1 : 0;
            noise += error * error;
        }
        return new Likeness((double) exact / target.length(), snrDb(target, noise));
    }

    static double snrDb(ByteSound target, long noise) {
        return noise == 0 ? Double.POSITIVE_INFINITY : 10 * Math.log10(energy(target) / noise);
    }

    /** The mean difference in decibels between the spectrograms of the circuit and the target, where either is heard. */
    public static double spectralDb(Circuit circuit, ByteSound target) {
        int length = target.length();
        return SpectralLoss.multiScale(
                        Sounds.monoSamples(target, length), target.format().rate())
                .scorer()
                .mismatch(Sounds.monoSamples(Sounds.take(new CircuitSound(circuit), length), length))
                .decibels();
    }

    /** The sum of squared samples, in steps of a byte. It is at least one, so that silence has a ratio too. */
    static double energy(ByteSound sound) {
        long energy = 0;
        for (int time = 0; time < sound.length(); time++) {
            long sample = (long) sound.at(time) - ByteSound.SILENCE;
            energy += sample * sample;
        }
        return Math.max(1, energy);
    }

    static String decibels(double snr) {
        return snr == Double.POSITIVE_INFINITY ? "exact" : String.format(Locale.ROOT, "SNR %.1f dB", snr);
    }

    @Override
    public String toString() {
        // Rounded down, so that a near miss never reads as 100%.
        double percent = Math.floor(1000 * exactShare) / 10;
        return exactShare == 1
                ? "every sample exact"
                : String.format(Locale.ROOT, "%s, %.1f%% of samples exact", decibels(snrDb), percent);
    }
}
