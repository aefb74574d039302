package org.gatebeat.cli;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** A command that only gathers others, as {@code bird} does {@code bird fit}. */
@Command(synopsisSubcommandLabel = "COMMAND")
abstract class CommandGroup extends Subcommand {
    /** A command's name, and how to make it. */
    record Member(String name, Supplier<Subcommand> maker) {}

    /** In the order of the help. */
    abstract List<Member> members();

    @Override
    final Report run() {
        throw new BadUsage(
                "Name one of: " + members().stream().map(Member::name).collect(Collectors.joining(", ")) + ".");
    }
}
