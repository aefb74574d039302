package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.Locale;
import org.gatebeat.export.BelaProject;
import org.gatebeat.export.Exported;
import org.gatebeat.export.Plugin;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Mixin
    Destination destination = Destination.described("The folder to save in. Default: a new one in this folder.");

    @Option(names = "--for", order = 2, paramLabel = "BOARD", description = "Write it for a board to compile: bela.")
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
        if (headers != null && (board != null || host == Host.LOGGER)) {
            throw new BadUsage("--headers is for a plug-in that is compiled here, and not on a board. Leave that out.");
        }
        String name = host.name().toLowerCase(Locale.ROOT);
        Path folder = destination.named().orElseGet(() -> SafeFiles.unusedName(Path.of(""), "gatebeat", name));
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
