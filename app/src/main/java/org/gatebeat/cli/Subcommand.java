package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command shares: {@code --help}, {@code --json}, and how its result is printed. */
@Command(sortOptions = false, abbreviateSynopsis = true, footerHeading = "%nExamples:%n")
abstract class Subcommand implements Callable<Integer> {
    static final String PNG = ".png";
    static final String WAV = ".wav";

    @Option(names = "--json", order = 1000, description = "Print the result as one JSON object.")
    boolean json;

    @Option(
            names = {"-h", "--help"},
            order = 1001,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    CommandSpec spec;

    @SuppressWarnings("NullAway.Init") // Set by in(), straight after construction.
    Terminal terminal;

    abstract Report run();

    final void in(Terminal where) {
        terminal = where;
    }

    @Override
    public final Integer call() {
        Report report = run();
        if (!report.equals(Report.ANNOUNCED)) {
            announce(report);
        }
        return 0;
    }

    /** Prints the result now, as a command does that then serves until it is stopped. */
    final void announce(Report report) {
        OptionSpec seed = spec.findOption("--seed");
        if (seed != null) {
            report.field("seed", seed.getValue());
        }
        if (terminal.isInterrupted()) {
            terminal.warn(report.has("output") ? "interrupted. The result so far was kept." : "interrupted.");
            report.field("interrupted", true);
        }
        terminal.result(json ? report.json() : report.text());
    }

    /** A job that shows progress and stops on Ctrl-C, for work with no seed or time limit. */
    final Job plainJob() {
        return terminal.watch(Job.seeded(0));
    }

    /** Draws the picture beside a result. If that fails, as it does with no fonts, the result still stands. */
    final void drawBeside(Path output, Report report, Consumer<Path> draw) {
        try {
            draw.accept(SafeFiles.beside(output, PNG));
            report.wrote("picture", SafeFiles.beside(output, PNG));
        } catch (BadInputException fault) {
            terminal.warn("no picture was drawn: " + fault.getMessage());
        }
    }
}
