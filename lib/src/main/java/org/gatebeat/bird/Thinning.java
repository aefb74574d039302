package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Supplier;

/** The ways to take numbers out of a syllable, each with a guess at the loss that it adds. */
final class Thinning {
    /** One way, whose {@code loss} is for each number that it saves. */
    record Cut(double loss, boolean isPoint, Supplier<Syllable> result) {}

    /** The numbers of a lean voice. One with more should be thinned before it is judged not to pay. */
    static final int LEAN_NUMBERS = 12;

    /** Neighbours close ranks around a point that goes, which wins back most of the loss. */
    private static final double AFTER_REFINING = 0.4;

    private final Stiffness stiffness;
    private final Syllable syllable;
    private final List<Cut> cuts = new ArrayList<>();

    private Thinning(Stiffness stiffness) {
        this.stiffness = stiffness;
        syllable = stiffness.syllable;
    }

    /** There is at least one, unless the syllable is empty. */
    static List<Cut> cuts(Stiffness stiffness) {
        Thinning thinning = new Thinning(stiffness);
        Syllable syllable = stiffness.syllable;
        stiffness.curves.forEach(thinning::points);
        for (int index = 0; index < syllable.voices().size(); index++) {
            thinning.voice(index);
        }
        for (int index = 0; index < syllable.noise().size(); index++) {
            thinning.part(
                    stiffness.of(syllable.noise().get(index).level()).worth(),
                    syllable.withNoise(Lists.without(syllable.noise(), index)));
        }
        for (int index = 0; index < syllable.repeats().size() && !syllable.isEmpty(); index++) {
            Repeat repeat = syllable.repeats().get(index);
            int place = index;
            double loss = stiffness.of(repeat, 1) * repeat.gain() * repeat.gain() / 2;
            thinning.cuts.add(new Cut(
                    loss / Repeat.NUMBERS,
                    false,
                    () -> syllable.withRepeats(Lists.without(syllable.repeats(), place))));
        }
        return thinning.cuts;
    }

    /** The syllable with every envelope drawn anew as cheaply as a price allows, and no overtone that does not pay. */
    static Syllable simplified(Stiffness stiffness, List<Curve> curves, double price) {
        IdentityHashMap<Envelope, Envelope> changes = new IdentityHashMap<>();
        curves.forEach(curve -> changes.put(curve.envelope, curve.redrawn(curve.values, price)));
        Syllable trimmed = stiffness.syllable.withEachVoice(voice -> {
            int kept = voice.partials().size();
            double best = 0;
            double saved = 0;
            for (int count = kept - 1; count >= 1; count--) {
                saved += price - stiffness.of(voice.partials().get(count)).worth();
                kept = saved > best ? count : kept;
                best = Math.max(best, saved);
            }
            return voice.withEnvelopes(
                    voice.pitch(), voice.level(), voice.partials().subList(0, kept));
        });
        return Curve.replace(trimmed, changes).withEachVoice(Voice::normalised);
    }

    private void points(Curve curve) {
        Envelope course = curve.course;
        int skipped = curve.role == Role.LEVEL ? 1 : 0;
        for (int index = 0; index < curve.envelope.size() && curve.envelope.size() > 1; index++) {
            int point = index + skipped;
            double from = curve.before(point);
            double to = curve.after(point);
            double earlier = course.value(Math.max(0, point - 1));
            double later = course.value(Math.min(course.size() - 1, point + 1));
            double bridge = point == 0
                    ? later
                    : point == course.size() - 1
                            ? earlier
                            : earlier + (later - earlier) * (course.time(point) - from) / (to - from);
            double miss = course.value(point) - bridge;
            double firmness =
                    curve.brevity((to - from) / 2) * curve.under(curve.stiffness, from, course.time(point), to, true);
            int place = index;
            cuts.add(new Cut(
                    AFTER_REFINING * firmness * miss * miss / 4,
                    true,
                    () -> curve.replacedIn(syllable, curve.envelope.without(place))));
        }
    }

    private void voice(int index) {
        Voice voice = syllable.voices().get(index);
        part(stiffness.of(voice.level()).worth(), syllable.withVoices(Lists.without(syllable.voices(), index)));
        if (voice.partials().size() > 1) {
            List<Envelope> fewer =
                    Lists.without(voice.partials(), voice.partials().size() - 1);
            change(
                    index,
                    stiffness.of(voice.partials().getLast()).worth(),
                    voice.withEnvelopes(voice.pitch(), voice.level(), fewer).normalised());
        }
        Wobble vibrato = voice.vibrato();
        Wobble tremolo = voice.tremolo();
        Roughness rough = voice.roughness();
        if (vibrato.isPresent()) {
            change(index, worth(vibrato, vibrato.depth()), voice.withFlutter(Wobble.NONE, tremolo, rough));
        }
        if (tremolo.isPresent()) {
            change(index, worth(tremolo, tremolo.depth()), voice.withFlutter(vibrato, Wobble.NONE, rough));
        }
        if (rough.isPresent()) {
            change(index, worth(rough, rough.depth()), voice.withFlutter(vibrato, tremolo, Roughness.NONE));
        }
    }

    private double worth(Object flutter, double depth) {
        return stiffness.of(flutter, 1) * depth * depth / 2;
    }

    private void change(int index, double loss, Voice voice) {
        part(loss, syllable.withVoice(index, voice));
    }

    private void part(double loss, Syllable result) {
        int saved = Math.min(LEAN_NUMBERS, syllable.parameters() - result.parameters());
        cuts.add(new Cut(loss / saved, false, () -> result));
    }
}
