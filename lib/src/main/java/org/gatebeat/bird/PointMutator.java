package org.gatebeat.bird;

import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Adds, removes and moves the points of envelopes, and drops whole parts. */
final class PointMutator {
    private static final int MOST_PRUNED = 8;

    private final Workbench bench;
    private final RandomGenerator random;
    private final Chance chance;
    private final double price;

    PointMutator(Workbench bench, RandomGenerator random) {
        this.bench = bench;
        this.random = random;
        chance = new Chance(random);
        price = bench.prices().perNumber();
    }

    Syllable grow(Syllable parent, int count) {
        return Growth.of(new Stiffness(parent, bench.prices()), bench.pulls(parent), count, random);
    }

    /** Takes out a few points, or as many as seem not to pay if those are more. */
    Syllable prune(Syllable parent, int few) {
        long idle = Thinning.cuts(new Stiffness(parent, bench.prices())).stream()
                .filter(cut -> cut.isPoint() && cut.loss() < price / 2)
                .count();
        return cut(parent, Math.max(few, random.nextInt(1 + (int) Math.min(idle, MOST_PRUNED))), true);
    }

    /** Takes out points, or else whole parts, that seem to do little. */
    Syllable cut(Syllable parent, int count, boolean points) {
        Syllable child = parent;
        for (int done = 0; done < count; done++) {
            Thinning.Cut chosen = null;
            double least = Double.POSITIVE_INFINITY;
            for (Thinning.Cut cut : Thinning.cuts(new Stiffness(child, bench.prices()))) {
                double loss = (cut.loss() + price / 10) * chance.around(1, points ? 3 : 10);
                if (cut.isPoint() == points && loss < least) {
                    least = loss;
                    chosen = cut;
                }
            }
            child = chosen == null ? child : chosen.result().get();
        }
        return child;
    }

    Syllable redraw(Syllable parent) {
        Map<Envelope, double[]> pulls = bench.pulls(parent);
        Stiffness stiffness = new Stiffness(parent, bench.prices());
        Role role = List.of(Role.PITCH, Role.LEVEL, Role.PARTIAL).get(random.nextInt(3));
        IdentityHashMap<Envelope, Envelope> changes = new IdentityHashMap<>();
        List<Curve> curves =
                stiffness.curves.stream().filter(curve -> curve.role == role).toList();
        for (int count = 0; count <= curves.size() / 4; count++) {
            Curve curve = chance.pick(curves.isEmpty() ? stiffness.curves : curves);
            int radius = (int) (chance.around(0.002, 3) / curve.cells.step());
            double[] wanted = curve.improved(pulls, radius);
            Envelope drawn = curve.redrawn(wanted, price * chance.around(1, 2.5));
            if (curve.envelope.size() > 12 && random.nextBoolean()) {
                drawn = partly(curve, drawn, parent.seconds());
            }
            changes.put(curve.envelope, drawn);
        }
        return Curve.replace(parent, changes);
    }

    Syllable shake(Syllable parent, double heat) {
        Curve curve = chance.pick(new Stiffness(parent, bench.prices()).curves);
        Envelope old = curve.envelope;
        int centre = random.nextInt(old.size());
        double reach = 0.2 + 0.8 * heat;
        double[] times = old.times().toArray();
        double[] values = new double[times.length];
        Arrays.setAll(values, old::value);
        for (int point = Math.max(0, centre - 1); point < Math.min(times.length, centre + 2); point++) {
            double room = old.time(Math.min(times.length - 1, point + 1)) - old.time(Math.max(0, point - 1));
            times[point] += 0.2 * reach * room * random.nextGaussian();
            values[point] *= 1 + (curve.role == Role.PITCH ? 0.03 : 0.4) * reach * random.nextGaussian();
            values[point] = curve.role.clamp(values[point]);
        }
        Envelope shaken = new Envelope(times, values);
        // The sign of a partial shows only where it runs together with its neighbours, and no gradient flips it.
        return curve.replacedIn(parent, curve.role == Role.PARTIAL && random.nextBoolean() ? old.scaled(-1) : shaken);
    }

    /** The curve with only a stretch between two of its points taken from {@code drawn}. */
    private Envelope partly(Curve curve, Envelope drawn, double seconds) {
        Envelope old = curve.envelope;
        int first = random.nextInt(old.size() - 4);
        int last = Math.min(old.size() - 1, first + 4 + random.nextInt(8));
        return old.spliced(curve.role == Role.LEVEL ? drawn.gated(seconds) : drawn, old.time(first), old.time(last));
    }
}
