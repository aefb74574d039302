package org.gatebeat.sid;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.job.Workers;

/** Dumps the default subtune of every tune in and below a folder, on all of a job's threads. */
public final class FolderDump {
    /** What a dump's name adds to its tune's. */
    private static final String SUFFIX = ".txt";

    /**
     * What became of the tunes.
     *
     * @param seconds of music, in all the dumps together
     * @param refusals the message for each tune that was skipped
     */
    public record Result(int dumped, double seconds, List<String> refusals) {}

    /** What became of one tune. {@code text} is whole if there is no refusal, and is used again in the next batch. */
    private record Outcome(Path tune, ByteArrayOutputStream text, double seconds, Optional<String> refusal) {}

    /** Generous for a frame of writes. */
    private static final int BYTES_A_FRAME = 1024;

    private static final int BATCH_BYTES = 1 << 28;
    private static final int BATCH_TUNES_A_THREAD = 32;

    private final Dump dump;
    private final Path folder;
    private final List<Path> tunes;

    public FolderDump(Dump dump, Path folder) {
        this.dump = dump;
        this.folder = folder;
        tunes = Tune.find(folder);
        if (tunes.isEmpty()) {
            throw new BadInputException("%s: there is no .sid file in it or below it. Choose another folder.", folder);
        }
    }

    /** Gives each tune a file under {@code output}, at the place that the tune has under its own folder. */
    public Result save(Path output, Job job) {
        SafeFiles.requireFolder(output);
        return run(job, outcome -> save(outcome, output), _ -> {});
    }

    /** Prints the dumps in the order of their paths, each after a line of {@code #} and its path. */
    public Result print(OutputStream out, Job job) {
        return run(job, _ -> {}, outcome -> print(outcome, out));
    }

    /** Each whole dump goes to {@code atOnce} on the thread that made it, and then to {@code inOrder}. */
    private Result run(Job job, Consumer<Outcome> atOnce, Consumer<Outcome> inOrder) {
        long tuneBytes = (long) BYTES_A_FRAME * dump.frames();
        int batch = Math.clamp(BATCH_BYTES / tuneBytes, job.threads(), BATCH_TUNES_A_THREAD * job.threads());
        Limits.requireHeap("Dumping so many frames of a folder", batch * tuneBytes / 4);
        List<ByteArrayOutputStream> texts =
                Stream.generate(ByteArrayOutputStream::new).limit(batch).toList();
        List<String> refusals = new ArrayList<>();
        int dumped = 0;
        double seconds = 0;
        // Twice as many threads take turns at the cores, which would otherwise idle while a file goes to the disk.
        Semaphore cores = new Semaphore(job.threads());
        try (Workers workers = new Workers(2 * job.threads())) {
            for (int start = 0; start < tunes.size() && !job.isCancelled(); start += batch) {
                List<Path> part = tunes.subList(start, Math.min(tunes.size(), start + batch));
                List<Optional<Outcome>> outcomes = workers.map(part.size(), index -> {
                    Optional<Outcome> outcome = attempt(part.get(index), texts.get(index), cores, job);
                    outcome.filter(one -> one.refusal().isEmpty()).ifPresent(atOnce);
                    return outcome;
                });
                for (Outcome outcome :
                        outcomes.stream().flatMap(Optional::stream).toList()) {
                    if (outcome.refusal().isPresent()) {
                        refusals.add(outcome.refusal().get());
                    } else {
                        inOrder.accept(outcome);
                        dumped++;
                        seconds += outcome.seconds();
                    }
                }
                int done = start + part.size();
                job.report(new Progress("dumping", (double) done / tunes.size(), done, "tunes", ""));
            }
        }
        return new Result(dumped, seconds, List.copyOf(refusals));
    }

    /** Empty if the job was cancelled part of the way through. */
    private Optional<Outcome> attempt(Path tune, ByteArrayOutputStream text, Semaphore cores, Job job) {
        text.reset();
        cores.acquireUninterruptibly();
        try {
            return Optional.of(dump.print(Tune.read(tune), text, job.withListener(_ -> {})))
                    .filter(summary -> summary.frames() == dump.frames())
                    .map(summary -> new Outcome(tune, text, summary.seconds(), Optional.empty()));
        } catch (BadInputException fault) {
            return Optional.of(new Outcome(tune, text, 0, Optional.of(BadInputException.describe(fault))));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        } finally {
            cores.release();
        }
    }

    private void save(Outcome outcome, Path output) {
        Path file = SafeFiles.beside(output.resolve(folder.relativize(outcome.tune())), SUFFIX);
        Path place = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(place)) {
            SafeFiles.requireFolder(place);
        }
        SafeFiles.write(file, draft -> {
            try (OutputStream out = Files.newOutputStream(draft)) {
                outcome.text().writeTo(out);
            }
        });
    }

    private void print(Outcome outcome, OutputStream out) {
        String name = folder.relativize(outcome.tune()).toString().replaceAll("\\p{Cc}", "?");
        try {
            out.write(("# " + name + "\n").getBytes(StandardCharsets.UTF_8));
            outcome.text().writeTo(out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
