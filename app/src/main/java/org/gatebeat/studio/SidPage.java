package org.gatebeat.studio;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.gatebeat.SidModels;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.Limits;
import org.gatebeat.music.Key;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Score;
import org.gatebeat.plot.NoteTimes;
import org.gatebeat.sid.Credits;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.TuneSound;
import org.gatebeat.sid.compose.Composition;
import org.gatebeat.sid.notes.Arrangement;
import org.gatebeat.sid.notes.Arranger;
import org.gatebeat.sid.notes.Traits;
import org.gatebeat.sid.notes.Transcription;
import org.gatebeat.sid.pack.PackOptions;
import org.gatebeat.sid.pack.Packed;
import org.gatebeat.sid.pack.Packer;

/** Composes Commodore 64 tunes, and plays those and the user's own under a piano roll. */
final class SidPage implements Page {
    /** How much of a tune is shown and played, as it has no end. */
    private static final int OPENED_SECONDS = 180;

    @Override
    public String name() {
        return "sid";
    }

    @Override
    public String title() {
        return "C64";
    }

    @Override
    public Map<String, Route> routes() {
        return Map.of("compose", SidPage::compose, "open", SidPage::open, "wav", SidPage::wav);
    }

    private static Reply compose(Request request) {
        var wish = new org.gatebeat.sid.compose.Request(
                request.number("seconds"),
                new Sampling(request.number("temperature"), 1),
                request.has("file") ? Optional.of(tune(request.upload(), request)) : Optional.empty());

        return request.start(task -> {
            Composition made = SidModels.bundled().compose(wish, false, task.job());
            Score score = made.score().orElseThrow();
            String words = String.format(
                    Locale.ROOT,
                    "%s, %.0f beats a minute. It shares at most %d rows with a tune that the model learned.",
                    Key.of(score),
                    score.tempo().changes().getFirst().bpm(),
                    made.sharedPassage());
            show(
                    task,
                    made.packed().orElseThrow(),
                    score,
                    "tune-" + task.job().seed(),
                    "Seed " + task.job().seed(),
                    words);
        });
    }

    private static Reply open(Request request) {
        Path file = request.upload();
        String name = request.text("name");
        return request.start(task -> {
            if (MidiFile.recognises(file)) {
                Arrangement song = Arranger.arrange(file);
                Packed packed = Packer.pack(song.writes(), PackOptions.DEFAULT.withCut(true));
                String cut = packed.frames() < song.grid().frames()
                        ? " Only this much of it fits the machine's memory."
                        : "";
                show(task, packed, song.score(), name, name, "Arranged for three voices." + cut);
            } else {
                show(task, tune(file, request), name);
            }
        });
    }

    private static Reply wav(Request request) {
        Tune tune = tune(request.upload(), request);
        Path file = request.file("sound.wav");
        int seconds = request.whole("seconds", 1, Limits.COMPOSED_SECONDS);
        return request.start(task -> {
            Sound sound = sound(tune, seconds);
            long frames = Math.round(seconds * sound.format().rate());
            AudioFiles.write(Sounds.watched(sound, frames, "rendering", task.job()), file);
            task.offer("file", Reply.file(file));
            task.show(Map.of("ready", !task.job().isCancelled()));
        });
    }

    private static Tune tune(Path file, Request request) {
        Tune tune = Tune.read(file);
        return request.has("subtune") ? tune.withSubtune(request.whole("subtune", 1, Integer.MAX_VALUE)) : tune;
    }

    /** One that was opened. It is offered even with no notes, as it may play samples. */
    private static void show(Task task, Tune tune, String name) {
        Arrangement song = Transcription.evenIfSilent(tune, OPENED_SECONDS).song();
        Credits credits = tune.header().credits();
        String words = String.format(
                Locale.ROOT,
                "%s, %s. %s, %.0f beats a minute, %d instruments.",
                credits.author(),
                credits.released(),
                Traits.of(song).key(),
                song.bpm(),
                song.instruments().size());
        offer(task, tune, song.score(), song.seconds());
        task.show(Map.of(
                "name", name,
                "title", credits.title().isBlank() || credits.title().equals(Credits.UNKNOWN) ? name : credits.title(),
                "words", words,
                "roll", NoteTimes.of(song.score()),
                "rollStart", song.scoreStart(),
                "seconds", song.seconds(),
                "subtune", tune.subtune(),
                "subtunes", tune.header().subtunes()));
    }

    /** One that was made here, and so can run on a real machine by itself. */
    private static void show(Task task, Packed packed, Score score, String name, String title, String words) {
        offer(task, packed.tune(), score, packed.seconds());
        task.offer("prg", Reply.bytes(packed.prg()));
        task.show(Map.of(
                "name",
                name,
                "title",
                title,
                "words",
                words,
                "roll",
                NoteTimes.of(score),
                "seconds",
                packed.seconds(),
                "packed",
                true));
    }

    private static void offer(Task task, Tune tune, Score score, double seconds) {
        task.offer("sound", Reply.sound(sound(tune, seconds)));
        task.offer("sid", Reply.bytes(tune.toBytes()));
        task.offer("mid", Reply.bytes(MidiFile.bytes(score)));
    }

    private static Sound sound(Tune tune, double seconds) {
        Sound endless = new TuneSound(tune);
        return Sounds.take(endless, Math.round(seconds * endless.format().rate()));
    }
}
