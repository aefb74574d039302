package org.gatebeat.lofi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.job.Workers;
import org.gatebeat.music.Note;
import org.gatebeat.music.Part;
import org.gatebeat.music.Score;
import org.gatebeat.music.Tempo;

/**
 * One composed track, or several in a row. Its sound is made as it is read.
 *
 * <pre>{@code
 * Mix mix = Mix.compose(new LofiOptions.Builder().mood(Mood.SAD).build(), OptionalDouble.empty(), false, Job.seeded(7));
 * AudioFiles.write(mix.sound(), Path.of("rain.wav"));
 * MidiFile.write(mix.score(), Path.of("rain.mid"));
 * }</pre>
 */
public final class Mix {
    /** Frames a second. */
    public static final int RATE = Band.RATE;

    private static final int FRAME_BYTES = 2 * Short.BYTES;

    /** Anything shorter is one track. */
    private static final long ONE_TRACK_FRAMES = 200L * Band.RATE;

    private static final long SHORTEST_LAST_FRAMES = 60L * Band.RATE;

    private final LofiOptions options;
    private final List<Track> tracks;
    private final boolean loop;

    /** By track. They take a rehearsal to find, and are kept; a band may hold megabytes of drums, and is not. */
    private final Map<Integer, Double> gains = new ConcurrentHashMap<>();

    private Mix(LofiOptions options, List<Track> tracks, boolean loop) {
        this.options = options;
        this.tracks = List.copyOf(tracks);
        this.loop = loop;
    }

    /**
     * Composes by the job's seed. If the job is cancelled, a mix ends with the tracks that it has.
     *
     * @param seconds the exact length; with none, one track of about two minutes
     * @param loop whether its end runs seamlessly into its start
     */
    public static Mix compose(LofiOptions options, OptionalDouble seconds, boolean loop, Job job) {
        if (seconds.isEmpty()) {
            return new Mix(options, List.of(Composer.compose(options, OptionalLong.empty(), loop, job.seed())), loop);
        }
        LofiOptions.require("The length", seconds.getAsDouble(), 1, Limits.MIX_SECONDS, "seconds");
        long frames = Math.round(seconds.getAsDouble() * Band.RATE);
        List<Track> tracks = new ArrayList<>();
        long left = frames;
        long seed = job.seed();
        while (left > ONE_TRACK_FRAMES) {
            Track track = Composer.compose(options, OptionalLong.empty(), false, seed);
            if (left - track.frames() < SHORTEST_LAST_FRAMES) {
                break;
            }
            tracks.add(track);
            left -= track.frames();
            seed = track.nextSeed();
            job.report(new Progress("composing", 1 - (double) left / frames, tracks.size(), "tracks", ""));
            if (job.isCancelled()) {
                return new Mix(options, tracks, loop);
            }
        }
        tracks.add(Composer.compose(options, OptionalLong.of(left), loop && tracks.isEmpty(), seed));
        return new Mix(options, tracks, loop);
    }

    public List<Track> tracks() {
        return tracks;
    }

    public long frames() {
        return tracks.stream().mapToLong(Track::frames).sum();
    }

    /** In 16-bit stereo at 44.1 kHz. */
    public Sound sound() {
        return heard(Band.EVERYONE);
    }

    /** One layer. The layers add up to {@link #sound}, but for rounding. */
    public Sound stem(Stem stem) {
        return heard(Set.of(stem));
    }

    /** Writes {@link #sound} in the format of the file's extension, and returns the frames written before any cancelling. */
    public long write(Path file, Job job) {
        if (SafeFiles.extension(file).equals("wav") && frames() * FRAME_BYTES >= Limits.WAV_BYTES) {
            throw new BadInputException(
                    "%s: a WAV file cannot pass 4 GB, about 6.7 hours. Write a .flac file instead.", file);
        }
        return AudioFiles.write(Sounds.watched(sound(), frames(), "rendering", job), file);
    }

    /** Writes each {@link #stem} to its file, on the job's threads. Once the job is cancelled, no more are begun. */
    public void writeStems(Function<Stem, Path> files, Job job) {
        Stem[] stems = Stem.values();
        try (Workers workers = new Workers(Math.min(job.threads(), stems.length))) {
            workers.run(stems.length, (index, worker) -> {
                Stem stem = stems[index];
                Job shown = worker == 0 ? job : job.withListener(_ -> {});
                if (!job.isCancelled()) {
                    AudioFiles.write(
                            Sounds.watched(stem(stem), frames(), "rendering " + stem, shown), files.apply(stem));
                }
            });
        }
    }

    /** The notes of all its tracks, on the instruments of the first. */
    public Score score() {
        List<Part> band = tracks.getFirst().score().parts();
        List<List<Note>> notes =
                band.stream().<List<Note>>map(_ -> new ArrayList<>()).toList();
        List<Tempo.Change> tempo = new ArrayList<>();
        double end = 0;
        for (Track track : tracks) {
            // Every track but the last is whole bars, to within a frame.
            double start = Math.rint(end);
            tempo.add(new Tempo.Change(start, track.bpm()));
            for (int part = 0; part < band.size(); part++) {
                for (Note note : track.score().parts().get(part).notes()) {
                    notes.get(part).add(note.later(start));
                }
            }
            end = start + track.score().beats();
        }
        List<Part> parts = IntStream.range(0, band.size())
                .mapToObj(index -> {
                    Part part = band.get(index);
                    return new Part(part.name(), part.channel(), part.program(), notes.get(index));
                })
                .toList();
        return new Score(parts, new Tempo(tempo), Section.BEATS, end);
    }

    /** The chord charts of its tracks, as text. */
    public String chart() {
        return tracks.stream().map(Track::chart).collect(Collectors.joining("\n"));
    }

    /** A loop is cut from the middle of its own repeats, so that what rings past its end is there at its start. */
    private Sound heard(Set<Stem> stems) {
        int count = tracks.size();
        if (!loop) {
            return new Playlist(this::recording, count, true, stems).limited();
        }
        Playlist repeats = new Playlist(index -> recording((index + count - 1) % count), count + 2, false, stems);
        return Sounds.take(Sounds.skip(repeats.limited(), tracks.getLast().frames()), frames());
    }

    private Recording recording(int number) {
        Track track = tracks.get(number);
        Band band = Band.of(track, number, options);
        return new Recording(band, gains.computeIfAbsent(number, _ -> band.gain(track.frames())), track.frames());
    }
}
