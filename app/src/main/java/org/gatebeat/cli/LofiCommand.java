package org.gatebeat.cli;

import java.util.List;
import picocli.CommandLine.Command;

@Command(
        description = "Compose lo-fi hip hop: a track, a mix or an endless radio, in the bundled style or your own.",
        footer = {"  gatebeat lofi make -o track.wav --midi track.mid", "  gatebeat lofi make --help"})
final class LofiCommand extends CommandGroup {
    @Override
    List<Member> members() {
        return List.of(
                new Member("make", LofiMakeCommand::new),
                new Member("radio", LofiRadioCommand::new),
                new Member("train", LofiTrainCommand::new));
    }
}
