package org.gatebeat.cli;

import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * One JVM for all the manual's examples, as a launch for each would take minutes. It is a process of its own because
 * the examples name files in the working folder. The functions in {@code warm.sh} call it through named pipes.
 */
final class WarmGatebeat {
    /** How long a search or a training may take. */
    static final String SECONDS = "0.2";

    private static final String TIME = "--time";

    /** These play or serve until they are stopped. */
    private static final Set<String> ONLY_PARSED = Set.of("play", "radio", "studio", "osc");

    private static final CommandLine COMMANDS = CommandTree.whole();

    private WarmGatebeat() {}

    static void main(String[] arguments) throws IOException {
        Path pipes = Path.of(arguments[0]);
        Thread.ofPlatform().daemon().start(WarmGatebeat::endWithTheTests);
        while (true) {
            List<String> words =
                    List.of(Files.readString(pipes.resolve("request")).split("\0"));
            Files.writeString(pipes.resolve("status"), String.valueOf(answer(words, pipes)));
        }
    }

    private static void endWithTheTests() {
        ProcessHandle.current().parent().orElseThrow().onExit().join();
        System.exit(1);
    }

    private static int answer(List<String> words, Path pipes) throws IOException {
        try (PrintStream out = new PrintStream(pipes.resolve("out").toFile(), StandardCharsets.UTF_8);
                PrintStream err = new PrintStream(pipes.resolve("err").toFile(), StandardCharsets.UTF_8)) {
            System.setOut(out);
            System.setErr(err);
            try {
                if (words.getFirst().equals("gatebeat")) {
                    return command(words.subList(1, words.size()), out, err);
                }
                Class.forName(words.getFirst())
                        .getMethod("main", String[].class)
                        .invoke(null, (Object) new String[0]);
                return 0;
            } catch (ReflectiveOperationException | RuntimeException | LinkageError failure) {
                failure.printStackTrace(err);
                return 1;
            }
        }
    }

    private static int command(List<String> written, PrintStream out, PrintStream err) {
        List<CommandLine> path =
                COMMANDS.parseArgs(written.toArray(String[]::new)).asCommandLineList();
        CommandSpec command = path.getLast().getCommandSpec();
        if (ONLY_PARSED.contains(command.name())) {
            return 0;
        }
        List<String> words = new ArrayList<>(written);
        OptionSpec time = command.findOption(TIME);
        if (words.contains(TIME)) {
            words.set(words.indexOf(TIME) + 1, SECONDS);
        } else if (time != null) {
            words.addAll(List.of(TIME, SECONDS));
        }
        Terminal terminal = new Terminal(
                new PrintWriter(out, true, out.charset()), new PrintWriter(err, true, err.charset()), false);
        return Main.run(terminal, words.toArray(String[]::new));
    }
}
