package org.gatebeat.bird;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gatebeat.audio.Sound;
import org.gatebeat.plot.CallPicture;
import org.gatebeat.plot.LineChart;

/** Draws a fit: the spectrograms of the call and of the patch, the patch's envelopes, and the loss as it fell. */
public final class FitPicture {
    private static final List<String> NAMES = List.of("First voice", "Second voice", "Noise");
    private static final LineChart.Point GAP = new LineChart.Point(Double.NaN, Double.NaN);

    private FitPicture() {}

    /** Draws to a PNG file, under a caption. */
    public static void write(Sound call, Fit fit, String caption, Path png) {
        List<LineChart.Series> pitches = new ArrayList<>();
        List<LineChart.Series> levels = new ArrayList<>();
        List<Syllable> notes = fit.patch().notes();
        for (int part = 0; part < NAMES.size(); part++) {
            List<LineChart.Point> pitch = new ArrayList<>();
            List<LineChart.Point> level = new ArrayList<>();
            for (Syllable note : notes) {
                if (part == Syllable.VOICES) {
                    note.noise().forEach(band -> add(band.level().gated(note.seconds()), note, level));
                } else if (part < note.voices().size()) {
                    Voice voice = note.voices().get(part);
                    Envelope course = voice.pitch();
                    add(
                            course.size() > 1
                                    ? course
                                    : Envelope.through(0, course.value(0), note.seconds(), course.value(0)),
                            note,
                            pitch);
                    add(voice.level().gated(note.seconds()), note, level);
                }
            }
            pitches.add(new LineChart.Series(NAMES.get(part), pitch));
            levels.add(new LineChart.Series(NAMES.get(part), level));
        }
        List<LineChart.Point> losses = fit.history().stream()
                .map(step -> new LineChart.Point((double) step.evaluations(), step.loss()))
                .toList();
        new CallPicture(caption, pitches, levels, losses)
                .write(call, fit.patch().sound(), png);
    }

    private static void add(Envelope envelope, Syllable note, List<LineChart.Point> line) {
        envelope.points().forEach(point -> line.add(new LineChart.Point(note.start() + point.get(0), point.get(1))));
        line.add(GAP);
    }
}
