package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.gatebeat.audio.Magnitudes;
import org.gatebeat.evolve.Roulette;

/** Changes what a voice is made of, by tracking it anew in what the rest of the mix lacks. */
final class VoiceMutator {
    private static final List<Integer> WINDOWS = List.of(128, 256, 256, 512, 512, 1024, 2048);

    /** Factors that a pitch may be out by, as it may have been taken for another harmonic. */
    private static final List<Double> OCTAVES = List.of(1.0, 1.0, 1.0, 0.5, 1.0 / 3, 2.0);

    /**
     * How to track a voice.
     *
     * @see Tracker#pitch
     */
    record Recipe(int window, boolean comb, double inertia) {}

    private final Workbench bench;
    private final RandomGenerator random;
    private final Chance chance;
    private final double price;

    VoiceMutator(Workbench bench, RandomGenerator random) {
        this.bench = bench;
        this.random = random;
        chance = new Chance(random);
        price = bench.prices().perNumber();
    }

    /** The syllable with a voice that is tracked in what the rest leaves, and has a point for every frame. */
    Syllable tracked(Syllable parent, int voice, Recipe recipe) {
        Tracker tracker = tracker(others(parent, voice), recipe.window);
        return parent.withVoice(voice, tracker.along(tracker.pitch(recipe.comb, recipe.inertia)));
    }

    /** With only the points of one voice that pay. */
    Syllable simplified(Syllable dense, int voice, double perNumber) {
        Syllable alone = dense.withVoices(List.of(dense.voices().get(voice))).withNoise(List.of());
        Stiffness stiffness = new Stiffness(alone, bench.prices());
        return dense.withVoice(
                voice,
                Thinning.simplified(stiffness, stiffness.curves, perNumber)
                        .voices()
                        .getFirst());
    }

    Syllable retrack(Syllable parent, int voice) {
        Syllable dense = tracked(parent, voice, recipe());
        if (random.nextInt(4) == 0) {
            dense = wobbling(dense, voice, true, Map.of());
        }
        return simplified(dense, voice, price * chance.around(1.5, 3));
    }

    /** Takes from a new track a stretch where much is lacking. */
    Syllable splice(Syllable parent, int voice) {
        Voice old = parent.voices().get(voice);
        Voice fresh = retrack(parent, voice).voices().get(voice);
        double span = Math.min(parent.seconds() / 2, chance.around(0.04, 3));
        Magnitudes lack = bench.lacking(parent, 512);
        double[] wants = Arrays.stream(lack.rows())
                .mapToDouble(Call::energy)
                .map(energy -> energy * energy)
                .toArray();
        double middle = Math.clamp(lack.seconds(Roulette.draw(wants, random)) - parent.start(), 0, parent.seconds());
        double from = Math.max(0, middle - span / 2);
        double to = Math.min(parent.seconds(), middle + span / 2);
        // The two may follow different harmonics of one series.
        double ratio = (double) strongest(fresh) / strongest(old);
        Envelope level = old.level().gated(parent.seconds());
        Envelope freshLevel = fresh.level().gated(parent.seconds()).scaled(norm(fresh) / norm(old));
        return parent.withVoice(
                voice,
                old.withEnvelopes(
                        old.pitch().spliced(fresh.pitch().scaled(ratio), from, to),
                        random.nextBoolean()
                                ? old.level()
                                : level.spliced(freshLevel, from, to).inner(),
                        old.partials()));
    }

    Syllable harmonics(Syllable parent, int voice) {
        Voice old = parent.voices().get(voice);
        Envelope pitch = old.pitch().scaled(chance.pick(OCTAVES));
        int window = pitch.peak() < 400 ? 2048 : pitch.peak() < 1200 ? 1024 : 512;
        Voice dense = tracker(others(parent, voice), window).along(pitch);
        Voice measured = simplified(parent.withVoice(voice, dense), voice, price * chance.around(1, 3))
                .voices()
                .get(voice);
        double scale = norm(old) / norm(measured);
        List<Envelope> partials = new ArrayList<>(measured.harmonics());
        partials.replaceAll(partial -> partial.scaled(scale));
        if (pitch.equals(old.pitch())) {
            // What was refined stays, but for one partial. Those that were not there are added.
            int renewed = random.nextInt(partials.size());
            for (int index = 0; index < old.harmonics().size(); index++) {
                partials = index == renewed
                        ? partials
                        : Lists.with(partials, index, old.harmonics().get(index));
            }
        }
        return parent.withVoice(
                voice, old.withEnvelopes(pitch, old.level(), partials).normalised());
    }

