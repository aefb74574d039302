package org.gatebeat.cli;

import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The commands that do work, for tests that go through all of them. */
final class Commands {
    private Commands() {}

    static Stream<CommandSpec> leaves() {
        return leaves(CommandTree.whole());
    }

    /** Such as "bird fit". */
    static String words(CommandSpec command) {
        return command.qualifiedName().replaceFirst("^gatebeat ", "");
    }

    private static Stream<CommandSpec> leaves(CommandLine line) {
        return line.getSubcommands().isEmpty()
                ? Stream.of(line.getCommandSpec())
                : line.getSubcommands().values().stream().flatMap(Commands::leaves);
    }
}
