package org.gatebeat.classify;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.job.Workers;
import org.gatebeat.table.Names;

/**
 * The sound files under a folder, in order of name. Hidden files and folders are passed over.
 *
 * @param notes what was left out, in sentences
 */
record ClipFolder(Path folder, List<Clip> clips, List<String> notes) {
    private static final int CLIPS_PER_REPORT = 64;

    /** Whether {@code data} is a folder or a sound, and so no table. */
    static boolean holdsSounds(Path data) {
        return Files.isDirectory(data) || (Files.isRegularFile(data) && isClip(data));
    }

    /** Whether {@code data} is to be read as sounds. It is refused if the circuit takes the other kind of data. */
    static boolean suits(Path data, InputStage.Columns input) {
        boolean listens = input.mel().isPresent();
        if (Files.exists(data) && listens != holdsSounds(data)) {
            throw new BadInputException(
                    listens
                            ? "%s: the circuit was trained on sounds. Give a sound file or a folder of them."
                            : "%s: it is a folder or a sound, but the circuit was trained on a table. Name a file of rows.",
                    data);
        }
        return listens;
    }

    /** A single sound file counts as a folder of one. */
    static ClipFolder of(Path data, DataOptions options) {
        if (namesColumns(options)) {
            throw new BadInputException(
                    "%s: sounds take their classes from their subfolders. Leave out the flags for columns and labels.",
                    data);
        }
        if (!Files.isDirectory(data)) {
            return new ClipFolder(data, List.of(new Clip(data, String.valueOf(data.getFileName()), "")), List.of());
        }
        List<Clip> clips = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (Path file : visibleFiles(data)) {
            Path within = data.relativize(file);
            String name = StreamSupport.stream(within.spliterator(), false)
                    .map(Path::toString)
                    .collect(Collectors.joining("/"));
            if (isClip(file)) {
                clips.add(new Clip(
                        file,
                        name,
                        within.getNameCount() > 1 ? within.getName(0).toString() : ""));
            } else {
                others.add(name);
            }
        }
        if (clips.isEmpty()) {
            throw new BadInputException(
                    "%s: it holds no WAV, AIFF, FLAC, MP3 or Ogg Vorbis files. Give a folder of sounds, or name a table.",
                    data);
        }
        clips.sort(Comparator.comparing(Clip::name));
        String note = data + ": left out files that are no readable sounds: "
                + Names.list(others.stream().sorted().toList()) + ".";
        return new ClipFolder(data, clips, others.isEmpty() ? List.of() : List.of(note));
    }

    /** Without the clips that lie in no subfolder. */
    ClipFolder labelled() {
        List<Clip> kept = clips.stream().filter(clip -> !clip.label().isEmpty()).toList();
        if (kept.isEmpty()) {
            throw new BadInputException(
                    "%s: no sound is in a subfolder. Give a folder with one subfolder of sounds for each class.",
                    folder);
        }
        List<String> said = new ArrayList<>(notes);
        if (kept.size() < clips.size()) {
            said.add(folder + ": left out " + (clips.size() - kept.size()) + " of " + clips.size()
                    + " sounds for being in no class's subfolder.");
        }
        return new ClipFolder(folder, kept, said);
    }

    /** The results of {@code work} on the clips from {@code from} up to {@code to}, which share the job's threads. */
    <T> List<T> map(int from, int to, Job job, IntFunction<T> work) {
        List<T> results = new ArrayList<>();
        try (Workers workers = new Workers(job.threads())) {
            for (int first = from; first < to; first += CLIPS_PER_REPORT) {
                int start = first;
                job.report(new Progress("listening", (double) first / clips.size(), first, "clips", ""));
                results.addAll(workers.map(Math.min(CLIPS_PER_REPORT, to - first), index -> work.apply(start + index)));
            }
        }
        return results;
    }

    private static boolean namesColumns(DataOptions options) {
        return options.window() > 1
                || options.task().equals(Optional.of(DataOptions.Task.REGRESS))
                || Stream.of(options.label(), options.ignore(), options.categorical())
                        .anyMatch(names -> !names.isEmpty())
                || Stream.of(options.labels(), options.header(), options.take()).anyMatch(Optional::isPresent);
    }

    /** A file with a sound's extension is meant as a clip, so if it cannot be read it is refused and not left out. */
    private static boolean isClip(Path file) {
        return AudioFiles.INPUT_EXTENSIONS.contains(SafeFiles.extension(file))
                || AudioFiles.kind(file).isPresent();
    }

    private static List<Path> visibleFiles(Path folder) {
        List<Path> files = new ArrayList<>();
        try {
            Files.walkFileTree(
                    folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
                        @Override
                        public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
                            return !inner.equals(folder) && isHidden(inner)
                                    ? FileVisitResult.SKIP_SUBTREE
                                    : FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                            if (!isHidden(file)) {
                                files.add(file);
                            }
                            return FileVisitResult.CONTINUE;
                        }

                        @Override
                        public FileVisitResult visitFileFailed(Path file, IOException failure) {
                            throw failure instanceof FileSystemLoopException
                                    ? new BadInputException(
                                            "%s: it links to a folder that holds it. Delete the link.", file)
                                    : BadInputException.reading(file, failure);
                        }
                    });
        } catch (IOException failure) {
            throw BadInputException.reading(folder, failure);
        }
        return files;
    }

    private static boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }
}
