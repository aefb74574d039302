package org.gatebeat.plot;

import java.awt.Rectangle;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Named curves on one pair of axes.
 *
 * <pre>{@code
 * LineChart.of("Robin", "Gates", "SNR (dB)")
 *         .withLogX()
 *         .withSeries("Gatebeat", gates, snr)
 *         .write(Path.of("robin.png"));
 * }</pre>
 *
 * <p>An infinite y, such as the SNR of an exact copy, is drawn as an arrowhead at the edge. A NaN leaves a gap, as does
 * an x that is not positive on a log axis.
 */
public record LineChart(String title, String xLabel, String yLabel, boolean logX, List<Series> series) {
    private static final int WIDTH = 900;
    private static final int HEIGHT = 460;
    private static final int CELL_WIDTH = 400;
    private static final int CELL_HEIGHT = 270;

    /** A place on a curve. */
    public record Point(double x, double y) {}

    /** A curve through {@code points} in their order. */
    public record Series(String name, List<Point> points) {
        public Series {
            points = List.copyOf(points);
        }
    }

    public LineChart {
        series = List.copyOf(series);
    }

    /** A chart with linear axes and no curves yet. */
    public static LineChart of(String title, String xLabel, String yLabel) {
        return new LineChart(title, xLabel, yLabel, false, List.of());
    }

    public LineChart withLogX() {
        return new LineChart(title, xLabel, yLabel, true, series);
    }

    /** This chart with one more curve. */
    public LineChart withSeries(String name, double[] x, double[] y) {
        if (x.length != y.length) {
            throw new IllegalArgumentException(name + " has " + x.length + " x values but " + y.length + " y values");
        }
        Series added = new Series(
                name,
                IntStream.range(0, x.length)
                        .mapToObj(index -> new Point(x[index], y[index]))
                        .toList());
        return new LineChart(
                title,
                xLabel,
                yLabel,
                logX,
                Stream.concat(series.stream(), Stream.of(added)).toList());
    }

    public void write(Path png) {
        Legend legend = Legend.of(List.of(this), WIDTH - 2 * Canvas.MARGIN);
        Canvas canvas = new Canvas(WIDTH, Canvas.TOP + legend.height() + HEIGHT, title);
        legend.draw(canvas, Canvas.MARGIN, Canvas.TOP);
        Rectangle box = new Rectangle(Canvas.MARGIN, Canvas.TOP + legend.height(), WIDTH - 3 * Canvas.MARGIN, HEIGHT);
        Curves.draw(this, legend, canvas, box);
        canvas.write(png);
    }

    /** Writes charts in rows of {@code columns}, under one legend. Series of the same name look the same in all. */
    public static void writeGrid(String heading, List<LineChart> charts, int columns, Path png) {
        if (columns < 1) {
            throw new IllegalArgumentException("A grid needs a column");
        }
        int width = columns * CELL_WIDTH + 2 * Canvas.MARGIN;
        Legend legend = Legend.of(charts, width - 2 * Canvas.MARGIN);
        int top = Canvas.TOP + legend.height();
        Canvas canvas = new Canvas(width, top + Math.ceilDiv(charts.size(), columns) * CELL_HEIGHT, heading);
        legend.draw(canvas, Canvas.MARGIN, Canvas.TOP);
        for (int index = 0; index < charts.size(); index++) {
            Rectangle cell = new Rectangle(
                    Canvas.MARGIN + index % columns * CELL_WIDTH,
                    top + index / columns * CELL_HEIGHT,
                    CELL_WIDTH - Canvas.MARGIN,
                    CELL_HEIGHT);
            Curves.draw(charts.get(index), legend, canvas, Plot.underTitle(canvas, charts.get(index).title, cell));
        }
        canvas.write(png);
    }
}
