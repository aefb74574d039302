package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.Locale;
import org.gatebeat.export.BelaProject;
import org.gatebeat.export.Exported;
import org.gatebeat.export.Plugin;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Build the plug-in that loads any .gates file, with examples that make sound.",
            "It needs make, a C compiler and the host's headers, and says what to install."
        },
        footer = {
            "  gatebeat plugin pd -o externals",
            "  gatebeat plugin pd --for bela -o for-bela",
            "  gatebeat plugin logger -o sensor-logger"
        })
final class PluginCommand extends Subcommand {
    enum Host {
        PD,
        SUPERCOLLIDER,
        CSOUND,
        LOGGER
    }

    enum Board {
        BELA
    }

    @Parameters(
            paramLabel = "HOST",
            description = "pd, supercollider or csound; or logger, a Bela project that logs sensors for `train`.")
    Host host;

    @Option(names = "-o", order = 1, paramLabel = "DIR", description = "Where to save. Default: a new folder here.")
    @Nullable
    Path named;

    @Option(names = "--for", order = 2, paramLabel = "bela", description = "Write it for a Bela board to compile.")
    @Nullable
    Board board;

    @Option(
            names = "--headers",
            order = 3,
            paramLabel = "DIR",
            description = "The host's headers. Default: where its installer puts them.")
    @Nullable
    Path headers;

    @Override
    Report run() {
        String name = host.name().toLowerCase(Locale.ROOT);
        Path folder = named != null ? named : SafeFiles.unusedName(Path.of(""), "gatebeat", name);
        Report report = new Report().field("host", name);
        write(folder).notes().forEach(note -> report.line("%s", note));
        return report.wrote("output", folder);
    }

    private Exported write(Path folder) {
        if (host == Host.LOGGER) {
            BelaProject.writeLogger(folder);
            return Exported.NOTHING.note("Drop the folder into Bela's IDE. Its settings.h lists the pins to log");
        }
        Plugin plugin = Plugin.valueOf(host.name());
        return board == null ? plugin.build(folder, headers) : plugin.writeForBela(folder);
    }
}
