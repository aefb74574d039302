package org.gatebeat.cli;

import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gatebeat.classify.DataOptions;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.osc.OscOptions;
import org.gatebeat.osc.OscServer;
import org.gatebeat.osc.Teacher;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Teach a circuit by example and play it, live over OSC.",
            "It takes Wekinator's messages on Wekinator's ports, until Ctrl-C. Examples and circuits go to one folder."
        },
        footer = {
            "  printf 'x,gesture\\n0.1,1\\n0.2,1\\n0.8,2\\n0.9,2\\n' > gestures.csv",
            "  gatebeat train gestures.csv --gates 16 -o gestures.gates",
            "  gatebeat osc gestures.gates --port 0 --time 1"
        })
final class OscCommand extends Subcommand {
    private static final String LOOPBACK = "127.0.0.1";

    private static final Pattern HOST_AND_PORT = Pattern.compile("(?:(.+):)?(\\d{1,5})");

    @Parameters(arity = "0..1", paramLabel = "CIRCUIT", description = "A .gates file to start running at once.")
    @Nullable
    Path circuit;

    @Option(
            names = "--folder",
            order = 1,
            paramLabel = "DIR",
            description = "The only place where messages read and write. Default: gatebeat-osc.")
    Path folder = Path.of("gatebeat-osc");

    @Option(
            names = "--task",
            order = 2,
            paramLabel = "KIND",
            description = "classify, or regress for continuous outputs. Default: classes for one output of whole"
                    + " numbers, unless they are just 0 and 1.")
    DataOptions.@Nullable Task task;

    @Option(
            names = "--port",
            order = 3,
            paramLabel = "PORT",
            converter = Numbers.Port.class,
            description = "Where to listen; 0 takes any that is free. Default: " + OscOptions.LISTEN_PORT + ".")
    int port = OscOptions.LISTEN_PORT;

    @Option(
            names = "--listen",
            order = 4,
            paramLabel = "ADDRESS",
            description = "0.0.0.0 lets in anyone on the network. Default: " + LOOPBACK + ", this machine only.")
    String listen = LOOPBACK;

    @Option(
            names = "--send",
            order = 5,
            paramLabel = "[HOST:]PORT",
            description = "Where outputs go. Default: " + OscOptions.REPLY_PORT + " on this machine.")
    String to = String.valueOf(OscOptions.REPLY_PORT);

    @Option(
            names = "--inputs-at",
            order = 6,
            paramLabel = "/PATH",
            description = "The address of inputs. Default: " + OscOptions.INPUTS + ".")
    String inputAddress = OscOptions.INPUTS;

    @Option(
            names = "--outputs-at",
            order = 7,
            paramLabel = "/PATH",
            description = "The address of outputs. Default: " + OscOptions.OUTPUTS + ".")
    String outputAddress = OscOptions.OUTPUTS;

    @Mixin
    ServingOption serving;

    @Mixin
    SeedOption seed;

    @Mixin
    ThreadsOption threads;

    @Override
    Report run() {
        OscOptions options = BadUsage.blamingFlags(this::options);
        Job job = threads.applyTo(Job.seeded(seed.value));
        // Ctrl-C stops the job, but training shows no bar among the notes.
        terminal.watch(job);
        try (Teacher teacher = new Teacher(folder, Optional.ofNullable(task));
                OscServer server = new OscServer(teacher, options, job, terminal::note)) {
            Report report = report(server.address(), options, teacher);
            if (circuit != null) {
                report.line("Running %s: %s", circuit, teacher.start(circuit));
                server.startRunning();
            } else {
                server.startRehearsed();
            }
            announce(report);
            serving.await(job);
        }
        return Report.ANNOUNCED;
    }

    private Report report(InetSocketAddress address, OscOptions options, Teacher teacher) {
        InetSocketAddress reply = options.reply();
        return new Report()
                .line("Listening for %s on %s port %d", inputAddress, address.getHostString(), address.getPort())
                .line("Sending %s to %s port %d", outputAddress, reply.getHostString(), reply.getPort())
                .line("%,d examples in %s", teacher.examples(), folder)
                .field("address", address.getHostString())
                .field("port", address.getPort())
                .field("send_address", reply.getHostString())
                .field("send_port", reply.getPort())
                .field("folder", folder)
                .field("examples", teacher.examples());
    }

    private OscOptions options() {
        Matcher reply = HOST_AND_PORT.matcher(to);
        if (!reply.matches()) {
            throw new BadUsage(
                    "--send is '" + to + "', but must be a port, or a host and port such as 192.168.1.5:12000.");
        }
        int replyPort = Limits.within("The port of --send", Integer.parseInt(reply.group(2)), 1, Numbers.LAST_PORT);
        return new OscOptions(
                socket("--listen", listen, port),
                socket("--send", Objects.requireNonNullElse(reply.group(1), LOOPBACK), replyPort),
                inputAddress,
                outputAddress);
    }

    private static InetSocketAddress socket(String flag, String host, int number) {
        InetSocketAddress socket = new InetSocketAddress(host, number);
        if (socket.isUnresolved()) {
            throw new BadInputException("%s names the host '%s', which is unknown. Give its IP address.", flag, host);
        }
        return socket;
    }
}
