package org.gatebeat.plot;

import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.util.List;

/** An area of a canvas with two axes. */
record Plot(Canvas canvas, Rectangle area, Axis horizontal, Axis vertical) {
    /** The room that ticks and labels take beside and below the area. */
    static final int LEFT = 72;

    static final int BELOW = 52;
    static final int TITLE_HEIGHT = 32;

    private static final int GAP = 8;
    private static final int TICK_WIDTH = 64;
    private static final int TICK_HEIGHT = 36;
    private static final int SCALE_WIDTH = 14;

    /** The room that a colour scale takes on the right of an area. */
    static final int SCALE_ROOM = 104;

    /** Draws the axes and grid of a plot that fills {@code box}, labels included. */
    static Plot within(Canvas canvas, Rectangle box, Axis horizontal, Axis vertical) {
        int height = box.height - BELOW;
        double widestTick = widest(vertical.ticks(height / TICK_HEIGHT));
        int left = Math.max(LEFT, (int) widestTick + 4 * GAP);
        Plot plot =
                new Plot(canvas, new Rectangle(box.x + left, box.y, box.width - left, height), horizontal, vertical);
        plot.drawHorizontalAxis();
        plot.drawVerticalAxis(plot.area.x - Math.max((int) widestTick, 3 * GAP) - 3 * GAP);
        canvas.rule(plot.area, Palette.FRAME);
        return plot;
    }

    /** Draws a title at the top of {@code box}, and returns what is left of it. */
    static Rectangle underTitle(Canvas canvas, String title, Rectangle box) {
        String line = Lettering.TITLE.fit(title, box.width - LEFT);
        canvas.text(line, Lettering.TITLE, box.x + LEFT, box.y + TITLE_HEIGHT / 2.0, Canvas.START);
        return new Rectangle(box.x, box.y + TITLE_HEIGHT, box.width, box.height - TITLE_HEIGHT);
    }

    /** Draws what the colours in {@code area} stand for, on its right. */
    static void colourScale(Canvas canvas, Rectangle area, Palette.Ramp ramp, Axis values) {
        Rectangle bar = new Rectangle(area.x + area.width + 2 * GAP, area.y, SCALE_WIDTH, area.height);
        canvas.paint(bar, (_, row) -> ramp.rgb(1 - (double) row / bar.height));
        canvas.rule(bar, Palette.FRAME);
        for (double tick : values.ticks(bar.height / TICK_HEIGHT)) {
            double y = bar.getMaxY() - values.share(tick) * bar.height;
            canvas.text(Axis.format(tick), Lettering.TICK, bar.getMaxX() + GAP, y, Canvas.START);
        }
        canvas.uprightText(
                values.label(),
                Lettering.LABEL,
                area.getMaxX() + SCALE_ROOM - 2 * GAP,
                bar.getCenterY(),
                Canvas.MIDDLE);
    }

    double x(double value) {
        return area.x + horizontal.share(value) * area.width;
    }

    double y(double value) {
        return area.getMaxY() - vertical.share(value) * area.height;
    }

    private void drawHorizontalAxis() {
        double widestTick = widest(horizontal.ticks(area.width / TICK_WIDTH));
        for (double tick : horizontal.ticks((int) (area.width / Math.max(TICK_WIDTH, widestTick + 2 * GAP)))) {
            canvas.rule(new Line2D.Double(x(tick), area.y, x(tick), area.getMaxY()), Palette.GRID);
            canvas.rule(new Line2D.Double(x(tick), area.getMaxY(), x(tick), area.getMaxY() + 4), Palette.FRAME);
            canvas.text(Axis.format(tick), Lettering.TICK, x(tick), area.getMaxY() + 2 * GAP, Canvas.MIDDLE);
        }
        String label = Lettering.LABEL.fit(horizontal.label(), area.width);
        canvas.text(label, Lettering.LABEL, area.getCenterX(), area.getMaxY() + 36, Canvas.MIDDLE);
    }

    private void drawVerticalAxis(int labelX) {
        for (double tick : vertical.ticks(area.height / TICK_HEIGHT)) {
            canvas.rule(new Line2D.Double(area.x, y(tick), area.getMaxX(), y(tick)), Palette.GRID);
            canvas.rule(new Line2D.Double(area.x - 4, y(tick), area.x, y(tick)), Palette.FRAME);
            canvas.text(Axis.format(tick), Lettering.TICK, area.x - GAP, y(tick), Canvas.END);
        }
        String label = Lettering.LABEL.fit(vertical.label(), area.height + BELOW);
        canvas.uprightText(label, Lettering.LABEL, labelX, area.getCenterY(), Canvas.MIDDLE);
    }

    private static double widest(List<Double> ticks) {
        return ticks.stream()
                .map(Axis::format)
                .mapToDouble(Lettering.TICK::width)
                .max()
                .orElse(0);
    }
}
