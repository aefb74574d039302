package org.gatebeat.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.job.BadInputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Build an archive of Gatebeat that runs wherever it is unpacked.",
            "It holds launchers, jars, licences, the manual and shell completion."
        },
        footer = {"  gatebeat package"})
final class PackageCommand extends Subcommand {

    @Mixin
    Destination destination = Destination.endingIn(List.of("zip"));

    @Option(
            names = "--runtime",
            order = 2,
            description = "Add a Java runtime for this system and processor, so that no Java need be installed.")
    boolean runtime;

    @Override
    Report run() {
        String format = destination.format();
        String checkout = System.getProperty("gatebeat.checkout");
        if (checkout == null || !Files.isDirectory(Path.of(checkout, "packaging"))) {
            throw new BadInputException("an archive is built from the sources. Run ./gatebeat package in a checkout.");
        }
        Archive archive = new Archive(Path.of(checkout), runtime);
        Path output = destination.chooseAs(format, archive.name(), List.of());
        archive.write(output);
        return new Report()
                .field("folder", archive.name())
                .field("runtime", runtime)
                .wrote("output", output)
                .line("Unzip it anywhere and run %s/bin/gatebeat", archive.name());
    }
}
