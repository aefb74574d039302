package org.gatebeat.sid.compose;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.gatebeat.job.Workers;
import org.gatebeat.sid.Tune;
import org.jspecify.annotations.Nullable;

/**
 * The tunes of some folders, as far as they fit in memory. They are read in random order, so any number of them is a
 * fair sample.
 *
 * @param examined how many of the {@code found} files were tried
 * @param skipped how many could not be used, by the reason
 */
record Corpus<T extends Study>(List<T> tunes, int found, int examined, Map<String, Integer> skipped) {
    private static final int FILES_A_THREAD = 8;

    private record Reading<T>(@Nullable T study, int units, String reason, String message) {}

    /**
     * Tries at most {@code mostFiles} of the {@code found}, and ends early once it is {@code late} and has two tunes.
     */
    static <T extends Study> Corpus<T> read(
            TuneFiles found,
            Representation<T> representation,
            int frames,
            int mostFiles,
            BooleanSupplier late,
            Job job) {
        List<Path> files = new ArrayList<>(found.files());
        Collections.shuffle(files, job.random(0));
        int wanted = Math.min(mostFiles, files.size());
        List<T> tunes = new ArrayList<>();
        Map<String, Integer> skipped = new TreeMap<>();
        String example = "";
        long bytesLeft = Math.min(Limits.CORPUS_BYTES, Limits.usableHeap() / 2);
        long unitsLeft = Limits.CORPUS_UNITS;
        int examined = 0;
        try (Workers workers = new Workers(job.threads())) {
            reading:
            while (examined < wanted && !job.isCancelled() && (tunes.size() < 2 || !late.getAsBoolean())) {
                List<Path> next = files.subList(examined, Math.min(wanted, examined + FILES_A_THREAD * job.threads()));
                for (Reading<T> one :
                        workers.map(next.size(), index -> read(next.get(index), representation, frames))) {
                    T study = one.study();
                    if (study == null) {
                        skipped.merge(one.reason(), 1, Integer::sum);
                        example = one.message();
                    } else {
                        bytesLeft -= study.bytes() + (long) Integer.BYTES * one.units();
                        unitsLeft -= one.units();
                        if (Math.min(bytesLeft, unitsLeft) < 0 && !tunes.isEmpty()) {
                            break reading;
                        }
                        tunes.add(study);
                    }
                    examined++;
                }
                job.report(new Progress("reading", (double) examined / wanted, examined, "tunes", ""));
            }
        }
        if (tunes.isEmpty() && !job.isCancelled()) {
            throw new BadInputException(
                    "%s: none of the %,d tunes can be used as %s. For example, %s",
                    found.name(), examined, representation.name(), example);
        }
        return new Corpus<>(tunes, files.size(), examined, skipped);
    }

    private static <T extends Study> Reading<T> read(Path file, Representation<T> representation, int frames) {
        String reason = "unreadable";
        try {
            Tune tune = Tune.read(file);
            reason = "does not run";
            T study = representation.read(tune, frames);
            return new Reading<>(study, study.units().length, "", "");
        } catch (BadInputException fault) {
            return new Reading<>(
                    null,
                    0,
                    fault.getCause() instanceof Unusable unusable ? String.valueOf(unusable.getMessage()) : reason,
                    String.valueOf(fault.in(file).getMessage()));
        }
    }
}
