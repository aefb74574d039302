package org.gatebeat.lofi;

import java.util.Arrays;
import org.gatebeat.audio.Operator;
import org.gatebeat.audio.Stereo;
import org.gatebeat.music.Note;

/** One note as it sounds. Its envelopes move once a block, and slide between. */
final class Voice {
    private static final double SILENT = 2e-5;

    /** The share of the note below which its partial is left out. */
    private static final double FAINT = 1e-3;

    /** A struck note first loses this share of its level quickly. */
    private static final double THUMP = 0.35;

    private static final double THUMP_SECONDS = 0.25;

    /** The share of its brightness that a note keeps to the end. */
    private static final double LASTING = 0.3;

    private static final double VIBRATO_HERTZ = 5;
    private static final double VIBRATO_ONSET_SECONDS = 0.5;
    private static final double HIGHEST_HERTZ = 9000;

    private final Patch patch;
    private final int channel;
    private final Operator carrier = new Operator();
    private final Operator modulator = new Operator();
    private final Operator partial = new Operator();
    private final double step;
    private final double pan;
    private final double heldSeconds;
    private final double depth;
    private final Fall level;
    private final Fall thump;
    private final Fall release;
    private final Fall brightness;
    private final Fall ring;
    private double age;
    private double gain;

    /** An exponential decay. */
    private static final class Fall {
        final double factor;
        double value;

        Fall(double value, double seconds) {
            this.value = value;
            factor = StrictMath.exp(-Band.BLOCK_SECONDS / seconds);
        }

        double next() {
            value *= factor;
            return value;
        }
    }

    Voice(Cue cue, double rate) {
        patch = cue.patch();
        channel = cue.channel();
        heldSeconds = cue.seconds();
        Note note = cue.note();
        double hertz = Note.hertz(note.pitch());
        double force = (double) note.velocity() / Note.MOST;
        // Higher notes die sooner and are purer, which also keeps their sidebands from aliasing.
        double lowness = StrictMath.pow(2, (60 - note.pitch()) / 24.0);
        step = hertz / rate;
        pan = patch.stem == Stem.BASS
                ? 0
                : patch.stem == Stem.KEYS ? Math.clamp((note.pitch() - 61) / 18.0, -0.55, 0.55) : 0.2;
        depth = patch.modulator.depth() * (0.3 + force) * Math.min(1.1, lowness) / (2 * Math.PI);
        level = new Fall(patch.body.level() * force * Math.sqrt(force) * 2, patch.body.decay() * lowness);
        thump = new Fall(THUMP, THUMP_SECONDS);
        release = new Fall(1, patch.body.release());
        brightness = new Fall(1 - LASTING, patch.modulator.decay());
        boolean audible = hertz * patch.partial.ratio() < HIGHEST_HERTZ;
        ring = new Fall(audible ? patch.partial.depth() * force : 0, patch.partial.decay());
    }

    Stem stem() {
        return patch.stem;
    }

    /** Adds its next block to {@code out}, using the two arrays as it likes. Returns whether it still sounds. */
    boolean play(Channels channels, Stereo out, float[] wave, float[] spare) {
        age += Band.BLOCK_SECONDS;
        double bent = channels.bend(channel) * (patch.vibratoCents == 0 ? step : step * (1 + vibrato()));
        Arrays.fill(wave, 0);
        modulator.play(wave, bent * patch.modulator.ratio());
        Stereo.scale(wave, depth * (LASTING + brightness.value), depth * (LASTING + brightness.next()));
        carrier.play(wave, bent);
        if (ring.value > FAINT) {
            Arrays.fill(spare, 0);
            partial.play(spare, bent * patch.partial.ratio());
            Stereo.scale(spare, ring.value, ring.next());
            Stereo.add(spare, 1, wave);
        }
        double before = gain;
        double fading = level.next() * (age > heldSeconds ? release.next() : 1);
        gain = fading * (1 - THUMP + thump.next()) * Math.min(1, age / patch.body.attack()) * channels.gain(channel);
        Stereo.scale(wave, before, gain);
        out.add(wave, 1, pan);
        return fading > SILENT;
    }

    private double vibrato() {
        double cents = patch.vibratoCents * Math.min(1, age / VIBRATO_ONSET_SECONDS);
        return cents * Math.log(2) / 1200 * StrictMath.sin(2 * Math.PI * VIBRATO_HERTZ * age);
    }
}
