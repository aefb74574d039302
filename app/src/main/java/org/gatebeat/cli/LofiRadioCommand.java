package org.gatebeat.cli;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.Stream;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundStream;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.Speakers;
import org.gatebeat.job.BadInputException;
import org.gatebeat.lofi.Mix;
import org.gatebeat.lofi.Radio;
import org.gatebeat.lofi.Track;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Play new tracks without end, until Ctrl-C.",
            "Each is announced with a seed, from which lofi make makes it again."
        },
        footer = {
            "  gatebeat lofi radio --stdout --seconds 5 > sample.wav",
            "  gatebeat lofi radio --mood sleepy --seconds 5"
        })
final class LofiRadioCommand extends Subcommand {
    @Option(
            names = "--stdout",
            order = 1,
            description = "Stream WAV to standard output, as fast as it is read, instead of playing.")
    boolean stream;

    @Option(
            names = "--raw",
            order = 2,
            description = "The same with no header: 16-bit little-endian stereo at 44,100 Hz.")
    boolean raw;

    @Option(
            names = "--seconds",
            order = 3,
            paramLabel = "SECONDS",
            converter = Numbers.Duration.class,
            description = "Stop after this much sound. Default: until Ctrl-C.")
    @Nullable
    Double seconds;

    @Mixin
    LofiFlags flags;

    @Override
    Report run() {
        boolean onScreen = Stream.ofNullable(System.console()).anyMatch(Console::isTerminal);
        if ((stream || raw) && (json || onScreen)) {
            throw new BadUsage("The sound takes standard output. Pipe it to a player or a file, and leave out --json.");
        }
        Report report = new Report().line("Played from --seed %d", flags.seed.value);
        Sound radio = new Radio(flags.options(), flags.seed.value, track -> announce(track, report));
        long frames = seconds == null ? Long.MAX_VALUE : Math.round(seconds * Mix.RATE);
        Sound stoppable = Sounds.watched(
                Sounds.take(radio, frames), 0, "playing", plainJob().withListener(_ -> {}));
        if (stream || raw) {
            send(stoppable);
        } else {
            play(stoppable);
        }
        return report;
    }

    private void announce(Track track, Report report) {
        terminal.note(track.summary() + ", --seed " + track.seed());
        LofiMakeCommand.loops(track).forEach(terminal::note);
        if (track.seed() == flags.seed.value) {
            report.fields(track.facts());
        }
    }

    private static void play(Sound radio) {
        try {
            Speakers.play(radio);
        } catch (BadInputException fault) {
            throw new BadInputException(
                            "There is no sound card to play on, or it has stopped. Pipe the radio to a player instead:"
                                    + " gatebeat lofi radio --stdout | ffplay -")
                    .causedBy(fault);
        }
    }

    /** Closing the stream also keeps the report's text out of the sound. */
    private void send(Sound radio) {
        boolean toFile = StandardOutput.isFile();
        try (OutputStream out = new FileOutputStream(FileDescriptor.out)) {
            if (raw) {
                SoundStream.raw(radio, out);
            } else {
                SoundStream.wav(radio, out);
            }
        } catch (IOException hungUp) {
            if (toFile) {
                throw new BadInputException(StandardOutput.LOST).causedBy(hungUp);
            }
            // A listener who leaves is the usual end of a stream.
            terminal.note("The stream has ended: " + hungUp.getMessage() + ".");
        }
    }
}
