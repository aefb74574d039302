package org.gatebeat.cli;

import java.net.URI;
import java.util.Optional;
import org.gatebeat.Source;
import org.gatebeat.job.Job;
import org.gatebeat.studio.Studio;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Open the studio: see, hear and bend circuits in a browser.",
            "It serves this machine only, until Ctrl-C."
        },
        footer = {
            "  gatebeat random --seed 7 -o seven.gates",
            "  gatebeat studio seven.gates --no-open --port 0 --time 1"
        })
final class StudioCommand extends Subcommand {
    /** The same each time, since a browser keeps its saved work by address. */
    private static final int USUAL_PORT = 8416;

    @Parameters(
            arity = "0..1",
            paramLabel = "SOUND",
            description = "A circuit to bend, or any other sound to start from.")
    @Nullable
    String sound;

    @Option(
            names = "--port",
            order = 1,
            paramLabel = "PORT",
            converter = Numbers.Port.class,
            description = "Where to listen; 0 takes any that is free. Default: " + USUAL_PORT
                    + ", or another if that is taken.")
    @Nullable
    Integer port;

    @Option(names = "--no-open", order = 2, description = "Only print the address.")
    boolean noOpen;

    @Mixin
    ServingOption serving;

    @Override
    Report run() {
        Optional<Source> opened = Optional.ofNullable(sound).map(Source::parse);
        try (Studio studio = Studio.start(opened, port == null ? USUAL_PORT : port, port == null);
                BrowserOpener browser = new BrowserOpener(terminal)) {
            Job job = plainJob();
            URI address = studio.address();
            announce(new Report()
                    .line("%s", address)
                    .field("address", address.toString())
                    .field("port", address.getPort()));
            terminal.note((studio.notice() + " The studio is running. Ctrl-C stops it.").strip());
            if (!noOpen) {
                browser.open(address);
            }
            serving.await(job);
        }
        return Report.ANNOUNCED;
    }
}
