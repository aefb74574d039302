package org.gatebeat.export;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.gatebeat.job.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * The plug-ins that load any {@code .gates} file. Each is written as a folder of examples, with its sources and their
 * Makefile in {@code source}.
 *
 * <pre>{@code
 * Plugin.PD.build(Path.of("externals"), null);
 * }</pre>
 */
public enum Plugin {
    PD("Add the folder to Pd's path, then open gatebeat~-help.pd"),
    SUPERCOLLIDER(
            "Move the folder into Platform.userExtensionDir, recompile the class library, and see Gatebeat's help"),
    CSOUND("In the folder, run: csound --opcode-dir=. example.csd");

    private static final String SOURCE = "source";
    private static final String BELA_PROJECT = "gatebeat-pd";

    /** How the Makefiles mark a line that says what to install. */
    private static final String MISSING = "MISSING: ";

    private final String advice;

    Plugin(String advice) {
        this.advice = advice;
    }

    /**
     * Writes the plug-in and compiles it for this machine.
     *
     * @param headers the folder of the host's headers, or null to look in the usual places
     */
    public Exported build(Path folder, @Nullable Path headers) {
        write(folder);
        make(folder.resolve(SOURCE), headers);
        return Exported.NOTHING.note("%s", advice);
    }

    /** Writes the plug-in for a Bela board to compile, since it must match the board's libraries. */
    public Exported writeForBela(Path folder) {
        if (this == PD) {
            sources("OUT = ../" + BELA_PROJECT + "\n").write(folder.resolve(SOURCE));
            examples().sources("bela", "_main.pd").write(folder.resolve(BELA_PROJECT));
        } else {
            write(folder);
        }
        Exported exported = Exported.NOTHING.note("Copy the folder to the board, and in it run: make -C %s", SOURCE);
        return this == PD ? exported.note("Then move %s into Bela/projects", BELA_PROJECT) : exported;
    }

    private void write(Path folder) {
        examples().write(folder);
        sources("").write(folder.resolve(SOURCE));
    }

    private String host() {
        return name().toLowerCase(Locale.ROOT);
    }

    private Folder examples() {
        Folder folder = new Folder()
                .circuit("melody.gates", ExampleCircuits.melody())
                .circuit("sierpinski.gates", ExampleCircuits.sierpinski());
        return switch (this) {
            case PD ->
                folder.sources(host(), "gatebeat~-help.pd", "gatebeat-help.pd")
                        .circuit("corners.gates", ExampleCircuits.corners());
            case SUPERCOLLIDER ->
                folder.sources(host(), "Gatebeat.sc")
                        .text("HelpSource/Classes/Gatebeat.schelp", HostSources.text(host() + "/Gatebeat.schelp"));
            case CSOUND -> folder.sources(host(), "example.csd");
        };
    }

    private Folder sources(String settings) {
        Folder folder = new Folder()
                .text("plugin.mk", HostSources.text("plugin.mk"))
                .text("Makefile", settings + HostSources.text(host() + "/Makefile"));
        return switch (this) {
            case PD ->
                folder.sources(host(), "common.h", "signals.c", "lists.c").runtime("gatebeat_swap.h");
            case SUPERCOLLIDER -> folder.sources(host(), "ugen.cpp").runtime("gatebeat_file.h");
            case CSOUND -> folder.sources(host(), "opcodes.c").runtime("gatebeat_swap.h");
        };
    }

    private static void make(Path sources, @Nullable Path headers) {
        List<String> command = new ArrayList<>(List.of("make", "-s"));
        if (headers != null) {
            command.add("HEADERS=" + headers.toAbsolutePath());
        }
        try {
            Process make = new ProcessBuilder(command)
                    .directory(sources.toFile())
                    .redirectErrorStream(true)
                    .start();
            String printed = new String(make.getInputStream().readAllBytes(), Charset.defaultCharset());
            if (make.onExit().join().exitValue() != 0) {
                throw explain(sources, printed);
            }
        } catch (IOException failure) {
            throw new BadInputException(
                            "make is not installed. On Debian or Ubuntu: apt install build-essential. On macOS:"
                                    + " xcode-select --install. On Windows, run make in %s from MSYS2.",
                            sources)
                    .causedBy(failure);
        }
    }

    private static BadInputException explain(Path sources, String printed) {
        return printed.lines()
                .filter(line -> line.startsWith(MISSING))
                .map(line -> new BadInputException("%s", line.substring(MISSING.length())))
                .findFirst()
                .orElseGet(() -> new BadInputException(
                        "%s: it did not compile. docs/hosts.md lists the versions of the hosts that it is for.%n%s",
                        sources, printed.strip()));
    }
}
