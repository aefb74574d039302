package org.gatebeat.lofi;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmShape;
import org.gatebeat.gradient.Pieces;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.music.Chart;

/** A style: an LSTM of chords and their lengths, and the drum patterns that were heard with them. */
public final class LofiModel {
    public static final String EXTENSION = "safetensors";

    private static final String FORMAT = "lofi";
    private static final String VERSION = "1";
    private static final String MINOR_PIECES = "minor percent";
    private static final String CREDIT = "credit";

    private static final class Bundled {
        static final LofiModel MODEL = new LofiModel(Lstm.resource(LofiModel.class, "chords." + EXTENSION));
    }

    private final Lstm lstm;

    private LofiModel(Lstm lstm) {
        this.lstm = lstm;
        String version = lstm.metadata().get(FORMAT);
        if (version != null && !version.equals(VERSION)) {
            throw new BadInputException("it is a lo-fi model of another version than %s. Update Gatebeat.", VERSION);
        }
        LstmShape shape = lstm.shape();
        if (version == null || !shape.equals(ChordHistory.shape(shape.embedding(), shape.hidden(), shape.layers()))) {
            throw new BadInputException("it is not a lo-fi model. Make one with gatebeat lofi train.");
        }
    }

    /** The model that comes with Gatebeat. docs/lofi.md credits its data. */
    public static LofiModel bundled() {
        return Bundled.MODEL;
    }

    public static LofiModel read(Path file) {
        return BadInputException.naming(file, () -> new LofiModel(Lstm.read(file)));
    }

    static LofiModel of(Lstm lstm, Grooves grooves, double minorShare, String credit) {
        Map<String, String> metadata = new HashMap<>(grooves.metadata());
        metadata.put(FORMAT, VERSION);
        metadata.put(MINOR_PIECES, String.valueOf(Math.round(100 * minorShare)));
        metadata.put(CREDIT, credit);
        return new LofiModel(lstm.withMetadata(metadata));
    }

    /** Writes it with 16-bit weights. */
    public void write(Path file) {
        lstm.writeCompact(file);
    }

    /** Whose data it learned from, if that was given. */
    public String credit() {
        return lstm.metadata().getOrDefault(CREDIT, "");
    }

    /** How surprising it finds the chords of some charts, when it knows the lengths of those before and the mode. */
    public double natsPerChord(List<Chart> charts, Job job) {
        return nats(charts, false, job);
    }

    /** The same, when it is told nothing but the chords before. */
    public double natsPerBareChord(List<Chart> charts, Job job) {
        return nats(charts, true, job);
    }

    Lstm lstm() {
        return lstm;
    }

    Grooves grooves() {
        return Grooves.read(lstm.metadata());
    }

    /** The share of its pieces that were in a minor key. */
    double minorShare() {
        String percent = lstm.metadata().getOrDefault(MINOR_PIECES, "");
        return percent.matches("\\d{1,3}") ? Integer.parseInt(percent) / 100.0 : 0;
    }

    private double nats(List<Chart> charts, boolean bare, Job job) {
        Pieces pieces = Pieces.of(charts.stream()
                .map(chart -> ChordHistory.piece(chart, lstm.shape(), bare, 0))
                .toList());
        return lstm.loss(pieces, job).perTarget(ChordHistory.CHORD_HEAD);
    }
}
