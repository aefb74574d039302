package org.gatebeat.sid.compose;

import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.gatebeat.gradient.Checkpoint;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmOptions;
import org.gatebeat.gradient.LstmTraining;
import org.gatebeat.gradient.TrainedLstm;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;

/**
 * Learns from tunes.
 *
 * <pre>{@code
 * var notes = new NotesRepresentation();
 * SidTrainer.Result result = SidTrainer.train(notes, TuneSources.of(folder, notes), TrainSettings.DEFAULT, job);
 * result.trained().model().write(Path.of("style.safetensors"));
 * }</pre>
 */
public final class SidTrainer {
    /** More would only slow the judging down. */
    private static final int MOST_VALIDATION_TUNES = 50;

    /** The shares of a time limit that reading may take, and then training, which leaves some for the last measures. */
    private static final double READING_SHARE = 0.3;

    private static final double TRAINING_SHARE = 0.96;

    /**
     * A model, and what it was made from.
     *
     * @param unread the files that were left for lack of memory or time, or as asked
     * @param skipped how many tunes could not be used, by the reason
     * @param figures as from {@link Representation#measure}
     */
    public record Result(
            TrainedLstm trained,
            int training,
            int validation,
            int unread,
            Map<String, Integer> skipped,
            Map<String, Double> figures) {}

    private SidTrainer() {}

    /** Reads the tunes, holds some out, learns from the others, and measures the model. */
    public static <T extends Study> Result train(
            Representation<T> representation, TuneSources sources, TrainSettings settings, Job job) {
        // A resumed run reads as many files as the first, however far the clock let that one come.
        Optional<Integer> resumed =
                settings.checkpoint().filter(Checkpoint::resume).map(SidTrainer::filesExamined);
        Optional<TuneFiles> judges = Optional.of(sources.validation())
                .filter(paths -> !paths.isEmpty())
                .map(paths -> TuneFiles.find(paths, List.of()));
        TuneFiles learned =
                TuneFiles.find(sources.training(), judges.map(TuneFiles::files).orElse(List.of()));
        Corpus<T> apart = judges.map(files ->
                        Corpus.read(files, representation, sources.frames(), MOST_VALIDATION_TUNES, () -> false, job))
                .orElse(new Corpus<>(List.of(), 0, 0, Map.of()));
        Corpus<T> corpus = Corpus.read(
                learned,
                representation,
                sources.frames(),
                resumed.orElse(sources.mostFiles()),
                resumed.isPresent() ? () -> false : job.share(READING_SHARE)::isOver,
                job);
        requireGoingOn(job);

        Set<T> selected = Collections.newSetFromMap(new IdentityHashMap<>());
        selected.addAll(representation.select(
                Stream.concat(corpus.tunes().stream(), apart.tunes().stream()).toList()));
        List<T> own = corpus.tunes().stream().filter(selected::contains).toList();
        if (own.isEmpty()) {
            throw new BadInputException(
                    "The training tunes are of another kind than the validation tunes. Leave out --validation.");
        }
        Holdout<T> tunes = sources.validation().isEmpty()
                ? Holdout.of(own, Math.min(sources.holdout(), (MOST_VALIDATION_TUNES - 0.5) / own.size()), job.seed())
                : new Holdout<>(
                        own, apart.tunes().stream().filter(selected::contains).toList());
        Map<String, Integer> skipped = new TreeMap<>(corpus.skipped());
        apart.skipped().forEach((reason, count) -> skipped.merge(reason, count, Integer::sum));
        skipped.put("unlike most others", corpus.tunes().size() + apart.tunes().size() - selected.size());
        skipped.values().removeIf(count -> count == 0);

        TrainedLstm trained = train(representation, tunes, settings, corpus.examined(), job.share(TRAINING_SHARE));
        return new Result(
                trained,
                tunes.training().size(),
                tunes.validation().size(),
                corpus.found() - corpus.examined() + apart.found() - apart.examined(),
                Collections.unmodifiableMap(skipped),
                tunes.validation().isEmpty() || job.isCancelled()
                        ? Map.of()
                        : Collections.unmodifiableMap(
                                new TreeMap<>(representation.measure(trained.model(), tunes.validation(), job))));
    }

    /** Learns from tunes that are already read, or that never were files. */
    public static <T extends Study> TrainedLstm train(
            Representation<T> representation, Holdout<T> tunes, TrainSettings settings, Job job) {
        return train(representation, tunes, settings, 0, job);
    }

    private static <T extends Study> TrainedLstm train(
            Representation<T> representation, Holdout<T> tunes, TrainSettings settings, int files, Job job) {
        Course course = representation.prepare(tunes, job);
        requireGoingOn(job);
        List<int[]> units = tunes.training().stream().map(Study::units).toList();
        Map<String, String> metadata = new TreeMap<>(course.metadata());
        metadata.put(Composer.REPRESENTATION, representation.name());
        metadata.put(Composer.PASSAGES, new Passages(units).encode());
        int checksum = Arrays.deepHashCode(
                Stream.concat(units.stream(), tunes.validation().stream().map(Study::units))
                        .toArray());
        String data = files + " files as " + representation.name() + ", in "
                + course.training().count() + " pieces with checksum " + Integer.toHexString(checksum);
        LstmOptions options = settings.over(course.options(), job.isTimed(), data);
        Lstm fresh = Lstm.random(settings.over(course.shape()), metadata, job.seed());
        return LstmTraining.run(fresh, course.training(), course.validation(), options, job);
    }

    private static int filesExamined(Checkpoint checkpoint) {
        String first = checkpoint.setting(LstmTraining.DATA).split(" ", 2)[0];
        return first.matches("[1-9]\\d{0,8}") ? Integer.parseInt(first) : Integer.MAX_VALUE;
    }

    /** An untrained model is no result, and must not replace a file. */
    private static void requireGoingOn(Job job) {
        if (job.isCancelled()) {
            throw new BadInputException("It was stopped before training began, so nothing was written.");
        }
    }
}
