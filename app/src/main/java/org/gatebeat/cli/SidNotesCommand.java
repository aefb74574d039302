package org.gatebeat.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Score;
import org.gatebeat.plot.PianoRoll;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.notes.Arrangement;
import org.gatebeat.sid.notes.Traits;
import org.gatebeat.sid.notes.Transcription;
import org.gatebeat.sid.pack.Packed;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Transcribe a Commodore 64 tune as a MIDI file.",
            "Each voice gets a track, arpeggios become chords, and drums go to channel 10. Beside the file it"
                    + " leaves a piano roll."
        },
        footer = {
            "  gatebeat sid pack -o demo.sid",
            "  gatebeat sid notes demo.sid -o demo.mid",
            "  gatebeat sid notes demo.sid --seconds 10 -o start.mid --sid again.sid"
        })
final class SidNotesCommand extends Subcommand {
    @Parameters(paramLabel = "TUNE", description = "A .sid file.")
    Path file;

    @Mixin
    Destination destination = Destination.endingIn(MidiFile.EXTENSIONS);

    @Option(
            names = "--seconds",
            order = 1,
            paramLabel = "SECONDS",
            converter = Numbers.Duration.class,
            description = "How much to transcribe, as a tune has no end. Default: 180.")
    double seconds = 180;

    @Mixin
    SubtuneOption subtune;

    @Option(
            names = "--sid",
            order = 2,
            paramLabel = "FILE",
            description = "Also write the notes, played on the instruments that were found.")
    @Nullable
    Path replay;

    @Override
    Report run() {
        BadUsage.requireEnding("--sid", replay, List.of(Tune.EXTENSION));
        Path midi = destination.choose(SafeFiles.stem(file), List.of(file), PNG);
        destination.reserve(replay, List.of(file));
        Tune tune = subtune.read(file);
        Transcription transcription = Transcription.of(tune, seconds);
        Score score = transcription.song().score();
        MidiFile.write(score, midi);
        Report report = describe(transcription).wrote("output", midi);
        drawBeside(midi, report, png -> PianoRoll.write(score, String.valueOf(file.getFileName()), png));
        if (replay != null) {
            Packed packed = transcription.replay();
            SafeFiles.write(replay, draft -> Files.write(draft, packed.sid()));
            report.wrote("sid", replay).field("sid_seconds", packed.seconds());
            if (packed.frames() < transcription.song().grid().frames()) {
                report.line("Only its first %.0f seconds fit the machine's memory.", packed.seconds());
            }
        }
        return report;
    }

    private static Report describe(Transcription transcription) {
        Arrangement song = transcription.song();
        Traits traits = Traits.of(song);
        long cents = Math.round(100 * song.tuning());
        int instruments = song.instruments().size();
        double kept = transcription.fidelity().share();
        return new Report()
                .line(
                        "%,d notes on %d instruments, in %s, tuned %+d cents",
                        traits.notes(), instruments, traits.key(), cents)
                .line(
                        "%.3g frames a row, %d rows a bar, %.0f beats a minute",
                        song.grid().rowFrames(), song.meter().rowsPerBar(), song.bpm())
                .line("Played again, they keep the pitch in %.1f%% of frames", 100 * kept)
                .field("notes", traits.notes())
                .field("instruments", instruments)
                .field("key", traits.key().toString())
                .field("tuning_cents", cents)
                .field("row_frames", song.grid().rowFrames())
                .field("rows_per_bar", song.meter().rowsPerBar())
                .field("bpm", song.bpm())
                .field("seconds", song.seconds())
                .field("midi_start", song.scoreStart())
                .field("pitch_kept", kept)
                .field("key_share", traits.keyShare())
                .field("notes_per_second", traits.notesPerSecond())
                .field("bar_repetition", traits.barRepetition());
    }
}
