package org.gatebeat.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** The {@code gatebeat} command. It exits 0 on success, 1 on bad input, 2 on bad usage and 130 on Ctrl-C. */
@Command(
        name = "gatebeat",
        description = "Learns sound and gesture into machines small enough to play anywhere.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "%nExamples:",
            "  gatebeat learn -o demo.gates",
            "  gatebeat render demo.gates -o demo.wav",
            "  gatebeat learn --help"
        })
public final class Main {
    private static final int BAD_INPUT = 1;
    private static final int BAD_USAGE = 2;
    private static final int SAVING_SECONDS = 120;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Main() {}

    public static void main(String[] arguments) {
        Terminal terminal = new Terminal(
                new PrintWriter(System.out, true, System.out.charset()),
                new PrintWriter(System.err, true, System.err.charset()),
                Boolean.getBoolean("gatebeat.terminal"));
        CountDownLatch finished = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> letWorkSave(terminal, finished)));
        int status;
        try {
            status = run(terminal, arguments);
            if (status == 0 && terminal.out().checkError() && StandardOutput.isFile()) {
                status = explain(terminal, new BadInputException(StandardOutput.LOST));
            }
        } finally {
            finished.countDown();
        }
        System.exit(status);
    }

    static int run(Terminal terminal, String... arguments) {
        CommandLine line = CommandTree.toRun(List.of(arguments), terminal)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler((fault, _) -> explainUsage(terminal, fault))
                .setExecutionExceptionHandler((fault, command, _) -> fault instanceof BadUsage
                        ? explainUsage(terminal, new ParameterException(command, fault.getMessage()))
                        : explain(terminal, fault));
        line.getCommandSpec().version("Gatebeat " + Main.class.getPackage().getImplementationVersion());
        if (arguments.length == 0) {
            line.usage(terminal.err());
            return BAD_USAGE;
        }
        try {
            return line.execute(arguments);
        } catch (VirtualMachineError fault) {
            return explain(terminal, fault);
        }
    }

    /** Runs on Ctrl-C. The JVM exits 130 as soon as this returns. */
    private static void letWorkSave(Terminal terminal, CountDownLatch finished) {
        terminal.interrupt();
        try {
            if (!finished.await(SAVING_SECONDS, TimeUnit.SECONDS)) {
                terminal.warn("gave up waiting for the work to stop. Nothing more was saved.");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static int explainUsage(Terminal terminal, ParameterException fault) {
        terminal.warn(inWords(fault));
        CommandLine.UnmatchedArgumentException.printSuggestions(fault, terminal.err());
        terminal.note("Try `" + fault.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
        return BAD_USAGE;
    }

    /** A value that was refused is put as the library puts it. */
    private static String inWords(ParameterException fault) {
        if (!(fault.getCause() instanceof TypeConversionException refusal)) {
            return String.valueOf(fault.getMessage());
        }
        ArgSpec argument = fault.getArgSpec();
        Object[] choices = argument.auxiliaryTypes()[0].getEnumConstants();
        String wanted = choices == null
                ? refusal.getMessage()
                : Stream.of(choices)
                        .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining(", ", "one of ", ""));
        String name = argument instanceof OptionSpec flag ? flag.longestName() : argument.paramLabel();
        return name + " is '" + fault.getValue() + "', but must be " + wanted + ".";
    }

    private static int explain(Terminal terminal, Throwable fault) {
        terminal.warn(BadInputException.describe(fault));
        if (System.getenv("GATEBEAT_DEBUG") != null) {
            fault.printStackTrace(terminal.err());
        }
        return BAD_INPUT;
    }
}
