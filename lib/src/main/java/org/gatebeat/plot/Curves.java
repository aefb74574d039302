package org.gatebeat.plot;

import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.gatebeat.plot.LineChart.Point;
import org.gatebeat.plot.LineChart.Series;

/** Draws the axes and curves of a {@link LineChart}. */
final class Curves {
    /** The points of a longer series would crowd its line. */
    private static final int MOST_MARKED_POINTS = 30;

    private static final double MARK_RADIUS = 3.5;
    private static final double ARROW_RADIUS = 6;

    private Curves() {}

    static void draw(LineChart chart, Legend legend, Canvas canvas, Rectangle box) {
        Plot plot = Plot.within(
                canvas,
                box,
                Axis.around(chart.xLabel(), values(chart, Point::x), chart.logX()),
                Axis.around(chart.yLabel(), values(chart, Point::y), false));
        // The first series is the one that matters most, and goes on top.
        for (Series series : chart.series().reversed()) {
            draw(series, legend, plot);
        }
    }

    static Shape dot(double x, double y, double radius) {
        return new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
    }

    private static void draw(Series series, Legend legend, Plot plot) {
        Path2D line = new Path2D.Double();
        boolean joined = false;
        for (Point point : series.points()) {
            double x = plot.x(point.x());
            double y = plot.y(point.y());
            if (Double.isNaN(x + y)) {
                joined = false;
                continue;
            }
            if (!joined) {
                line.moveTo(x, y);
            }
            line.lineTo(x, y);
            joined = true;
            if (Double.isInfinite(point.y())) {
                plot.canvas().fill(arrowhead(x, y, Math.signum(point.y())), legend.colour(series.name()));
            } else if (series.points().size() <= MOST_MARKED_POINTS) {
                plot.canvas().fill(dot(x, y, MARK_RADIUS), legend.colour(series.name()));
            }
        }
        plot.canvas().curve(line, legend.colour(series.name()), legend.stroke(series.name()));
    }

    private static Shape arrowhead(double x, double y, double upwards) {
        Path2D head = new Path2D.Double();
        head.moveTo(x, y - upwards * ARROW_RADIUS);
        head.lineTo(x + ARROW_RADIUS, y + upwards * ARROW_RADIUS);
        head.lineTo(x - ARROW_RADIUS, y + upwards * ARROW_RADIUS);
        return head;
    }

    private static DoubleStream values(LineChart chart, ToDoubleFunction<Point> coordinate) {
        return chart.series().stream()
                .flatMap(series -> series.points().stream())
                .mapToDouble(coordinate);
    }
}
