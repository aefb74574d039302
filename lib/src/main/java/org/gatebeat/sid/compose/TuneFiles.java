package org.gatebeat.sid.compose;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.sid.Tune;

/** The .sid files of some folders, each once however it is reached, and what messages call them together. */
record TuneFiles(String name, List<Path> files) {
    /** Leaves out those that are {@code taken}, and refuses sources that hold no others. */
    static TuneFiles find(List<Path> sources, Collection<Path> taken) {
        String name = sources.stream().map(Path::toString).collect(Collectors.joining(", "));
        Set<Path> seen = taken.stream().map(TuneFiles::real).collect(Collectors.toCollection(HashSet::new));
        List<Path> files = sources.stream()
                .flatMap(source -> Files.isRegularFile(source) ? Stream.of(source) : Tune.find(source).stream())
                .filter(file -> seen.add(real(file)))
                .toList();
        if (files.isEmpty()) {
            throw new BadInputException(
                    "%s: there is no .sid file in it%s. Give a folder of tunes.",
                    name, taken.isEmpty() ? "" : " that is not also for validation");
        }
        return new TuneFiles(name, files);
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException failure) {
            throw BadInputException.reading(file, failure);
        }
    }
}
