package org.gatebeat.cli;

import java.util.List;
import java.util.function.Consumer;
import org.gatebeat.cli.CommandGroup.Member;
import picocli.CommandLine;

/** The commands, as picocli parses them. */
final class CommandTree {
    /** In the order of the help. */
    private static final List<Member> COMMANDS = List.of(
            new Member("studio", StudioCommand::new),
            new Member("learn", LearnCommand::new),
            new Member("random", RandomCommand::new),
            new Member("compile", CompileCommand::new),
            new Member("evolve", EvolveCommand::new),
            new Member("train", TrainCommand::new),
            new Member("predict", PredictCommand::new),
            new Member("osc", OscCommand::new),
            new Member("render", RenderCommand::new),
            new Member("play", PlayCommand::new),
            new Member("info", InfoCommand::new),
            new Member("bend", BendCommand::new),
            new Member("simplify", SimplifyCommand::new),
            new Member("import", ImportCommand::new),
            new Member("export", ExportCommand::new),
            new Member("plugin", PluginCommand::new),
            new Member("bird", BirdCommand::new),
            new Member("lofi", LofiCommand::new),
            new Member("sid", SidCommand::new),
            new Member("package", PackageCommand::new));

    private CommandTree() {}

    /** Every command with every flag, to look at and not to run. */
    static CommandLine whole() {
        return build(List.of(), _ -> {});
    }

    /** Reading a command's annotations takes a noticeable part of start-up, so only the one that is named is read. */
    static CommandLine toRun(List<String> words, Terminal terminal) {
        return build(words, command -> command.in(terminal));
    }

    private static CommandLine build(List<String> words, Consumer<Subcommand> prepare) {
        CommandLine root = new CommandLine(Main.class);
        add(root, COMMANDS, words, prepare);
        return root.setResourceBundle(new HelpLists())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(24)
                .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF));
    }

    /** Adds the member that the first word names, or else all of them. */
    private static void add(
            CommandLine parent, List<Member> members, List<String> words, Consumer<Subcommand> prepare) {
        List<Member> named = members.stream()
                .filter(member -> words.indexOf(member.name()) == 0)
                .toList();
        for (Member member : named.isEmpty() ? members : named) {
            Subcommand command = member.maker().get();
            prepare.accept(command);
            CommandLine line = new CommandLine(command);
            parent.addSubcommand(member.name(), line);
            if (command instanceof CommandGroup group && (words.isEmpty() || !named.isEmpty())) {
                add(line, group.members(), named.isEmpty() ? words : words.subList(1, words.size()), prepare);
            }
        }
    }
}
