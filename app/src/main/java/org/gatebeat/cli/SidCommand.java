package org.gatebeat.cli;

import java.util.List;
import picocli.CommandLine.Command;

@Command(
        description = "Dump, pack, transcribe and compose Commodore 64 tunes.",
        footer = {
            "  gatebeat sid pack -o demo.sid",
            "  gatebeat sid dump demo.sid --frames 4",
            "  gatebeat render demo.sid --seconds 5 -o demo.wav"
        })
final class SidCommand extends CommandGroup {
    @Override
    List<Member> members() {
        return List.of(
                new Member("dump", SidDumpCommand::new),
                new Member("pack", SidPackCommand::new),
                new Member("notes", SidNotesCommand::new),
                new Member("train", SidTrainCommand::new),
                new Member("generate", SidGenerateCommand::new));
    }
}
