package org.gatebeat.bird;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import org.gatebeat.audio.Blocks;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * A bird call as a synth patch: syllables on a timeline.
 *
 * <pre>{@code
 * Patch robin = BirdFile.read(Path.of("robin.bird"));
 * AudioFiles.write(robin.transposed(-12).stretched(2).sound(), Path.of("slow.wav"));
 * }</pre>
 *
 * @param seconds its length, which grows to hold every syllable. Echoes that would last longer are cut short.
 */
public record Patch(double seconds, List<Syllable> syllables, List<Reflection> echoes) {
    /** The rate at which patches are synthesised. Any other is resampled from it, and so cannot alias. */
    public static final int RATE = 44100;

    /** The version and the length. */
    static final int HEADER_NUMBERS = 2;

    private static final int FURTHEST_SEMITONES = 96;

    /** The register of a patch with no voice. */
    private static final double REGISTER_OF_NOISE = 2000;

    public Patch {
        syllables = List.copyOf(syllables);
        echoes = List.copyOf(echoes);
        Limits.within("The number of echoes", echoes.size(), 0, Reflection.MOST);
        double work = 0;
        for (Syllable syllable : syllables) {
            requirePlayable(syllable);
            // Rounding in a file may push the last syllable a hair past the end, which is no reason to move that.
            seconds = syllable.end() > seconds + 0.5 / RATE ? syllable.end() : seconds;
            work += Math.max(syllable.seconds(), 0.01)
                    * syllable.oscillators()
                    * (1 + syllable.repeats().size());
            Limits.within(
                    "A syllable's length in seconds", (long) Math.ceil(syllable.seconds()), 0, Limits.SYLLABLE_SECONDS);
        }
        Limits.within("The patch's length in seconds", (long) Math.ceil(seconds), 0, Limits.BIRD_SECONDS);
        Limits.within(
                "The length in seconds of all partials and bands together",
                (long) work,
                0,
                Limits.BIRD_PARTIAL_SECONDS);
    }

    /** With no echoes. */
    public Patch(double seconds, List<Syllable> syllables) {
        this(seconds, syllables, List.of());
    }

    /** The count of every number in its file. */
    public int parameters() {
        return HEADER_NUMBERS
                + Reflection.parameters(echoes)
                + syllables.stream().mapToInt(Syllable::parameters).sum();
    }

    /** The most voices of any syllable. */
    int voices() {
        return syllables.stream()
                .mapToInt(syllable -> syllable.voices().size())
                .max()
                .orElse(0);
    }

    /** Every sounding of every syllable as a syllable of its own, in order of time. */
    public List<Syllable> notes() {
        return syllables.stream()
                .flatMap(syllable -> syllable.takes().stream().map(syllable::alone))
                .sorted(Comparator.comparingDouble(Syllable::start))
                .toList();
    }

    /** In mono at {@link #RATE}. */
    public Sound sound() {
        return new PatchSound(this);
    }

    /** In mono, resampled to a rate. */
    public Sound sound(double rate) {
        return Sounds.resample(sound(), rate);
    }

    /** Higher or lower, noise included, and as long as before. */
    public Patch transposed(double semitones) {
        if (!(Math.abs(semitones) <= FURTHEST_SEMITONES)) {
            throw new BadInputException(
                    "The transposition is %s semitones, but must be from -%d to %2$d.", semitones, FURTHEST_SEMITONES);
        }
        double ratio = Repeat.ratio(semitones);
        return mapped((role, value) -> role.isFrequency() ? value * ratio : value);
    }

    /**
     * This many times longer, at the same pitch. Vibrato and tremolo keep their rates, which are part of the timbre.
     */
    public Patch stretched(double times) {
        if (!(times > 0 && Double.isFinite(times))) {
            throw new BadInputException("The stretch is %s, but must be a positive number.", times);
        }
        Numbers.Change longer = (role, value) -> role.isTime() ? value * times : value;
        return new Patch(seconds * times, each(syllable -> Numbers.inOrder(Numbers.map(syllable, longer))), echoes);
    }

    /** Another performance of the same call. An {@code amount} of 0 changes nothing, and 1 is barely the same bird. */
    public Patch varied(double amount, long seed) {
        return Variation.of(this, amount, new SplittableRandom(seed));
    }

