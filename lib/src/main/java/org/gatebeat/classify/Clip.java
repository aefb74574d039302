package org.gatebeat.classify;

import java.nio.file.Path;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.LogMel;
import org.gatebeat.circuit.MelClip;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.table.Row;

/**
 * A sound file among those of a folder. As a row, it has one cell, which is its label.
 *
 * @param name its path within the folder, with forward slashes
 * @param label the subfolder that holds it, or empty
 */
record Clip(Path file, String name, String label) implements Row {
    static MelClip hear(Sound sound, LogMel stage) {
        float[] samples = Sounds.monoSamples(sound, Limits.CLIP_SAMPLES);
        if (samples.length == 0) {
            throw new BadInputException("the sound has no samples. Record it again, or delete it.");
        }
        return new MelClip(stage, samples, sound.format().rate());
    }

    double rate() {
        return AudioFiles.open(file).format().rate();
    }

    MelClip heardBy(LogMel stage) {
        return BadInputException.naming(file, () -> hear(AudioFiles.open(file), stage));
    }

    @Override
    public double number(int column) {
        return Double.NaN;
    }

    @Override
    public String text(int column) {
        return label;
    }

    @Override
    public String place() {
        return file.toString();
    }
}
