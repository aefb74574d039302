package org.gatebeat.plot;

import java.awt.Color;
import java.awt.Point;
import java.awt.Stroke;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;

/** Gives each name its look, and lists them in rows. */
final class Legend {
    private static final int ROW_HEIGHT = 24;
    private static final int SWATCH = 26;
    private static final int GAP = 8;
    private static final int LONGEST_NAME = 300;
    private static final double LINE_WIDTH = 2.2;

    private final List<String> names;
    private final List<Point> places = new ArrayList<>();

    Legend(List<String> names, int width) {
        this.names = names;
        Point next = new Point();
        for (String name : names) {
            int entryWidth = SWATCH + GAP + (int) Lettering.LABEL.width(shown(name));
            places.add(next.x + entryWidth > width ? new Point(0, next.y + ROW_HEIGHT) : next);
            next = new Point(places.getLast().x + entryWidth + 3 * GAP, places.getLast().y);
        }
    }

    /** Series of the same name look the same in all the charts. */
    static Legend of(List<LineChart> charts, int width) {
        return new Legend(
                charts.stream()
                        .flatMap(chart -> chart.series().stream())
                        .map(LineChart.Series::name)
                        .distinct()
                        .toList(),
                width);
    }

    int height() {
        return places.isEmpty() ? 0 : places.getLast().y + ROW_HEIGHT + GAP;
    }

    Color colour(String name) {
        return Palette.series(names.indexOf(name));
    }

    Stroke stroke(String name) {
        return Palette.repeats(names.indexOf(name)) ? Canvas.dashed(LINE_WIDTH) : Canvas.solid(LINE_WIDTH);
    }

    void draw(Canvas canvas, int left, int top) {
        for (int index = 0; index < names.size(); index++) {
            String name = names.get(index);
            double x = left + places.get(index).getX();
            double y = top + places.get(index).getY() + GAP;
            canvas.curve(new Line2D.Double(x, y, x + SWATCH, y), colour(name), stroke(name));
            canvas.text(shown(name), Lettering.LABEL, x + SWATCH + GAP, y, Canvas.START);
        }
    }

    private static String shown(String name) {
        return Lettering.LABEL.fit(name, LONGEST_NAME);
    }
}