    Syllable roughen(Syllable parent, int voice) {
        Voice old = parent.voices().get(voice);
        Roughness rough = old.roughness();
        double width = rough.isPresent() ? chance.around(rough.width(), 1.4) : chance.around(200, 6);
        double depth = rough.isPresent() ? rough.depth() : chance.around(0.15, 4);
        Roughness changed = new Roughness(Math.rint(Math.clamp(width, 10, bench.call.rate / 10)), depth);
        return parent.withVoice(voice, old.withFlutter(old.vibrato(), old.tremolo(), changed));
    }

    Syllable wobble(Syllable parent, int voice, boolean ofPitch) {
        Voice old = parent.voices().get(voice);
        Voice still = old.withFlutter(
                ofPitch ? Wobble.NONE : old.vibrato(), ofPitch ? old.tremolo() : Wobble.NONE, old.roughness());
        Syllable without = parent.withVoice(voice, still);
        return wobbling(without, voice, ofPitch, bench.pulls(without));
    }

    /** Finds a vibrato or a tremolo in an envelope, or in how the loss pulls on it, and draws what is left. */
    private Syllable wobbling(Syllable parent, int voice, boolean ofPitch, Map<Envelope, double[]> pulls) {
        Voice old = parent.voices().get(voice);
        Curve curve = new Stiffness(parent, bench.prices()).of(ofPitch ? old.pitch() : old.level());
        double[] wanted = curve.improved(pulls, 0);
        int radius = (int) Math.ceil(chance.around(0.012, 4) / curve.cells.step());
        Wobble found = curve.towards(wanted).wobble(radius);
        if (!found.isPresent()) {
            return parent;
        }
        double depth = Math.min(ofPitch ? 0.5 : 0.95, found.depth() * chance.around(1.2, 1.3));
        Wobble wobble = new Wobble(found.rate(), depth, found.phase());
        double[] rest = Track.smoothed(curve.values, (int) (0.5 / wobble.rate() / curve.cells.step()));
        Envelope drawn = curve.envelope.size() > wobble.rate() * parent.seconds() / 2
                ? curve.redrawn(rest, price)
                : curve.envelope;
        return parent.withVoice(
                voice,
                ofPitch
                        ? old.withEnvelopes(drawn, old.level(), old.partials())
                                .withFlutter(wobble, old.tremolo(), old.roughness())
                        : old.withEnvelopes(old.pitch(), drawn, old.partials())
                                .withFlutter(old.vibrato(), wobble, old.roughness()));
    }

    private Recipe recipe() {
        int window = chance.pick(WINDOWS);
        // Only long windows part the harmonics of a series.
        boolean comb = random.nextInt(2048) < 2 * window;
        return new Recipe(window, comb, chance.around(comb ? 0.02 : 0.006, 5));
    }

    private Tracker tracker(Syllable kept, int window) {
        return new Tracker(bench.lacking(kept, window), kept.start(), Call.FLOOR * bench.call.strongest);
    }

    /** The syllable with its other voice alone, if it has one. */
    private static Syllable others(Syllable parent, int voice) {
        List<Voice> voices = parent.voices();
        return parent.withVoices(voice < voices.size() ? Lists.without(voices, voice) : voices)
                .withNoise(List.of());
    }

    private static int strongest(Voice voice) {
        List<Envelope> partials = voice.harmonics();
        return 1
                + partials.indexOf(partials.stream()
                        .max(Comparator.comparingDouble(VoiceMutator::meanSquare))
                        .orElseThrow());
    }

    private static double norm(Voice voice) {
        return Math.sqrt(
                voice.harmonics().stream().mapToDouble(VoiceMutator::meanSquare).sum() + 1e-9);
    }

    private static double meanSquare(Envelope partial) {
        return partial.times()
                .map(partial::at)
                .map(value -> value * value)
                .average()
                .orElseThrow();
    }
}
