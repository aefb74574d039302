package org.gatebeat.cli;

import org.gatebeat.Source;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.Speakers;
import org.gatebeat.job.Job;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {"Play a sound through the sound card.", "A sound with no end plays until Ctrl-C."},
        footer = {
            "  gatebeat random --seed 7 -o seven.gates",
            "  gatebeat play seven.gates --seconds 5",
            "  gatebeat play song:lantern --seconds 5"
        })
final class PlayCommand extends Subcommand {
    @Mixin
    SoundOptions sound;

    @Mixin
    SeedOption seed;

    @Override
    Report run() {
        Source source = sound.source();
        Job job = terminal.watch(Job.seeded(seed.value));
        Sound opened = sound.open(source, job);
        long samples = sound.length(opened.format().rate()).orElse(Long.MAX_VALUE);
        Speakers.play(Sounds.watched(Sounds.take(opened, samples), samples, "playing", job));
        return new Report().line("Played %s", source.name()).field("input", source.name());
    }
}
