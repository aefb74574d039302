package org.gatebeat.evolve;

import java.util.ArrayDeque;
import java.util.Deque;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;

/**
 * Refines real genes by limited-memory BFGS (Nocedal and Wright, Numerical Optimization, algorithm 7.4), so that a
 * mutant is judged near its best. It gives up early on one that is not going to beat its parent.
 */
public final class Descent {
    private static final int MEMORY = 12;

    /** The evaluations over which progress is judged. */
    private static final int PATIENCE = 3;

    /** A descent is hopeless if it needs more than this many times its recent progress. */
    private static final double HOPE = 4;

    private static final double LONGEST_FIRST_STEP = 0.5;

    /** A step that failed is tried again at no less than this share of its length. */
    private static final double SHARPEST_RETREAT = 0.1;

    /** A loss with a gradient. */
    @FunctionalInterface
    public interface Objective {
        /** The loss, or infinity out of bounds. It fills {@code gradient}, and may move {@code genes} into bounds. */
        double evaluate(double[] genes, double[] gradient);
    }

    /**
     * When to stop.
     *
     * @param evaluations the most that are made
     * @param bar the loss to beat, or infinity
     * @param trifle progress over a few evaluations that is not worth going on for
     */
    public record Goal(int evaluations, double bar, double trifle) {
        public Goal {
            Limits.within("The number of evaluations", evaluations, 1, Integer.MAX_VALUE);
        }

        /** With nothing to beat, so that only the count ends it. */
        public static Goal of(int evaluations) {
            return new Goal(evaluations, Double.POSITIVE_INFINITY, 0);
        }
    }

    private static final class Step {
        final double[] move;
        final double[] change;
        final double curvature;
        double share;

        Step(double[] move, double[] change) {
            this.move = move;
            this.change = change;
            curvature = dot(move, change);
        }
    }

    private Descent() {}

    /**
     * Moves {@code genes} downhill, and returns their loss. It stops short once {@code job} is over.
     *
     * @param compliance for each gene, about one over the loss's second derivative; 0 holds the gene still
     */
    public static double minimise(Objective objective, double[] genes, double[] compliance, Goal goal, Job job) {
        double[] gradient = new double[genes.length];
        double[] losses = new double[goal.evaluations()];
        double loss = objective.evaluate(genes, gradient);
        losses[0] = loss;
        Deque<Step> steps = new ArrayDeque<>();
        double length = LONGEST_FIRST_STEP;
        for (int made = 1; made < goal.evaluations() && Double.isFinite(loss) && !job.isOver(); made++) {
            double[] direction = direction(gradient, compliance, steps);
            double promised = dot(direction, gradient) * length;
            if (!(promised > 0)) {
                break;
            }
            double[] tried = sum(genes, direction, -length);
            double[] slope = new double[genes.length];
            double found = objective.evaluate(tried, slope);
            if (Double.isFinite(found)) {
                remember(new Step(sum(tried, genes, -1), sum(slope, gradient, -1)), steps);
            }
            if (found < loss) {
                System.arraycopy(tried, 0, genes, 0, genes.length);
                gradient = slope;
                loss = found;
                length = 1;
            } else {
                // The least of the parabola through what is known, within reason.
                double least = promised / (2 * (found - loss + promised));
                length *= least > SHARPEST_RETREAT ? least : SHARPEST_RETREAT;
            }
            losses[made] = loss;
            if (made > PATIENCE) {
                double progress = losses[made - PATIENCE] - loss;
                if (progress < goal.trifle() || loss - HOPE * progress > goal.bar()) {
                    break;
                }
            }
        }
        return loss;
    }

    private static void remember(Step step, Deque<Step> steps) {
        if (step.curvature > 0) {
            steps.addFirst(step);
            if (steps.size() > MEMORY) {
                steps.removeLast();
            }
        }
    }

    /** The gradient times the estimate of the inverse Hessian. The newest step comes first. */
    private static double[] direction(double[] gradient, double[] compliance, Deque<Step> steps) {
        double[] direction = gradient.clone();
        for (Step step : steps) {
            step.share = dot(step.move, direction) / step.curvature;
            direction = sum(direction, step.change, -step.share);
        }
        double scale = 1;
        if (!steps.isEmpty()) {
            Step last = steps.getFirst();
            scale = last.curvature / dot(last.change, product(last.change, compliance, 1));
        }
        direction = product(direction, compliance, scale);
        for (Step step : steps.reversed()) {
            direction = sum(direction, step.move, step.share - dot(step.change, direction) / step.curvature);
        }
        return direction;
    }

    private static double[] sum(double[] base, double[] other, double factor) {
        double[] sum = new double[base.length];
        for (int index = 0; index < sum.length; index++) {
            sum[index] = base[index] + factor * other[index];
        }
        return sum;
    }

    private static double[] product(double[] first, double[] second, double factor) {
        double[] product = new double[first.length];
        for (int index = 0; index < product.length; index++) {
            product[index] = first[index] * second[index] * factor;
        }
        return product;
    }

    private static double dot(double[] first, double[] second) {
        double dot = 0;
        for (int index = 0; index < first.length; index++) {
            dot += first[index] * second[index];
        }
        return dot;
    }
}
