package org.gatebeat.plot;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.music.Note;
import org.gatebeat.music.Part;
import org.gatebeat.music.Score;

/** Draws notes as bars, pitch against time, with a colour for each part. Drums get a strip of their own. */
public final class PianoRoll {
    private static final int WIDTH = 1600;
    private static final int ALONE_HEIGHT = 620;
    private static final int PANEL_HEIGHT = 380;
    private static final int DRUMS_HEIGHT = 130;
    private static final int MOST_NAMES = 32;

    /** The opacity of the softest note. A MIDI velocity is added to it. */
    private static final int FAINTEST = 110;

    /** A score under a title. */
    public record Panel(String title, Score score) {}

    private PianoRoll() {}

    public static void write(Score score, String heading, Path png) {
        write(List.of(new Panel("", score)), heading, png);
    }

    /** Writes scores one above another. Parts of the same name have the same colour in all. */
    public static void write(List<Panel> panels, String heading, Path png) {
        List<String> names = panels.stream()
                .flatMap(panel -> panel.score().parts().stream())
                .map(Part::name)
                .distinct()
                .toList();
        int width = WIDTH - 2 * Canvas.MARGIN;
        Legend legend = new Legend(names.stream().limit(MOST_NAMES).toList(), width);
        int height = panels.size() == 1 ? ALONE_HEIGHT : PANEL_HEIGHT;
        int top = Canvas.TOP + legend.height();
        Canvas canvas = new Canvas(WIDTH, top + panels.size() * height, heading);
        legend.draw(canvas, Canvas.MARGIN, Canvas.TOP);
        for (Panel panel : panels) {
            Rectangle box = new Rectangle(Canvas.MARGIN, top, width, height);
            draw(canvas, panel.title().isEmpty() ? box : Plot.underTitle(canvas, panel.title(), box), panel, names);
            top += height;
        }
        canvas.write(png);
    }

    private static void draw(Canvas canvas, Rectangle box, Panel panel, List<String> names) {
        Score score = panel.score();
        double seconds = Math.max(1, score.seconds());
        boolean drums = score.drumNotes().findAny().isPresent();
        int split = box.height - (drums ? DRUMS_HEIGHT : 0);
        Plot pitched = Plot.within(
                canvas,
                new Rectangle(box.x, box.y, box.width, split),
                Axis.linear(drums ? "" : "Time (s)", 0, seconds),
                Axis.around("MIDI pitch", score.pitchedNotes().mapToDouble(Note::pitch), false));
        Plot struck = drums
                ? Plot.within(
                        canvas,
                        new Rectangle(box.x, box.y + split - Canvas.MARGIN, box.width, DRUMS_HEIGHT + Canvas.MARGIN),
                        Spectrogram.timeAxis(seconds),
                        Axis.around("Drum", score.drumNotes().mapToDouble(Note::pitch), false))
                : pitched;
        for (Part part : score.parts()) {
            Plot plot = part.isDrums() ? struck : pitched;
            Axis pitches = plot.vertical();
            double thickness = Math.clamp(0.85 * plot.area().height / (pitches.most() - pitches.least()), 2, 9);
            Color colour = Palette.series(names.indexOf(part.name()));
            for (Note note : part.notes()) {
                double left = plot.x(score.tempo().seconds(note.start()));
                double right = part.isDrums() ? left : plot.x(score.tempo().seconds(note.end()));
                canvas.fill(
                        new Rectangle2D.Double(
                                left, plot.y(note.pitch()) - thickness / 2, Math.max(1.5, right - left - 1), thickness),
                        Palette.translucent(colour, FAINTEST + note.velocity()));
            }
        }
    }
}
