package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;

/**
 * Adds points to a syllable's envelopes where the loss pulls hardest. They start on the old lines, and change nothing.
 */
final class Growth {
    /** Neighbours make way for a new point, which gains more than moving it alone would. */
    private static final double AFTER_REFINING = 2.5;

    private static final double[] PLACES = {0.15, 0.3, 0.5, 0.7, 0.85};

    /** A kink in a line, or a bump of three new points on it. */
    private record Bump(Curve curve, double from, double peak, double to, boolean isKink, double merit) {
        boolean meets(Bump other) {
            return curve.equals(other.curve) && from < other.to && other.from < to;
        }
    }

    private final List<Bump> bumps = new ArrayList<>();
    private final RandomGenerator random;

    private Growth(RandomGenerator random) {
        this.random = random;
    }

    /** Takes the {@code count} best places that do not meet, with enough chance in it that another try differs. */
    static Syllable of(Stiffness stiffness, Map<Envelope, double[]> pulls, int count, RandomGenerator random) {
        Growth growth = new Growth(random);
        for (Curve curve : stiffness.curves) {
            double[] pull = pulls.get(curve.envelope);
            if (pull != null) {
                growth.survey(curve, pull, stiffness.syllable.seconds());
            }
        }
        growth.bumps.sort(Comparator.comparingDouble(Bump::merit).reversed());
        List<Bump> taken = new ArrayList<>();
        for (int index = 0; index < growth.bumps.size() && taken.size() < count; index++) {
            Bump bump = growth.bumps.get(index);
            if (taken.stream().noneMatch(bump::meets)) {
                taken.add(bump);
            }
        }
        IdentityHashMap<Envelope, Envelope> changes = new IdentityHashMap<>();
        for (Bump bump : taken) {
            Envelope old = changes.getOrDefault(bump.curve.envelope, bump.curve.envelope);
            boolean isFlat = old.size() == 1 && bump.curve.role != Role.LEVEL;
            DoubleStream added = bump.isKink && !isFlat
                    ? DoubleStream.of(bump.peak)
                    : DoubleStream.of(bump.from, bump.peak, bump.to);
            changes.put(
                    bump.curve.envelope,
                    Envelope.sampling(bump.curve.course::at, isFlat ? added : DoubleStream.concat(old.times(), added)));
        }
        return Curve.replace(stiffness.syllable, changes);
    }

    private void survey(Curve curve, double[] pull, double seconds) {
        boolean isFlat = curve.course.size() == 1;
        double[] knots = DoubleStream.concat(curve.course.times(), DoubleStream.of(0, seconds))
                .sorted()
                .distinct()
                .toArray();
        double narrowest = 3 * curve.cells.step();
        for (int line = 0; line + 1 < knots.length; line++) {
            double from = knots[line];
            double span = knots[line + 1] - from;
            for (int place = 0; place < PLACES.length && span > narrowest; place++) {
                weigh(curve, pull, from, from + span * PLACES[place], from + span, true, isFlat ? 5 : 2);
            }
            if (isFlat) {
                weigh(curve, pull, 0, 0, seconds, true, 3);
                weigh(curve, pull, 0, seconds, seconds, true, 3);
            }
            for (double width = span / 3; width > 2 * narrowest && curve.role != Role.PARTIAL; width /= 2) {
                for (double at = from + width * random.nextDouble() / 2; at + width < from + span; at += width / 2) {
                    weigh(curve, pull, at, at + width / 2, at + width, false, 6);
                }
            }
        }
    }

    private void weigh(Curve curve, double[] pull, double from, double peak, double to, boolean isKink, int numbers) {
        double slope = curve.under(pull, from, peak, to, false);
        double firmness = curve.under(curve.stiffness, from, peak, to, true) * curve.brevity((to - from) / 2);
        double gain = slope * slope / (2 * firmness + Double.MIN_NORMAL) * (isKink ? AFTER_REFINING : 1);
        double luck = random.nextDouble();
        bumps.add(new Bump(curve, from, peak, to, isKink, gain / numbers * luck * luck));
    }
}
