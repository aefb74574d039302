package org.gatebeat.cli;

import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.Speakers;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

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

    @Option(names = "--seed", order = 901, paramLabel = "N", description = SourceOptions.SEED_HELP)
    long seed = 1;

    @Override
    Report run() {
        Sound source = sound.open(seed);
        long samples = sound.length(source.format().rate()).orElse(Long.MAX_VALUE);
        Speakers.play(Sounds.watched(Sounds.take(source, samples), samples, "playing", plainJob()));
        return new Report().line("Played %s", sound.name()).field("played", sound.name());
    }
}
