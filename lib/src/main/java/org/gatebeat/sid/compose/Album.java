package org.gatebeat.sid.compose;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.job.Workers;
import org.gatebeat.music.MidiFile;

/**
 * A folder to compose tunes into. They are numbered on from those that are there, and programs are sorted into a
 * subfolder for each {@link Trial}.
 *
 * @param prg whether each packed tune gets a program for a real machine
 * @param wav whether each tune that runs gets a recording
 */
public record Album(Path folder, boolean prg, boolean wav) {
    private static final String STEM = "tune-";
    private static final int TUNES_A_THREAD = 4;

    /** A claim keeps other processes off a name, and this keeps other threads off it. */
    private static final Set<Path> WRITING = ConcurrentHashMap.newKeySet();

    /** A tune that was written. The first of its files is the main one, and the rest is as in {@link Composition}. */
    public record Track(List<Path> files, double seconds, Trial trial, int sharedPassage, int draws) {}

    /** Composes on all of the job's threads. If the job is cancelled, it returns those that are finished. */
    public List<Track> fill(Composer composer, Request request, int count, boolean allowCopies, Job job) {
        Limits.within("The number of tunes", count, 1, Limits.COMPOSED_TUNES);
        long first = firstFreeNumber();
        List<Track> tracks = new ArrayList<>();
        try (Workers workers = new Workers(job.threads())) {
            while (tracks.size() < count && !job.isCancelled()) {
                int done = tracks.size();
                int batch = Math.min(count - done, TUNES_A_THREAD * job.threads());
                workers.map(
                                batch,
                                index -> Optional.of(job.chunk((long) done + index))
                                        .filter(own -> !own.isCancelled())
                                        .map(own -> composer.compose(request, allowCopies, own))
                                        .filter(_ -> !job.isCancelled())
                                        .map(made -> write(made, first + done + index)))
                        .forEach(track -> track.ifPresent(tracks::add));
                job.report(new Progress("composing", (double) tracks.size() / count, tracks.size(), "tunes", ""));
            }
        }
        return tracks;
    }

    private Track write(Composition made, long number) {
        boolean sorted = made.draft().content() instanceof Draft.Program;
        Path place = sorted ? SafeFiles.requireFolder(subfolder(made.trial())) : folder;
        String ending = made.tune().isPresent() ? ".sid" : ".wav";
        for (long free = number; ; free++) {
            Path stem = place.resolve(STEM + free);
            if (WRITING.add(stem)) {
                try {
                    if (SafeFiles.claim(SafeFiles.beside(stem, ending))) {
                        return write(made, stem);
                    }
                } finally {
                    WRITING.remove(stem);
                }
            }
        }
    }

    private Track write(Composition made, Path stem) {
        List<Path> files = new ArrayList<>();
        made.tune().ifPresent(tune -> files.add(write(SafeFiles.beside(stem, ".sid"), tune.toBytes())));
        made.packed()
                .filter(_ -> prg)
                .ifPresent(packed -> files.add(write(SafeFiles.beside(stem, ".prg"), packed.prg())));
        if (made.tune().isEmpty() || (wav && made.trial() != Trial.CRASHED)) {
            files.add(SafeFiles.beside(stem, ".wav"));
            AudioFiles.write(made.sound(), files.getLast());
        }
        made.score().ifPresent(score -> files.add(write(SafeFiles.beside(stem, ".mid"), MidiFile.bytes(score))));
        return new Track(List.copyOf(files), made.seconds(), made.trial(), made.sharedPassage(), made.draws());
    }

    private long firstFreeNumber() {
        List<Path> places = new ArrayList<>(List.of(SafeFiles.requireFolder(folder)));
        Stream.of(Trial.values())
                .map(this::subfolder)
                .filter(Files::isDirectory)
                .forEach(places::add);
        return 1 + places.stream().mapToLong(Album::highestNumber).max().orElse(0);
    }

    private static long highestNumber(Path place) {
        try (Stream<Path> files = Files.list(place)) {
            return files.map(file -> file.getFileName().toString().toLowerCase(Locale.ROOT))
                    .filter(name -> name.matches(STEM + "\\d{1,18}\\..*"))
                    .mapToLong(name -> Long.parseLong(name.substring(STEM.length(), name.indexOf('.'))))
                    .max()
                    .orElse(0);
        } catch (IOException failure) {
            throw BadInputException.reading(place, failure);
        }
    }

    private Path subfolder(Trial trial) {
        return folder.resolve(trial.name().toLowerCase(Locale.ROOT));
    }

    private static Path write(Path file, byte[] bytes) {
        SafeFiles.write(file, draft -> Files.write(draft, bytes));
        return file;
    }
}
