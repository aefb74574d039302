package org.gatebeat.plot;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.gatebeat.audio.Sound;
import org.gatebeat.plot.LineChart.Point;
import org.gatebeat.plot.LineChart.Series;

/**
 * A call and a patch that was fitted to it, one above the other on one timeline. A point that is not a number parts two
 * stretches of a line.
 *
 * @param pitches envelopes in seconds and hertz
 * @param levels envelopes in seconds and shares of full scale, in the same order as the pitches
 * @param losses the loss against the evaluations made
 */
public record CallPicture(String caption, List<Series> pitches, List<Series> levels, List<Point> losses) {
    private static final int WIDTH = 1400;
    private static final int SPECTROGRAM_HEIGHT = 370;
    private static final int CHART_HEIGHT = 220;

    /** The picture reaches a little above the highest frequency that has this share of the strongest power. */
    private static final double SHOWN_POWER = 1e-5;

    public CallPicture {
        pitches = List.copyOf(pitches);
        levels = List.copyOf(levels);
        losses = List.copyOf(losses);
    }

    /** Draws the spectrograms of both sounds above the charts. */
    public void write(Sound call, Sound patch, Path png) {
        Canvas canvas = new Canvas(WIDTH, Canvas.TOP + 2 * SPECTROGRAM_HEIGHT + 3 * CHART_HEIGHT, caption);
        Portrait heard = new Portrait(call);
        Portrait made = new Portrait(patch);
        double seconds = Math.max(heard.seconds(), made.seconds());
        double hertz = Math.max(highest(heard), highest(made));
        Rectangle box =
                new Rectangle(Canvas.MARGIN, Canvas.TOP, WIDTH - Canvas.MARGIN - Plot.SCALE_ROOM, SPECTROGRAM_HEIGHT);
        Spectrogram above = new Spectrogram(canvas, Plot.underTitle(canvas, "Call", box), heard, seconds, hertz);
        box.y += box.height;
        Spectrogram below = new Spectrogram(canvas, Plot.underTitle(canvas, "Patch", box), made, seconds, hertz);
        Axis scale = Spectrogram.scale(above, below);
        above.paint(scale);
        below.paint(scale);
        above.drawScale(scale);
        box.y += box.height;
        box.height = CHART_HEIGHT;
        Axis time = Spectrogram.timeAxis(seconds);
        chart(canvas, box, "Pitch envelopes", time, "Pitch (Hz)", pitches);
        chart(canvas, box, "Level envelopes", time, "Level", levels);
        Axis effort = Axis.linear(
                "Evaluations", 0, losses.stream().mapToDouble(Point::x).reduce(1, Math::max));
        chart(canvas, box, "Fitness", effort, "Loss", List.of(new Series("Loss", losses)));
        canvas.write(png);
    }

    private static double highest(Portrait sound) {
        double[] power = sound.spectrum(0, sound.seconds());
        double floor = SHOWN_POWER * Arrays.stream(power).max().orElse(0);
        int bin = power.length - 1;
        while (bin > power.length / 10 && power[bin] <= floor) {
            bin--;
        }
        return Math.min(1, 1.3 * bin / (power.length - 1)) * sound.rate() / 2;
    }

    /** Draws in {@code box}, and moves that down. */
    private static void chart(
            Canvas canvas, Rectangle box, String title, Axis across, String label, List<Series> lines) {
        Axis up = Axis.around(
                label, lines.stream().flatMap(line -> line.points().stream()).mapToDouble(Point::y), false);
        Plot plot = Plot.within(canvas, Plot.underTitle(canvas, title, box), across, up);
        double right = plot.area().getMaxX();
        for (int index = lines.size() - 1; index >= 0; index--) {
            Series line = lines.get(index);
            draw(plot, line, Palette.series(index));
            if (lines.size() > 1 && !line.points().isEmpty()) {
                double y = box.y + Plot.TITLE_HEIGHT / 2.0;
                canvas.text(line.name(), Lettering.LABEL, right, y, Canvas.END);
                right -= Lettering.LABEL.width(line.name());
                canvas.fill(Curves.dot(right - 10, y, 5), Palette.series(index));
                right -= 2 * Canvas.MARGIN;
            }
        }
        box.y += box.height;
    }

    private static void draw(Plot plot, Series line, Color colour) {
        Path2D path = new Path2D.Double();
        Point before = new Point(Double.NaN, Double.NaN);
        for (Point point : line.points()) {
            if (Double.isFinite(point.y())) {
                if (!Double.isFinite(before.y())) {
                    path.moveTo(plot.x(point.x()), plot.y(point.y()));
                }
                path.lineTo(plot.x(point.x()), plot.y(point.y()));
                plot.canvas().fill(Curves.dot(plot.x(point.x()), plot.y(point.y()), 2), colour);
            }
            before = point;
        }
        plot.canvas().curve(path, colour, Canvas.solid(1.3));
    }
}
