package org.gatebeat.bird;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.gatebeat.audio.Magnitudes;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.SpectralLoss;

/** Patches and measures that the tests share. */
final class Birds {
    /** A short patch with one of everything. */
    static final Patch EVERYTHING = syllables("""
            {"start": 0.0103, "seconds": 0.08, "voices": [
               {"pitch": [[0.005, 2000], [0.03, 3100], [0.07, 2500]], "level": [[0.01, 0.2], [0.05, 0.3]],
                "partials": [1, [[0.01, 0.3], [0.06, -0.1]], 0.1],
                "vibrato": {"rate": 55, "depth": 0.04, "phase": 0.2}, "tremolo": {"rate": 31, "depth": -0.3, "phase": 0.6},
                "roughness": {"width": 150, "depth": 0.2}},
               {"pitch": 700, "level": [[0.04, 0.1]]}],
             "noise": [{"centre": 4000, "width": 900, "level": [[0.02, 0.05]]}],
             "repeats": [{"delay": 0.1107, "gain": 0.7, "semitones": -1.5}]}""");

    /** The same in a room, whose echoes the end of the patch cuts short. */
    static final Patch ECHOING = new Patch(
            0.22,
            EVERYTHING.syllables(),
            List.of(new Reflection(0.013, -0.4, 0), new Reflection(0.02, 0.3, 0.05), new Reflection(0, 0.1, 0)));

    private Birds() {}

    static Patch syllables(String json) {
        return parse("{\"format\": \"gatebeat-bird\", \"version\": 1, \"syllables\": [" + json + "]}");
    }

    static Patch parse(String json) {
        return BirdFile.parse(json.getBytes(StandardCharsets.UTF_8));
    }

    static float[] samples(Sound sound) {
        return Sounds.monoSamples(sound, 1 << 24);
    }

    /** The samples as a sound at the rate of patches. */
    static Sound recording(float[] samples) {
        return new Sound() {
            @Override
            public SoundFormat format() {
                return new SoundFormat(Patch.RATE, 1, SoundFormat.FLOAT);
            }

            @Override
            public boolean isEndless() {
                return false;
            }

            @Override
            public SoundReader open() {
                return SoundReader.over(
                        samples.length, (first, block, frames) -> System.arraycopy(samples, first, block, 0, frames));
            }
        };
    }

    static double convergence(Patch target, Patch found) {
        return SpectralLoss.multiScale(target.samples(), Patch.RATE)
                .scorer()
                .mismatch(found.samples())
                .convergence();
    }

    /** The largest magnitude between two frequencies, in dB of full scale. */
    static double loudestDb(Sound sound, double lowHz, double highHz) {
        float[] samples = samples(sound);
        Magnitudes spectra = new Magnitudes.Meter(512, 128, sound.format().rate()).measure(samples, 0, samples.length);
        double loudest = 0;
        for (float[] row : spectra.rows()) {
            for (int bin = (int) (lowHz / spectra.binHz());
                    bin < Math.min(row.length, highHz / spectra.binHz());
                    bin++) {
                loudest = Math.max(loudest, row[bin]);
            }
        }
        return 20 * Math.log10(loudest);
    }
}
