package org.gatebeat.classify;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.LogMel;
import org.gatebeat.circuit.MelClip;
import org.gatebeat.classify.Survey.Encoding;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;

/** Turns a folder of clips into rows, and for training chooses the log-mel stage and the thresholds. */
final class ClipRows {
    private static final String LABEL = "class";
    private static final int THRESHOLDS = 8;
    private static final int SLICES = 12;
    private static final double WINDOW = 0.024;
    private static final double HOP = 0.008;
    private static final double TRIM_DB = 25;
    private static final double FLOOR_DB = 60;
    private static final double LOWEST_HZ = 40;
    private static final double HIGHEST_HZ = 16_000;

    /** Resampling and codecs lose the top of a clip's spectrum, so the bands stop at this share of the lowest rate. */
    private static final double TRUSTED = 0.45;

    /** The bands that reach 4 kHz, and those for each octave more. */
    private static final int BANDS_TO_4_KHZ = 20;

    private static final int BANDS_AN_OCTAVE = 6;

    /** A clip is cut off at this many times the length of the longest in training. */
    private static final double LENGTH_MARGIN = 1.5;

    /** The rows of a training set, variations included, unless it has more clips. */
    private static final int VARIED_ROWS = 1 << 16;

    private static final int MOST_VARIANTS = 64;

    private ClipRows() {}

    static Rows fit(ClipFolder folder, DataOptions options, Job job) {
        List<Clip> clips = folder.clips();
        List<String> classes = classes(folder);
        LogMel stage = stageFor(
                folder.map(0, clips.size(), job, index -> clips.get(index).rate()).stream()
                        .min(Comparator.naturalOrder())
                        .orElseThrow());
        List<float[][]> heard = hear(folder, stage, Math.clamp(VARIED_ROWS / clips.size(), 1, MOST_VARIANTS), job);
        List<Column.Thermometer> columns = IntStream.range(0, stage.values())
                .mapToObj(value ->
                        column(stage, value, heard, options.thresholds().orElse(THRESHOLDS)))
                .toList();
        if (columns.stream().allMatch(column -> column.bits() == 0)) {
            throw new BadInputException(
                    "%s: its sounds are all silent or all alike. Record them again.", folder.folder());
        }
        double longest =
                Math.clamp(Math.ceil(1000 * LENGTH_MARGIN * columns.getLast().most()) / 1000, HOP, Limits.CLIP_SECONDS);
        InputStage.Columns input = new InputStage.Columns(List.copyOf(columns), 1).withMel(stage.withLongest(longest));
        Encoding encoding = new Encoding(input, List.of(LABEL), classes, List.of(), Optional.empty(), Optional.empty());
        return encode(
                folder,
                encoding,
                heard,
                List.of("Learning " + clips.size() + " sounds as " + classes.size() + " classes."));
    }

    static Rows alike(ClipFolder folder, Encoding encoding, Job job) {
        return encode(folder, encoding, hear(folder, encoding.input().mel().orElseThrow(), 1, job), List.of());
    }

    private static List<String> classes(ClipFolder folder) {
        List<String> names = folder.clips().stream().map(Clip::label).distinct().toList();
        if (names.size() < 2) {
            throw new BadInputException(
                    "%s: only one subfolder holds sounds. Add one for a second class.", folder.folder());
        }
        Limits.within(folder.folder() + ": the number of subfolders with sounds", names.size(), 2, Limits.CATEGORIES);
        return Vocabulary.sorted(names);
    }

    private static LogMel stageFor(double rate) {
        double high = Math.clamp(TRUSTED * rate, 2 * LOWEST_HZ, HIGHEST_HZ);
        long bands = BANDS_TO_4_KHZ + Math.round(BANDS_AN_OCTAVE * StrictMath.log(high / 4000) / StrictMath.log(2));
        return new LogMel(
                (int) Math.max(BANDS_AN_OCTAVE, bands),
                SLICES,
                LOWEST_HZ,
                high,
                WINDOW,
                HOP,
                Limits.CLIP_SECONDS,
                TRIM_DB,
                FLOOR_DB);
    }

    /** Each clip's own row, and then its variations. */
    private static List<float[][]> hear(ClipFolder folder, LogMel stage, int variants, Job job) {
        long values = (long) folder.clips().size() * variants * stage.values();
        Limits.requireHeap(folder.folder() + ": holding its sounds", (Float.BYTES + 2) * values);
        return folder.map(0, folder.clips().size(), job, index -> {
            if (job.isCancelled()) {
                throw new BadInputException("%s: stopped before its sounds were read.", folder.folder());
            }
            MelClip clip = folder.clips().get(index).heardBy(stage);
            SplittableRandom random = new SplittableRandom(index);
            float[][] rows = new float[variants][];
            Arrays.setAll(
                    rows,
                    variant ->
                            Measurements.rounded(variant == 0 ? clip.row() : ClipVariations.draw(clip, stage, random)));
            return rows;
        });
    }

    /** Thresholds are placed among variations too, so that a few clips do not leave them far apart. */
    private static Column.Thermometer column(LogMel stage, int value, List<float[][]> heard, int thresholds) {
        int variants = Math.clamp(VARIED_ROWS / MOST_VARIANTS / heard.size(), 1, heard.getFirst().length);
        double[] sorted = IntStream.range(0, heard.size() * variants)
                .mapToDouble(index -> heard.get(index / variants)[index % variants][value])
                .sorted()
                .toArray();
        String name = value == stage.values() - 1
                ? "seconds"
                : "s" + (value / stage.bands() + 1) + "b" + (value % stage.bands() + 1);
        return new Column.Thermometer(
                name,
                Quantiles.thresholds(sorted, thresholds),
                sorted[0],
                sorted[sorted.length - 1],
                sorted[sorted.length / 2],
                false);
    }

    private static Rows encode(ClipFolder folder, Encoding encoding, List<float[][]> heard, List<String> decisions) {
        int variants = heard.getFirst().length;
        InputStage.Columns input = encoding.input();
        Rows rows = new Rows(encoding, heard.size(), variants);
        Encoder encoder = new Encoder(input.columns());
        float[][] numbers = heard.stream().flatMap(Arrays::stream).toArray(float[][]::new);
        for (int slot = 0; slot < numbers.length; slot++) {
            Measurements row = new Measurements(numbers[slot]);
            rows.bits.put(slot, encoder, row);
            encoder.scale(row, numbers[slot]);
        }
        for (Clip clip : folder.clips()) {
            rows.add(rows.count() * variants, 0, 0, Labels.of(clip, encoding.classes()));
        }
        rows.numbers = () -> numbers;
        rows.notes.addAll(folder.notes());
        rows.notes.addAll(decisions);
        return rows;
    }
}
