package org.gatebeat.plot;

import java.awt.Rectangle;
import java.util.Arrays;
import java.util.List;

/** Draws how often each class was taken for each other. It grows with the classes, so that every name can be read. */
final class ConfusionMatrix {
    private static final int SMALLEST_SIDE = 440;
    private static final int SMALLEST_CELL = 12;

    /** Past this many classes cells shrink, and only some are named. */
    private static final int MOST_NAMED = 400;

    private static final int LONGEST_NAME = 220;
    private static final int GAP = 8;
    private static final int AXIS_LABEL = 28;

    /** A single mistake must show, however large its class. */
    private static final double FAINTEST = 0.08;

    private final long[][] counts;
    private final double[] rowTotals;
    private final List<String> names;
    private final Lettering nameStyle;
    private final int side;
    private final double cell;
    private final int nameWidth;

    ConfusionMatrix(List<String> classNames, long[][] counts) {
        int classes = classNames.size();
        if (classes == 0 || counts.length != classes || Arrays.stream(counts).anyMatch(row -> row.length != classes)) {
            throw new IllegalArgumentException("A confusion matrix needs a row and a column for each class");
        }
        this.counts = counts;
        rowTotals = Arrays.stream(counts)
                .mapToDouble(row -> (double) Arrays.stream(row).sum())
                .toArray();
        side = Math.min(classes * Math.max(SMALLEST_CELL, SMALLEST_SIDE / classes), MOST_NAMED * SMALLEST_CELL);
        cell = (double) side / classes;
        nameStyle = new Lettering(Math.clamp((int) cell - 2, 10, 13), false, Palette.INK);
        names = classNames.stream()
                .map(name -> nameStyle.fit(name, LONGEST_NAME))
                .toList();
        nameWidth = (int)
                Math.ceil(names.stream().mapToDouble(nameStyle::width).max().orElse(0));
    }

    /** The room that the labels of the rows take. */
    int indent() {
        return AXIS_LABEL + nameWidth + GAP;
    }

    int width() {
        return indent() + side + Plot.SCALE_ROOM;
    }

    int height() {
        return side + columnNamesHeight() + AXIS_LABEL + GAP;
    }

    void draw(Canvas canvas, int left, int top) {
        Rectangle area = new Rectangle(left + indent(), top, side, side);
        canvas.paint(area, (x, y) -> Palette.BLUES.rgb(shade((int) (y / cell), (int) (x / cell))));
        canvas.rule(area, Palette.FRAME);
        drawCounts(canvas, area);
        for (int index = 0; index < names.size(); index += Math.ceilDiv(names.size(), MOST_NAMED)) {
            double middle = (index + 0.5) * cell;
            canvas.text(names.get(index), nameStyle, area.x - GAP, area.y + middle, Canvas.END);
            if (namesFitColumns()) {
                canvas.text(names.get(index), nameStyle, area.x + middle, area.getMaxY() + 2 * GAP, Canvas.MIDDLE);
            } else {
                canvas.uprightText(names.get(index), nameStyle, area.x + middle, area.getMaxY() + GAP, Canvas.END);
            }
        }
        canvas.uprightText("True class", Lettering.LABEL, left + GAP, area.getCenterY(), Canvas.MIDDLE);
        double below = area.getMaxY() + columnNamesHeight() + AXIS_LABEL / 2.0;
        canvas.text("Predicted class", Lettering.LABEL, area.getCenterX(), below, Canvas.MIDDLE);
        Rectangle beside = new Rectangle(area.x, area.y, side, Math.min(side, SMALLEST_SIDE));
        Plot.colourScale(canvas, beside, Palette.BLUES, Axis.linear("Share of the true class (%)", 0, 100));
    }

    private void drawCounts(Canvas canvas, Rectangle area) {
        long largest = Arrays.stream(counts).flatMapToLong(Arrays::stream).max().orElse(0);
        int size = (int) Math.min(18, 0.8 * cell * nameStyle.size() / nameStyle.width("0" + largest));
        for (int row = 0; size >= 8 && row < counts.length; row++) {
            for (int column = 0; column < counts.length; column++) {
                if (counts[row][column] > 0) {
                    canvas.text(
                            Long.toString(counts[row][column]),
                            new Lettering(size, false, shade(row, column) > 0.55 ? Palette.PAPER : Palette.INK),
                            area.x + (column + 0.5) * cell,
                            area.y + (row + 0.5) * cell,
                            Canvas.MIDDLE);
                }
            }
        }
    }

    private double shade(int row, int column) {
        return counts[row][column] <= 0 ? 0 : Math.max(FAINTEST, counts[row][column] / rowTotals[row]);
    }

    private boolean namesFitColumns() {
        return nameWidth + GAP / 2.0 <= cell;
    }

    private int columnNamesHeight() {
        return GAP + (namesFitColumns() ? 2 * GAP : nameWidth);
    }
}
