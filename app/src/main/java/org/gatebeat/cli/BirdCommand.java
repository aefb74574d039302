package org.gatebeat.cli;

import java.util.List;
import picocli.CommandLine.Command;

@Command(
        description = "Fit a synth patch to a bird's call, and breed new birds.",
        footer = "  gatebeat bird chorus --seconds 5 -o dawn.wav")
final class BirdCommand extends CommandGroup {
    @Override
    List<Member> members() {
        return List.of(
                new Member("fit", BirdFitCommand::new),
                new Member("breed", BirdBreedCommand::new),
                new Member("chorus", BirdChorusCommand::new),
                new Member("cluster", BirdClusterCommand::new),
                new Member("export", BirdExportCommand::new));
    }
}
