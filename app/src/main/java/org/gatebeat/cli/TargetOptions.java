package org.gatebeat.cli;

import java.util.OptionalDouble;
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
        OptionalDouble chosen = rate == null ? OptionalDouble.empty() : OptionalDouble.of(rate);
        return BadInputException.naming(name, () -> Target.of(sound, chosen, this::length, normalise));
    }
}