    /** Varied, transposed and stretched, in that order. */
    public Patch performed(double semitones, double stretch, double variation, long seed) {
        Patch moved = varied(variation, seed).transposed(semitones);
        return stretch == 1 ? moved : moved.stretched(stretch);
    }

    /** Returns this patch, or refuses it if it is silent. */
    public Patch requireSound() {
        audiblePeak();
        return this;
    }

    /** Its size and make-up, by name and in a fixed order. */
    public Map<String, Object> facts() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("parameters", parameters());
        facts.put("seconds", seconds);
        facts.put("syllables", syllables.size());
        facts.put(
                "repeats",
                syllables.stream()
                        .mapToInt(syllable -> syllable.repeats().size())
                        .sum());
        facts.put("voices", voices());
        facts.put(
                "noise_bands",
                syllables.stream().mapToInt(syllable -> syllable.noise().size()).sum());
        facts.put("echoes", echoes.size());
        return facts;
    }

    /** Its typical pitch in Hz: the geometric mean over its points, weighted by their level. */
    double register() {
        double sum = 0;
        double mass = Double.MIN_NORMAL;
        for (Syllable syllable : syllables) {
            for (Voice voice : syllable.voices()) {
                for (int point = 0; point < voice.level().size(); point++) {
                    double weight = voice.level().value(point);
                    sum += weight
                            * StrictMath.log(voice.pitch().at(voice.level().time(point)) / REGISTER_OF_NOISE);
                    mass += weight;
                }
            }
        }
        return REGISTER_OF_NOISE * StrictMath.exp(sum / mass);
    }

    /** The size of its largest sample. */
    double peak() {
        double[] peak = {0};
        Blocks.eachSample(sound(), sample -> peak[0] = Math.max(peak[0], Math.abs(sample)));
        return peak[0];
    }

    /** Its {@link #peak}, unless it is silent and so is refused. */
    double audiblePeak() {
        double peak = peak();
        if (peak == 0) {
            throw new BadInputException("The patch is silent. Give it a syllable that sounds, or use another.");
        }
        return peak;
    }

    /** With these echoes, and long enough for them to die away. */
    Patch echoing(List<Reflection> others) {
        double end = syllables.stream().mapToDouble(Syllable::end).max().orElse(0) + Reflection.ring(others);
        return new Patch(Math.max(seconds, Math.min(end, Limits.BIRD_SECONDS)), syllables, others);
    }

    /** The samples of its sound. */
    long frames() {
        return Math.max(1, Math.round(seconds * RATE));
    }

    Patch louder(double gain) {
        return mapped((role, value) -> role == Role.LEVEL ? value * gain : value);
    }

    /** As a file holds it: in order of time, with no empty syllable, and with numbers in range and rounded. */
    Patch tidied() {
        return new Patch(
                Role.TIME.rounded(seconds),
                syllables.stream()
                        .filter(syllable -> !syllable.isEmpty())
                        .sorted(Comparator.comparingDouble(Syllable::start))
                        .map(syllable -> Numbers.inOrder(syllable.withEachVoice(Voice::normalised)))
                        .map(syllable -> Numbers.map(syllable, (role, value) -> role.rounded(role.clamp(value))))
                        .toList(),
                echoes.stream().map(Reflection::rounded).toList());
    }

    float[] samples() {
        return Sounds.monoSamples(sound(), Integer.MAX_VALUE);
    }

    private static void requirePlayable(Syllable syllable) {
        Numbers.map(syllable, (role, value) -> {
            if (!Double.isFinite(value)
                    || (value < 0 && (role == Role.START || role == Role.DELAY))
                    || syllable.seconds() <= 0) {
                throw new BadInputException(
                        "The syllable at %s s, of %s s, cannot be played. Give it a length, finite numbers, and no sounding before 0.",
                        syllable.start(), syllable.seconds());
            }
            return value;
        });
    }

    private Patch mapped(Numbers.Change change) {
        return new Patch(seconds, each(syllable -> Numbers.map(syllable, change)), echoes);
    }

    private List<Syllable> each(UnaryOperator<Syllable> change) {
        return syllables.stream().map(change).toList();
    }
}
