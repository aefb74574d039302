package org.gatebeat.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.job.BadInputException;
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
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Transcribe a Commodore 64 tune as a MIDI file.",
            "Each voice gets a track, arpeggios become chords, and drums go to channel 10."
        },
        footer = {
            "  gatebeat sid pack -o demo.sid",
            "  gatebeat sid notes demo.sid -o demo.mid",
            "  gatebeat sid notes demo.sid --seconds 10 -o start.mid --sid again.sid"
        })
final class SidNotesCommand extends Subcommand {
    @Parameters(paramLabel = "X.sid", description = "The tune.")
    Path file;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "X.mid",
            description = "The MIDI file. Its piano roll is drawn beside it.")
    @Nullable
    Path output;

    @Option(
            names = "--seconds",
            paramLabel = "S",
            description = "How much to transcribe, as a tune has no end (default 180).")
    double seconds = 180;

    @Option(
            names = "--subtune",
            paramLabel = "N",
            description = "Which of its tunes, from 1 (default: its own choice).")
    @Nullable
    Integer subtune;

    @Option(
            names = "--sid",
            paramLabel = "Y.sid",
            description = "Also write the notes, played on the instruments that were found.")
    @Nullable
    Path replay;

    @Override
    Report run() {
        Tune tune = subtune == null ? Tune.read(file) : Tune.read(file).withSubtune(subtune);
        Path midi = Outputs.choose(output, Outputs.stem(file), "mid", List.of(file), PNG);
        if (!MidiFile.EXTENSIONS.contains(SafeFiles.extension(midi))) {
            throw new BadInputException("%s: notes are written as MIDI. Give a name that ends in .mid.", midi);
        }
        if (replay != null) {
            if (!SafeFiles.extension(replay).equals(Tune.EXTENSION)) {
                throw new BadInputException("%s: --sid writes a tune. Give a name that ends in .sid.", replay);
            }
            SafeFiles.requireWritable(replay, List.of(file));
        }
        Transcription transcription = Transcription.of(tune, seconds);
        Score score = transcription.song().score();
        MidiFile.write(score, midi);
        Report report = describe(transcription).wrote("output", midi);
        drawBeside(midi, report, png -> PianoRoll.write(score, String.valueOf(file.getFileName()), png));
        if (replay != null) {
            Packed packed = transcription.replay();
            SafeFiles.write(replay, partial -> Files.write(partial, packed.sid()));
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
