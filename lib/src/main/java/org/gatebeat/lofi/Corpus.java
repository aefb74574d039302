package org.gatebeat.lofi;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.job.Workers;
import org.gatebeat.music.Chart;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Score;

/** The chord charts and drum patterns in some files and folders. */
public final class Corpus {
    private static final List<String> CHART_EXTENSIONS = List.of("txt", "chords", "chart", "text");
    private static final int HEAP_PER_CHORD = 200;

    private record Contents(Path file, List<Chart> charts, Grooves grooves, Optional<String> fault) {
        static Contents skipped(Path file, BadInputException fault) {
            return new Contents(
                    file,
                    List.of(),
                    Grooves.NONE,
                    Optional.ofNullable(fault.in(file).getMessage()));
        }
    }

    private final List<Contents> contents = new ArrayList<>();

    private Corpus() {}

    /**
     * Reads MIDI files and charts. Folders are searched at any depth, by extension. A bad file is skipped, but there
     * must be some chords or drums.
     */
    public static Corpus read(List<Path> places, Job job) {
        Corpus corpus = new Corpus();
        List<Path> found = places.stream()
                .flatMap(place -> corpus.search(place).stream())
                .distinct()
                .toList();
        AtomicLong chords = new AtomicLong();
        Thread caller = Thread.currentThread();
        try (Workers workers = new Workers(job.threads())) {
            corpus.contents.addAll(workers.map(found.size(), index -> {
                if (job.isCancelled()) {
                    throw new BadInputException("Interrupted while reading. Nothing was saved.");
                }
                Contents read = contents(found.get(index));
                long sum = chords.addAndGet(chords(read.charts()));
                Limits.within("The number of chords", sum, 0, Limits.TRAINING_CHORDS);
                Limits.requireHeap("Holding the chords", HEAP_PER_CHORD * sum);
                if (Thread.currentThread().equals(caller)) {
                    job.report(new Progress("reading", (double) index / found.size(), index, "files", ""));
                }
                return read;
            }));
        }
        return corpus.requireMusic(places);
    }

    static long chords(List<Chart> charts) {
        return charts.stream().mapToLong(chart -> chart.changes().size()).sum();
    }

    /** The files that were read, whether or not they had chords. */
    public List<Path> files() {
        return contents.stream()
                .filter(read -> read.fault().isEmpty())
                .map(Contents::file)
                .toList();
    }

    /** What was wrong with each file that was not read, starting with its name. */
    public List<String> skipped() {
        return contents.stream().flatMap(read -> read.fault().stream()).toList();
    }

    public List<Chart> charts() {
        return contents.stream().flatMap(read -> read.charts().stream()).toList();
    }

    /** How many chords the charts have in all. */
    public long chords() {
        return chords(charts());
    }

    /** How many bars and fills of drumming were found. */
    public int drumPatterns() {
        Grooves grooves = grooves();
        return grooves.kicks().size() + grooves.fills().size();
    }

    Grooves grooves() {
        return Grooves.all(contents.stream().map(Contents::grooves).toList());
    }

    private Corpus requireMusic(List<Path> places) {
        if (charts().isEmpty() && grooves().isEmpty()) {
            String where = places.stream().map(Path::toString).collect(Collectors.joining(", "));
            List<String> skipped = skipped();
            if (files().isEmpty() && skipped.size() == 1) {
                throw new BadInputException("%s", skipped.getFirst());
            }
            throw new BadInputException(
                    "%s: found no chords to learn. Give MIDI files with harmony, or .txt charts such as"
                            + " | Dm7 G7 | Cmaj7 |.%s",
                    where,
                    skipped.stream()
                            .limit(10)
                            .map(fault -> "\nSkipped " + fault)
                            .collect(Collectors.joining()));
        }
        return this;
    }

    private static Contents contents(Path file) {
        try {
            if (!MidiFile.EXTENSIONS.contains(SafeFiles.extension(file)) && !MidiFile.recognises(file)) {
                return new Contents(file, Chart.read(file), Grooves.NONE, Optional.empty());
            }
            Score score = MidiFile.read(file);
            return new Contents(file, Chart.of(score).stream().toList(), Grooves.of(score), Optional.empty());
        } catch (BadInputException fault) {
            return Contents.skipped(file, fault);
        }
    }

    private Set<Path> search(Path place) {
        Set<Path> found = new TreeSet<>();
        try {
            Files.walkFileTree(
                    place, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes facts) {
                            if (file.equals(place) || (facts.isRegularFile() && isMusic(file))) {
                                found.add(file);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                            if (file.equals(place)) {
                                throw failure;
                            }
                            contents.add(Contents.skipped(file, BadInputException.reading(file, failure)));
                            return FileVisitResult.CONTINUE;
                        }
                    });
        } catch (IOException failure) {
            throw BadInputException.reading(place, failure);
        }
        return found;
    }

    private static boolean isMusic(Path file) {
        String extension = SafeFiles.extension(file);
        return !file.getFileName().toString().startsWith(".")
                && (MidiFile.EXTENSIONS.contains(extension) || CHART_EXTENSIONS.contains(extension));
    }
}
