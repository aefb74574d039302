package org.gatebeat.cli;

import java.util.function.DoubleToLongFunction;
import org.gatebeat.Source;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sound;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.synth.Target;
import picocli.CommandLine.Option;

/** Names the 8-bit samples that a machine is to learn. */
final class TargetOptions extends SoundOptions {
    @Option(names = "--normalize", order = 104, description = "Raise the peak to full scale before rounding to 8 bits.")
    boolean normalise;

    ByteSound samples(Source source, Job job) {
        return samples(open(source, job), source.name());
    }

    ByteSound samples(Sound sound, String name) {
        DoubleToLongFunction usual = Target.usualLength(sound);
        DoubleToLongFunction length = atRate -> length(atRate).orElse(usual.applyAsLong(atRate));
        return BadInputException.naming(name, () -> {
            double chosen = rate != null ? rate : Target.rateFor(sound, length);
            return Target.of(sound, chosen, length.applyAsLong(chosen), normalise);
        });
    }
}
