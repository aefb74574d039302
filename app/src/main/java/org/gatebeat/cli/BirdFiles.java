package org.gatebeat.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.gatebeat.Source;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.bird.Aviary;
import org.gatebeat.bird.BirdFile;
import org.gatebeat.bird.Patch;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;

/** How the bird commands find their inputs and leave their results. */
final class BirdFiles {

    static final String PATCH_HELP = "A .bird file, a folder of them, or bird:NAME (" + Aviary.LISTED + ").";

    private BirdFiles() {}

    /** By its name, so that a damaged one is reported. The sound beside a patch is not one. */
    static boolean isRecording(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return AudioFiles.INPUT_EXTENSIONS.contains(SafeFiles.extension(file))
                && !name.endsWith("." + BirdFile.EXTENSION + Subcommand.WAV);
    }

    /** The wanted files of a folder in order of name, hidden ones aside. There is at least one. */
    static List<Path> in(Path folder, Predicate<Path> wanted, String what) {
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> found = files.filter(
                            file -> !String.valueOf(file.getFileName()).startsWith("."))
                    .filter(file -> wanted.test(file) && !Files.isDirectory(file))
                    .sorted()
                    .toList();
            if (found.isEmpty()) {
                throw new BadInputException("%s: it holds no %s. Name the folder that has them.", folder, what);
            }
            return found;
        } catch (IOException failure) {
            throw BadInputException.reading(folder, failure);
        }
    }

    /** The sources with each folder replaced by its patches. With none, the bundled birds. */
    static List<String> expanded(List<String> sources) {
        if (sources.isEmpty()) {
            return Aviary.NAMES.stream().map(name -> Aviary.PREFIX + name).toList();
        }
        return sources.stream()
                .flatMap(source -> Source.parse(source)
                        .file()
                        .filter(Files::isDirectory)
                        .map(folder -> in(folder, BirdFile::recognises, ".bird files").stream()
                                .map(Path::toString))
                        .orElse(Stream.of(source)))
                .toList();
    }

    /** The patches, each of which must sound. */
    static List<Patch> open(List<String> sources) {
        return sources.stream()
                .map(source -> BadInputException.naming(
                        source, () -> Aviary.open(source).requireSound()))
                .toList();
    }

    static int parameters(List<Patch> patches) {
        return patches.stream().mapToInt(Patch::parameters).sum();
    }

    /** Those that are files, which must not be overwritten. */
    static List<Path> inputs(List<String> sources) {
        return sources.stream()
                .flatMap(source -> Source.parse(source).file().stream())
                .toList();
    }

    /** Writes a patch and its sound beside it, and adds both to the report. */
    static Report save(Patch patch, Path file, Report report) {
        Path wav = SafeFiles.beside(file, Subcommand.WAV);
        BirdFile.write(patch, file);
        AudioFiles.write(patch.sound(), wav);
        return report.fields(patch.facts()).wrote("output", file).wrote("wav", wav);
    }

    /** Does the work for each file until Ctrl-C, going on past a bad one. Returns the fault of each bad one. */
    static List<String> each(List<Path> files, Terminal terminal, Consumer<Path> work) {
        List<String> skipped = new ArrayList<>();
        for (int index = 0; index < files.size() && !terminal.isInterrupted(); index++) {
            try {
                work.accept(files.get(index));
            } catch (BadInputException fault) {
                skipped.add(String.valueOf(fault.in(files.get(index)).getMessage()));
                terminal.skip(skipped.getLast());
            }
        }
        return skipped;
    }
}
