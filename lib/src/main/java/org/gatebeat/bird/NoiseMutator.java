package org.gatebeat.bird;

import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.gatebeat.audio.Magnitudes;
import org.gatebeat.evolve.Roulette;

/** Adds bands of noise where the mix lacks something, and moves them. */
final class NoiseMutator {
    private static final int NOISE_DRAWS = 6;

    private final Workbench bench;
    private final RandomGenerator random;
    private final Chance chance;
    private final double price;

    NoiseMutator(Workbench bench, RandomGenerator random) {
        this.bench = bench;
        this.random = random;
        chance = new Chance(random);
        price = bench.prices().perNumber();
    }

    Syllable addNoise(Syllable parent) {
        Magnitudes lack = bench.lacking(parent, 1024);
        double[] wants = new double[lack.size() / 2];
        double floor = Call.FLOOR * bench.call.strongest;
        double knee = floor * chance.around(5, 8);
        for (float[] row : lack.rows()) {
            for (int bin = 0; bin < Synth.FADE_FROM * lack.size(); bin++) {
                wants[bin] += row[bin] > floor ? row[bin] / (row[bin] + knee) : 0;
            }
        }
        double centre = Math.max(Call.LOWEST_HZ, Roulette.draw(wants, random) * lack.binHz());
        Band band = band(centre, chance.around(Math.min(centre / 2, 1000), 4), Envelope.constant(0));
        Envelope level = new Tracker(lack, parent.start(), floor).noise(band.centre(), band.width());
        Curve curve = new Stiffness(
                        parent.withVoices(List.of()).withNoise(List.of(band.withLevel(level))), bench.prices())
                .curves.getFirst();
        band = band.withLevel(curve.redrawn(curve.values, price * chance.around(3, 3)));
        return withBestNoise(parent, parent.noise().size(), band);
    }

    Syllable shiftNoise(Syllable parent, double heat) {
        int index = random.nextInt(parent.noise().size());
        Band old = parent.noise().get(index);
        double reach = (0.1 + 0.4 * heat) * random.nextDouble();
        double centre = old.centre() + reach * old.width() * random.nextGaussian();
        Band band = band(centre, old.width() * StrictMath.exp(reach * random.nextGaussian()), old.level());
        return withBestNoise(parent, index, band);
    }

    /** Each hertz of a centre draws other noise, and some noise lies closer to the call than the rest. */
    private Syllable withBestNoise(Syllable parent, int index, Band band) {
        return IntStream.range(0, NOISE_DRAWS)
                .mapToObj(draw -> band(band.centre() - draw, band.width(), band.level()))
                .map(drawn -> bench.score(parent.withNoise(Lists.with(parent.noise(), index, drawn))))
                .min(Comparator.comparingDouble(Workbench.Trial::loss))
                .orElseThrow()
                .syllable();
    }

    /** In whole hertz, as a file holds them, since the least change draws other noise. */
    private Band band(double centre, double width, Envelope level) {
        double ceiling = Synth.FADE_FROM * bench.call.rate;
        double middle = Math.clamp(centre, Call.LOWEST_HZ, 0.95 * ceiling);
        double widest = Math.min(Role.WIDTH.most, Math.min(1.5 * middle, 2 * (ceiling - middle)));
        return new Band(Math.rint(middle), Math.floor(Math.clamp(width, 20, widest)), level);
    }
}
