package org.gatebeat.gradient;

import java.util.List;

/**
 * What training an LSTM gave.
 *
 * @param steps how many steps of pieces this run learned from, in {@code seconds}
 */
public record TrainedLstm(Lstm model, List<Point> curve, long steps, double seconds) {
    /** Nats a target after some steps: in training since the last point, and on the validation pieces, or else NaN. */
    public record Point(long steps, double training, double validation) {}

    public TrainedLstm {
        curve = List.copyOf(curve);
    }

    /** The point of the state that was kept: the lowest in validation, or else the last. */
    public Point kept() {
        return curve.stream()
                .reduce((best, next) -> best.validation < next.validation ? best : next)
                .orElseThrow();
    }

    /** The steps of each point, to plot the losses against. */
    public double[] curveSteps() {
        return curve.stream().mapToDouble(Point::steps).toArray();
    }

    public double[] trainingLosses() {
        return curve.stream().mapToDouble(Point::training).toArray();
    }

    public double[] validationLosses() {
        return curve.stream().mapToDouble(Point::validation).toArray();
    }
}
