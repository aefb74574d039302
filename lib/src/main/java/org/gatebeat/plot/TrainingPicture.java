package org.gatebeat.plot;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Draws a learning curve, alone or beside the mistakes that are left at its end. */
public final class TrainingPicture {
    private static final int CURVE_WIDTH = 620;
    private static final int PANEL_HEIGHT = 524;
    private static final int RIGHT = 3 * Canvas.MARGIN + CURVE_WIDTH;

    /** More would only darken the same pixels. */
    private static final int MOST_DOTS = 50_000;

    private TrainingPicture() {}

    /** For a model of sequences. A validation loss that was never measured, and so is all NaN, is left out. */
    public static void writeLosses(
            String title, String unit, double[] steps, double[] training, double[] validation, Path png) {
        LineChart chart = LineChart.of(title, "Steps learned from", unit).withSeries("Training", steps, training);
        boolean validated = !Arrays.stream(validation).allMatch(Double::isNaN);
        (validated ? chart.withSeries("Validation", steps, validation) : chart).write(png);
    }

    /** For a classifier. {@code confusion[t][p]} counts the examples of true class t that were predicted as p. */
    public static void write(LineChart curve, List<String> classNames, long[][] confusion, String caption, Path png) {
        ConfusionMatrix matrix = new ConfusionMatrix(classNames, confusion);
        Canvas canvas = withCurve(curve, matrix.width(), Plot.TITLE_HEIGHT + matrix.height(), caption);
        Rectangle box = new Rectangle(RIGHT + matrix.indent() - Plot.LEFT, Canvas.TOP, PANEL_HEIGHT, PANEL_HEIGHT);
        matrix.draw(canvas, RIGHT, Plot.underTitle(canvas, "Confusion", box).y);
        canvas.write(png);
    }

    /** For a regressor, whose perfect predictions would lie on the diagonal. */
    public static void write(LineChart curve, double[] actual, double[] predicted, String caption, Path png) {
        if (actual.length != predicted.length) {
            throw new IllegalArgumentException("Each actual value needs one prediction");
        }
        Rectangle box = new Rectangle(
                RIGHT, Canvas.TOP, PANEL_HEIGHT - Plot.TITLE_HEIGHT - Plot.BELOW + Plot.LEFT, PANEL_HEIGHT);
        Canvas canvas = withCurve(curve, box.width + Canvas.MARGIN, box.height, caption);
        Axis range = Axis.around("Actual", DoubleStream.concat(Arrays.stream(actual), Arrays.stream(predicted)), false);
        Plot plot = Plot.within(
                canvas,
                Plot.underTitle(canvas, "Predictions", box),
                range,
                Axis.linear("Predicted", range.least(), range.most()));
        Rectangle area = plot.area();
        canvas.curve(
                new Line2D.Double(area.x, area.getMaxY(), area.getMaxX(), area.y), Palette.FAINT_INK, Canvas.dashed(1));
        Color ink =
                Palette.translucent(Palette.series(0), Math.clamp((int) (3000 / Math.sqrt(actual.length)), 30, 200));
        for (int index = 0; index < actual.length; index += Math.ceilDiv(actual.length, MOST_DOTS)) {
            canvas.fill(Curves.dot(plot.x(actual[index]), plot.y(predicted[index]), 2.8), ink);
        }
        canvas.write(png);
    }

    /** A canvas with the curve on its left, and this much room on its right. */
    private static Canvas withCurve(LineChart curve, int width, int height, String caption) {
        Legend legend = Legend.of(List.of(curve), CURVE_WIDTH - Plot.LEFT);
        Canvas canvas = new Canvas(
                RIGHT + width + Canvas.MARGIN, Canvas.TOP + Math.max(height, PANEL_HEIGHT + legend.height()), caption);
        Rectangle box = new Rectangle(Canvas.MARGIN, Canvas.TOP, CURVE_WIDTH, PANEL_HEIGHT);
        Curves.draw(curve, legend, canvas, Plot.underTitle(canvas, curve.title(), box));
        legend.draw(canvas, Canvas.MARGIN + Plot.LEFT, Canvas.TOP + PANEL_HEIGHT);
        return canvas;
    }
}
